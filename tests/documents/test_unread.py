"""No Chinese text is passed over in silence: it is counted, and a likely accident is named."""

import pytest

from chinese_nlp_plugin.documents.opening import open_text
from chinese_nlp_plugin.documents.unread import Unread
from tests.documents.editing import texts


@pytest.mark.parametrize(
    ("name", "opening", "closing"),
    [
        *(("a.md", *marks) for marks in [("```sh", "```"), ("<!--", "-->"), ("$$", "$$")]),
        *(("a.md", f"<{tag}>", f"</{tag}>") for tag in ("script", "pre")),
        ("a.mdx", "~~~", "~~~"),
        ("a.mdx", "{a +", "}"),
        ("a.html", "<code>", "</code>"),
        ("a.tex", "\\iffalse", "\\fi"),
        *(("a.tex", f"\\begin{{{it}}}", f"\\end{{{it}}}") for it in ("verbatim", "equation")),
    ],
)
def test_markup_that_hides_the_rest_gets_a_warning(name, opening, closing):
    source = f"甲。\n\n{opening}\n乙乙\n"
    document = open_text(name, source)
    assert [(each.line, each.code) for each in document.warnings] == [(3, "unclosed")]
    assert document.unread == {Unread.SYNTAX: 2}
    assert not open_text(name, f"{source}{closing}\n\n丙。\n").warnings


@pytest.mark.parametrize("source", ["甲 <!-- 乙\n\n丙", "- ```\n  a\n\n丙", "甲\n\n```\nabc"])
def test_markup_that_hides_no_chinese_gets_none(source):
    assert not open_text("a.md", source).warnings


@pytest.mark.parametrize(
    ("name", "source", "reason"),
    [
        ("a.md", "甲`乙乙`", Unread.SYNTAX),
        ("a.md", "甲\n\n<!-- chinese-nlp: off -->\n\n乙乙", Unread.SWITCHED_OFF),
        ("a.md", "甲<del>乙乙</del>", Unread.HIDDEN),
        ("a.html", '甲<p lang="ja">営業</p>', Unread.OTHER_LANGUAGE),
        ("a.csv", "zh,ja\n甲,営業\n", Unread.OTHER_LANGUAGE),
        ("a.json", '{"a": "甲", "ja": "\\u55b6\\u696d"}', Unread.OTHER_LANGUAGE),
        ("a.py", '"".join("乙乙")  # 甲', Unread.SYNTAX),
    ],
)
def test_unread_text_is_counted_by_its_reason(name, source, reason):
    assert open_text(name, source).unread == {reason: 2}


@pytest.mark.parametrize("name", ["a.md", "a.mdx"])
def test_the_props_of_a_component_with_a_chinese_name_are_not_prose(name):
    source = '甲<提示框 标题="乙" a={"乙"} />丙，见<红楼梦>。'
    assert texts(name, source) == ["甲￼丙，见<红楼梦>。"]
