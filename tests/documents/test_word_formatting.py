"""Runs that their formatting, or their style's, puts out of reach."""

import pytest

from chinese_nlp_plugin.documents.opening import open_document
from chinese_nlp_plugin.documents.unread import Unread
from tests.documents.test_word import corrected, texts
from tests.documents.word_files import assert_valid, docx, field, paragraph, run, select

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
        style("a6", "Code of Conduct"),
        style("a7", "Struck", "<w:strike/>"),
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
        '<w:rStyle w:val="a6"/>',
        '<w:lang w:val="ja-JP" w:eastAsia="zh-CN"/>',
        '<w:lang w:eastAsia="en-US"/>',
        "<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>",
    ],
)
def test_other_runs_are_read(formatting):
    assert texts(docx(paragraph(run("提", formatting)), styles=STYLES)) == ["提"]


def test_strikes_of_a_run_style_and_a_paragraph_style_cancel():
    runs = run("甲") + run("乙", '<w:rStyle w:val="a7"/>')
    body = f'<w:p><w:pPr><w:pStyle w:val="a7"/></w:pPr>{runs}</w:p>'
    assert texts(docx(body, styles=STYLES)) == ["￼乙"]


def test_unread_runs_are_counted_by_their_reason():
    runs = run("甲", "<w:noProof/>"), run("乙乙", JAPANESE), run("丙，", "<w:vanish/>"), "丁"
    unread = open_document("a.docx", docx(paragraph(*runs))).unread
    assert unread == {Unread.NO_PROOFING: 1, Unread.OTHER_LANGUAGE: 2, Unread.HIDDEN: 1}


def test_the_text_that_was_typed_into_a_field_is_corrected():
    link = field(run("提"), ' HYPERLINK "码" ')
    simple = f'<w:fldSimple w:instr="FORMTEXT">{run("提")}</w:fldSimple>'
    data = docx(paragraph("问", link, simple, field(link, "TOC")))
    assert texts(data) == ["问提提￼"]
    assert_valid(corrected(data))
    assert select(corrected(data), "//w:t/text()") == ["问", "题", "题", "提"]


def test_a_field_that_never_ends_gets_a_warning():
    begin = '<w:r><w:fldChar w:fldCharType="begin"/></w:r>'
    data = docx(paragraph("甲") + paragraph(begin) + paragraph("乙"))
    (warning,) = open_document("a.docx", data).warnings
    assert (warning.line, warning.code) == (2, "unclosed")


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
