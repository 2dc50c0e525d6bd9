"""What is read in data files and in ASS, how it is written back, and what is refused."""

import pytest

from chinese_nlp_plugin.documents import opening
from chinese_nlp_plugin.documents.opening import open_text, read_document
from chinese_nlp_plugin.documents.table import BY_SUFFIX, FORMATS
from chinese_nlp_plugin.errors import InputError
from tests.documents.editing import rewritten, texts

EVENT = "Dialogue: 0,0:00:01.00,0:00:02.00,样式,名,0,0,0,,"


def places(name, source, *fields):
    passages = open_text(name, source, fields=fields).passages
    return [(each.text, each.value.row, each.value.field) for each in passages]


def test_every_row_of_the_table_has_a_reader_and_its_own_extensions():
    assert len(BY_SUFFIX) == sum(len(format.suffixes) for format in FORMATS.values())
    for format in FORMATS.values():
        if format.is_text:
            assert open_text("a", "", format=format).passages == []


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.csv", '编号,内容\r\n\r\n1,"甲,""乙"""\r\n', [('甲,"乙"', 3, "内容")]),
        ("a.csv", "编号;内容\n1;甲,乙\n2;丙", [("甲,乙", 2, "内容"), ("丙", 3, "内容")]),
        ("a.csv", '"名";"甲,乙"\n"丙";"丁,戊"', [("丙", 2, "名"), ("丁,戊", 2, "甲,乙")]),
        ("a.csv", "sep=|\n编号|内容\n1|甲", [("甲", 3, "内容")]),
        ("a.csv", "年度报表,\n编号, 内容 \n1,甲,乙\n", [("甲", 3, "内容"), ("乙", 3, "3")]),
        ("a.csv", "1,甲\r2,乙\r", [("甲", 1, "2"), ("乙", 2, "2")]),
        ("a.csv", "很好。\n很坏。\n", [("很好。", 1, "1"), ("很坏。", 2, "1")]),
        ("a.csv", "地区,2023\n北京,5\n", [("北京", 2, "地区")]),
        ("a.csv", 'zh,ja,和\n营业,営業,"=SUM(表!A1,1)"\n', [("营业", 2, "zh")]),
        ("a.csv", 'id,标签\n1,"[""甲"",""乙""]"\n', []),
        ("a.tsv", '文\t注\n"甲"说\t乙,丙\n', [('"甲"说', 2, "文"), ("乙,丙", 2, "注")]),
        (
            "a.json",
            '{"键": {"k": "甲"}, "v": [1, {"t": "乙"}]}',
            [("甲", None, "键.k"), ("乙", 2, "v.t")],
        ),
        ("a.json", '{"t": "甲"}\n{"t": "乙"}', [("甲", 1, "t"), ("乙", 2, "t")]),
        ("a.jsonl", '\n{"\\u952e": ["\\ud842\\udfb7\\u7532"]}\n', [("𠮷甲", 2, "键")]),
        ("a.json", '{"a": "営業", "b": "開いて", "c": "閉じる"}', []),
        ("a.yaml", "键: &a 甲\n  乙\nb: *a\nc: !Ref 丙\n? [丁]\n: 1", [("甲\n乙", None, "键")]),
        ("a.yaml", "- a: |\n    甲\n    乙\n- [丙]", [("甲\n\n乙", 1, "a"), ("丙", 2, "")]),
        ("a.po", 'msgid "键"\nmsgstr ""\n"甲"\n"乙"\n', [("甲乙", 1, "键")]),
        ("a.po", 'msgid ""\nmsgstr "Language: ja\\n"\n\nmsgid "a"\nmsgstr "営業"\n', []),
    ],
)
def test_values_are_found_with_their_row_and_field(name, source, expected):
    header = getattr(open_text(name, source), "_header_row", 0)
    below = [place for place in places(name, source) if not header or place[1] > header]
    assert below == expected


@pytest.mark.parametrize(
    "placeholder",
    [
        *("{名}", "{{ a.b | 名 }}", "${名}", "%{名}", "%s", "%1$s", "%(名)s", "%.2f", "%1", "%名%"),
        *(
            "<b>",
            "<0>",
            "<code>名</code>",
            "&nbsp;",
            "`名`",
            ":ref:`名`",
            "$t(名)",
            "(&F)",
            ":name",
        ),
        *("{n, date, 名}", "[[名]]", "<%= 名 %>", "|", "@:(名)"),
    ],
)
def test_a_placeholder_is_not_prose(placeholder):
    assert texts("a.json", f'["甲{placeholder}乙"]') == ["甲￼乙"]


def test_the_messages_of_an_icu_choice_are_prose_and_percentages_are_no_placeholders():
    source = '["甲{n, plural, =0 {无} other {#个{名}{g, select, 男 {他} other {她}}}}#乙"]'
    assert texts("a.json", source) == ["甲￼无￼￼个￼￼他￼她￼￼#乙"]
    assert texts("a.json", '["从5%增长到8%，很好"]') == ["从5%增长到8%，很好"]


def test_fields_pick_columns_and_keys():
    table, tree = "名,文\n甲,乙\n", '{"a": {"b": "甲", "c": "乙"}, "b": "丙", "n": 1}'
    assert places("a.csv", table, "文") == [("乙", 2, "文")]
    assert places("a.csv", table, "2") == [("文", 1, "文"), ("乙", 2, "文")]
    picked = {"b": "甲丙", "a": "甲乙", "a.b": "甲", "n": ""}
    for name in ("a.json", "a.yaml"):
        assert {key: "".join(texts(name, tree, fields=[key])) for key in picked} == picked
    with pytest.raises(InputError, match=r"a.csv: there is no field '字'; it has '名', '文'$"):
        places("a.csv", table, "文", "字")
    with pytest.raises(InputError, match=r"no field 'x'; it has 'a.b', 'a.c', 'b', 'n'$"):
        places("a.json", tree, "x")


def test_a_first_row_that_may_be_a_header_is_read_but_not_written():
    assert texts("a.csv", "问提,甲\n问提,乙\n") == ["问提", "甲", "问提", "乙"]
    assert rewritten("a.csv", "问提,甲\n问提,乙\n", "提", "题") == "问提,甲\n问题,乙\n"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.csv", 'a,b\n"问提" ,"问提" \n'),
        ("a.po", 'msgid "a" msgstr "问提" msgid "b" msgid_plural "c" msgstr[0] "问提"'),
        ("a.yaml", "a: &默认 问提\nb: *默认\nc: [*默认, 问提]\n"),
        ("a.json", '["奈雪の茶的问提ヽ(^_^)ノ"]'),
        ("a.yaml", "menu:\n  run: 问提\n"),
        ("a.json", '["用 .* 匹配，没有问提"]'),
    ],
)
def test_files_as_people_save_them_are_read(name, source):
    assert rewritten(name, source, "提", "题") == source.replace("提", "题")


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.yaml", "steps:\n- run: |\n    grep 问提 log\n    ls\n"),
        ("a.json", '{"scripts": {"test": "echo 问提"}}'),
        ("a.json", '["^问提", "(问提|问题)", "问提.*", "[问提]+"]'),
    ],
)
def test_commands_and_regular_expressions_are_not_prose(name, source):
    assert texts(name, source) == []


def test_yaml_has_comments_and_switches_too():
    source = "# 注\na: 甲 # 释\n# chinese-nlp: off\nb: 乙\n# chinese-nlp: on\nc: |\n  # 丙\n"
    assert texts("a.yaml", source) == ["注", "甲", "释", "# 丙"]
    assert texts("a.yaml", source, fields=["a"]) == ["甲"]


def test_only_the_text_of_dialogue_is_read():
    source = (
        f"Style: 样式,黑体\n{EVENT}{{\\k9}}甲{{注}}乙,\\N丙{{\\p1}}图{{\\p0}}\\h丁\nComment: 0,戊\n"
    )
    assert texts("a.ass", source) == ["甲乙,\n\n丙￼ 丁"]
    assert texts("a.ssa", "Format: Start, Name, Text\nDialogue: 0,名,甲,乙") == ["甲,乙"]


@pytest.mark.parametrize(
    ("name", "source", "old", "new", "expected"),
    [
        ("a.json", r'["\u95ee\u63d0"]', "提", "题𠮷", r'["\u95ee\u9898\ud842\udfb7"]'),
        ("a.json", r'["\u95EE\u63D0,"]', ",", "，", r'["\u95EE\u63D0\uFF0C"]'),
        ("a.json", r'["问提\u3000"]', "提", "题", r'["问题\u3000"]'),
        ("a.yaml", '"\\u95EE\\\n  \\u63D0"', "问提", "提𠮷", '"\\u63D0\\\n  \\U00020BB7"'),
        ("a.po", 'msgid "提"\nmsgstr "问"\n"提"', "问提", "题目", 'msgid "提"\nmsgstr "题"\n"目"'),
        ("a.csv", '名\n"甲，乙"\n甲，乙', "，", ",", '名\n"甲,乙"\n甲，乙'),
        ("a.csv", "a;b,c\n甲;乙,丙\n", "[,;]", "，", None),
        ("a.csv", "名\n的=甲", "的", "", None),
        ("a.json", r'["\"甲\""]', '"', "“", None),
        ("a.json", '["甲%的s"]', "的", "", None),
        ("a.yaml", "a: 的1", "的", "", None),
        ("a.yaml", "a: 甲：乙", "：", ": ", None),
        ("a.yaml", "[甲，乙]", "，", ",", None),
    ],
)
def test_edits_are_written_in_the_style_of_the_file_or_not_at_all(name, source, old, new, expected):
    assert rewritten(name, source, old, new) == (expected or source)


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("a.csv", 'a,b\n1,甲\n2,"乙\n3,丙\n', "a.csv:3: the quotes of this row"),
        ("a.json", '{\n"a": "甲",\n// 注\n}', "a.json:3: not valid JSON"),
        ("a.json", "[" * 100_000, "a.json:1: nested deeper than the limit"),
        ("a.json", "[" * 300 + "]" * 300, "a.json:1: nested deeper than the limit"),
        ("a.jsonl", '{"a": 1}\r\n{"a": "甲"\r\n{}', "a.jsonl:2: not valid JSON"),
        ("a.jsonl", "{}\n{} {}", "a.jsonl:2: not valid JSON Lines"),
        ("a.yaml", "- " * 100_000, "a.yaml:1: nested deeper than the limit"),
        ("a.po", 'msgid "a"\nmsgstr "甲\n', "a.po:2: not valid PO"),
        ("a.po", 'msgid "a"\nmsgstr ""\nmsgid "b"', "a.po:3: not valid PO"),
        ("a.csv", 'a,b\n"甲"乙,丙\n', "a.csv:2: the quotes of this row"),
        ("a.po", '\n\nmsgstr "甲"\n', "a.po:3: not valid PO"),
        ("a.ass", "\nDialogue: 0,甲", "a.ass:2: not valid ASS: expected 10 fields, not 2"),
        ("a.ass", "Format: Text, Name", "a.ass:1: not valid ASS: Text must be the last"),
    ],
    ids=lambda value: value[:12],
)
def test_a_malformed_file_is_refused_with_its_line(name, source, message):
    with pytest.raises(InputError, match=message):
        open_text(name, source)


@pytest.mark.parametrize("line", ['b: "甲\nc: 2\n', "b: \x01"])
def test_malformed_yaml_is_refused(line):
    source = f"a: 乙  # 注\n{line}"
    with pytest.raises(InputError, match=r"a\.yaml:2: not valid YAML"):
        open_text("a.yaml", source)


def test_a_file_past_its_limit_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.delattr(opening, "read_bytes")
    with open(tmp_path / "a.csv", "wb") as stream:
        stream.truncate((64 << 20) + 1)
    with pytest.raises(InputError, match="larger than the limit of 64 MiB"):
        read_document(tmp_path / "a.csv")
