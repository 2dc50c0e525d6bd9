"""Runs that their formatting, or their style's, puts out of reach."""

import pytest

from tests.documents.test_word import corrected, texts
from tests.documents.word_files import docx, paragraph, run, select

JAPANESE = '<w:lang w:val="en-US" w:eastAsia="ja-JP"/>'


def style(style_id, name, formatting="", based_on="Normal", default=0):
    return (
        f'<w:style w:styleId="{style_id}" w:default="{default}"><w:name w:val="{name}"/>'
        f'<w:basedOn w:val="{based_on}"/><w:rPr>{formatting}</w:rPr></w:style>'
    )


STYLES = "".join(
    [
        style("Normal", "Normal", "<w:noProof/>", default=1),
        style("a1", "HTML Preformatted"),
        style("a2", "Mine", based_on="a1"),
        style("a3", "Answer", "<w:vanish/>", based_on="a3"),
        style("a4", "代码标题"),
        style("a5", "代码"),
    ]
)


@pytest.mark.parametrize(
    "formatting",
    [
        *["<w:vanish/>", "<w:strike/>", '<w:dstrike w:val="true"/>', "<w:noProof/>", JAPANESE],
        *[f'<w:rStyle w:val="{name}"/>' for name in ("VerbatimChar", "a2", "a3", "a5")],
    ],
)
def test_such_runs_are_not_read(formatting):
    body = paragraph("提", run("提", formatting), run("提", formatting), "提")
    data = docx(body, styles=STYLES)
    assert texts(data) == ["提￼提"]
    assert select(corrected(data), "//w:t/text()") == ["题", "提", "提", "题"]


@pytest.mark.parametrize(
    "formatting",
    [
        '<w:strike w:val="0"/>',
        '<w:rStyle w:val="a3"/><w:vanish w:val="false"/>',
        '<w:rStyle w:val="a4"/>',
        '<w:lang w:val="ja-JP" w:eastAsia="zh-CN"/>',
        '<w:lang w:eastAsia="en-US"/>',
        "<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>",
    ],
)
def test_other_runs_are_read(formatting):
    assert texts(docx(paragraph(run("提", formatting)), styles=STYLES)) == ["提"]


def test_a_paragraph_of_code_is_not_read():
    body = f'<w:p><w:pPr><w:pStyle w:val="SourceCode"/></w:pPr>{run("码")}</w:p>'
    assert texts(docx(body)) == ["￼"]


def test_the_default_language_counts_only_if_the_text_bears_it_out():
    styles = (
        f"<w:docDefaults><w:rPrDefault><w:rPr>{JAPANESE}</w:rPr></w:rPrDefault></w:docDefaults>"
    )
    assert texts(docx(paragraph("这个问提"), styles=styles)) == ["这个问提"]
    body = paragraph("営業時間") + paragraph(
        "お知らせ", run("问提", '<w:lang w:eastAsia="zh-CN"/>')
    )
    assert texts(docx(body, styles=styles)) == ["￼", "￼问提"]


def test_the_fields_of_a_template_are_not_written():
    data = docx(paragraph("提{{ 问", "提 }}提"))
    assert "".join(select(corrected(data), "//w:t/text()")) == "题{{ 问提 }}题"
