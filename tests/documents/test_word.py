import io
import random
import shutil
import subprocess
import zipfile
from dataclasses import replace
from itertools import count

import docx as python_docx
import pytest
from lxml import etree

from chinese_nlp_plugin.documents import package
from chinese_nlp_plugin.documents.opening import open_document
from chinese_nlp_plugin.documents.word import comments
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.text.editing import apply_edits
from tests.documents.editing import corrections, random_corrections, replacing, suspicions
from tests.documents.word_files import (
    assert_valid,
    docx,
    field,
    paragraph,
    run,
    select,
    text_box,
    theirs,
    unzipped,
    with_ours_rejected,
    zipped,
)

DELETED = "<w:r><w:delText>码</w:delText></w:r>"
RUBY = f"<w:r><w:ruby><w:rt>{run('码')}</w:rt><w:rubyBase>{run('问提')}</w:rubyBase></w:ruby></w:r>"
SEPARATOR = '<w:footnote w:type="separator" w:id="0"><w:p/></w:footnote>'
REPORT = docx(
    paragraph("正文问", run("提，我门", "<w:b/>"), '<w:r><w:footnoteReference w:id="1"/></w:r>')
    + paragraph(theirs("ins", 7, run("插入问提了")), theirs("del", 8, DELETED))
    + '<w:tbl><w:tblGrid><w:gridCol w:w="4000"/></w:tblGrid>'
    + f"<w:tr><w:tc>{paragraph('表格问提')}</w:tc></w:tr></w:tbl>"
    + paragraph(text_box(paragraph("方框问提"), paragraph("方框问", "提")))
    + '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>',
    header=paragraph("页眉问提"),
    footer=paragraph("页脚问提"),
    footnotes=f'{SEPARATOR}<w:footnote w:id="1">{paragraph("脚注问提")}</w:footnote>',
    endnotes=f'<w:endnote w:id="1">{paragraph("尾注问提")}</w:endnote>',
)
PARTS = ["document", "header", "footer", "footnotes", "endnotes"]


def texts(data):
    return [passage.text for passage in open_document("a.docx", data).passages]


def corrected(data, old="提", new="题"):
    document = open_document("a.docx", data)
    return document.apply(corrections(document, old, new))


def commented(data, old="提", new="题"):
    document = open_document("a.docx", data)
    return document.apply(suspicions(document, old, new))


def test_every_part_is_read_and_a_text_box_once():
    places = [f"{place}问提" for place in ("方框", "页眉", "页脚", "脚注", "尾注")]
    assert texts(REPORT) == ["正文问提，我门￼", "插入问提了", "表格问提", "￼", *places]
    document = open_document("a.docx", REPORT)
    assert document.place(document.passages[2], 3) == (3, 4)


def test_fields_guides_and_removed_text_are_not_read():
    over_paragraphs = field(run("码") + field(run("码")) + "</w:p><w:p>" + run("码"))
    data = docx(
        paragraph("甲", over_paragraphs, "乙", theirs("moveFrom", 1, run("码")), RUBY)
        + paragraph("<w:r><w:t>问</w:t><w:br/><w:t>提</w:t><w:tab/></w:r>")
        + paragraph()
    )
    assert texts(data) == ["甲￼", "￼乙问提", "问\n\n提\t", ""]


def test_edits_are_tracked_in_every_part_and_both_copies_of_a_text_box():
    checked = corrected(REPORT)
    assert_valid(checked)
    assert texts(checked) == [text.replace("提", "题") for text in texts(REPORT)]
    assert select(checked, "//w:txbxContent//w:ins//w:t/text()") == ["题", "题"]
    assert select(checked, "//w:ins/w:r[w:rPr/w:b]/w:t/text()") == ["题"]
    for part in PARTS:
        assert with_ours_rejected(checked, part) == with_ours_rejected(REPORT, part)


def test_another_authors_insertion_is_split_around_ours():
    checked = corrected(docx(paragraph(theirs("ins", 7, run("问提了")))))
    assert select(checked, "//w:p/w:ins/@w:author") == ["editor", "chinese-nlp", "editor"]
    assert select(checked, "//w:ins[@w:id=7]/w:del//w:delText/text()") == ["提"]
    assert all(int(number) > 7 for number in select(checked, "//@w:id[. != 7]"))


def test_what_has_no_edit_keeps_its_bytes():
    assert corrected(REPORT, "无") == REPORT
    before, after = unzipped(REPORT), unzipped(corrected(REPORT, "页眉", "眉头"))
    assert list(after) == list(before)
    assert [name for name in before if after[name] != before[name]] == ["word/header.xml"]


def test_suspects_become_comments_in_the_body_and_only_once():
    checked = commented(REPORT)
    assert_valid(checked)
    assert texts(checked) == texts(REPORT)
    said = [comment.text for comment in python_docx.Document(io.BytesIO(checked)).comments]
    assert len(said) == 8
    assert said[0] == "错别字：“问提”是否应为“问题”？\n正文问【提】，我门 "
    assert said[4].endswith("页眉：页眉问【提】")
    assert select(checked, "//w:tc//w:commentRangeEnd/preceding-sibling::*[1]/w:t/text()") == ["提"]
    assert commented(checked) == checked
    more = commented(checked, "门", "们")
    assert_valid(more)
    assert len(select(more, "//w:comment", "comments")) == 9


def test_text_that_word_supplies_or_guides_gets_a_comment_and_no_edit():
    content = f"<w:sdtContent>{run('问提')}</w:sdtContent>"
    bound = f"<w:sdt><w:sdtPr><w:dataBinding/></w:sdtPr>{content}</w:sdt>"
    checked = corrected(docx(paragraph(RUBY, bound)))
    assert_valid(checked)
    assert not select(checked, "//w:ins | //w:del")
    assert len(select(checked, "//w:p/w:commentRangeStart")) == 2


def random_paragraph(rng, ids):
    def runs():
        formats = ["", "<w:b/>", "<w:i/>" + theirs("rPrChange", next(ids), "<w:rPr/>")]
        return run(rng.choice(["的", "这个问提", " 𠮷 a&amp;b "]), rng.choice(formats))

    kinds = [
        runs,
        lambda: "<w:r><w:t>甲乙</w:t><w:tab/><w:t>丙丁</w:t><w:lastRenderedPageBreak/></w:r>",
        lambda: theirs(rng.choice(["ins", "moveTo"]), next(ids), runs() + runs()),
        lambda: theirs("del", next(ids), DELETED),
        lambda: f'<w:hyperlink w:anchor="码">{runs()}</w:hyperlink>',
        lambda: f"<w:sdt><w:sdtContent>{runs()}</w:sdtContent></w:sdt>",
        lambda: f'<w:bookmarkStart w:id="{next(ids)}" w:name="码"/>',
        lambda: field(run("码")),
        lambda: text_box(paragraph("方框问提"), paragraph("方", "框问", "提")),
        lambda: RUBY,
    ]
    return paragraph(*(rng.choice(kinds)() for _ in range(rng.randrange(6))))


@pytest.mark.parametrize("seed", range(20))
def test_accepting_gives_the_corrections_and_rejecting_the_original(seed):
    rng, ids = random.Random(seed), count(1)
    data = docx(random_paragraph(rng, ids) + random_paragraph(rng, ids), header=paragraph("页眉"))
    document = open_document("a.docx", data)
    found = [  # Some of the changes get a comment.
        apply_edits(each.text, [replace(e, message=rng.choice(["", "因为。"])) for e in each.edits])
        for each in random_corrections(document, rng)
    ]
    checked = document.apply(found)
    assert_valid(checked)
    assert texts(checked) == [correction.corrected for correction in found]
    for part in ("document", "header"):
        assert with_ours_rejected(checked, part) == with_ours_rejected(data, part)


@pytest.fixture
def checked_report(tmp_path):
    document = open_document("a.docx", REPORT)
    found = [
        replace(correction, suspects=replacing(passage, "门", "们").edits)
        for passage, correction in zip(
            document.passages, corrections(document, "提", "题"), strict=True
        )
    ]
    (tmp_path / "a.docx").write_bytes(document.apply(found))
    return tmp_path / "a.docx"


@pytest.mark.skipif(not shutil.which("pandoc"), reason="pandoc is not installed")
def test_pandoc_accepts_and_rejects_the_changes(checked_report):
    def read(changes):
        command = ["pandoc", f"--track-changes={changes}", "-t", "plain", checked_report]
        return subprocess.run(command, capture_output=True, check=True).stdout.decode()

    accepted, rejected = read("accept"), read("reject")
    for place in ("正文", "表格", "脚注"):
        assert f"{place}问题" in accepted
        assert f"{place}问提" in rejected
    assert "“我门”是否应为“我们”" in read("all")


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_sees_the_changes_and_the_comment(checked_report, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "fodt", checked_report]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    root = etree.parse(tmp_path / "a.fodt").getroot()
    authors = root.xpath("//text:insertion//dc:creator/text()", namespaces=root.nsmap)
    assert authors.count("chinese-nlp") >= 4
    assert "editor" in authors
    assert "“我门”是否应为" in root.xpath("string(//office:annotation)", namespaces=root.nsmap)


def with_member(name, content):
    return zipped({**unzipped(REPORT), name: content})


def test_a_header_that_points_to_nothing_is_no_obstacle():
    members = unzipped(docx(paragraph("正文问提"), header=""))
    index = members["word/_rels/document.xml.rels"].replace(b"header.xml", b"NULL")
    members["word/_rels/document.xml.rels"] = index
    assert texts(corrected(zipped(members))) == ["正文问题"]


def with_flag_of_encryption():
    data = bytearray(REPORT)
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a zip"),
        (REPORT[:-30], "damaged or cut short"),
        (REPORT[:60] + b"\0" * 9 + REPORT[69:], "damaged or cut short"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "has a password, or is an old .doc"),
        (with_flag_of_encryption(), "has a password"),
        (zipped({"a.txt": "甲"}), "no Word document"),
        (with_member("word/document.xml", "<a>\n<b>"), "not valid XML, at line 2"),
        (with_member("word/header.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "has a DTD"),
        (with_member("WORD/document.xml", "<a/>"), "two parts have the same name"),
        (with_member("word/media/a.png", bytes(3 << 20)), "it unpacks to more than .* 2 MiB"),
        (with_member("word/header.xml", bytes(1 << 20)), "its text unpacks to more than .* 1 MiB"),
        (zipped(dict.fromkeys(map(str, range(21)), "")), "more parts than the limit of 20"),
        (docx("<w:p/>" * 101), "more paragraphs than the limit of 100"),
        (docx(paragraph("<w:r/>" * 1000)), "more XML elements than the limit of 1,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused(monkeypatch, data, message):
    monkeypatch.setattr(package, "MAX_MEMBERS", 20)
    monkeypatch.setattr(package, "MAX_UNPACKED_BYTES", 2 << 20)
    monkeypatch.setattr(package, "MAX_XML_BYTES", 1 << 20)
    monkeypatch.setattr(package, "MAX_ELEMENTS", 1000)
    monkeypatch.setattr(package, "MAX_PARAGRAPHS", 100)
    with pytest.raises(InputError, match=f"^a.docx: .*{message}"):
        open_document("a.docx", data)


def test_any_damaged_byte_is_harmless_or_an_input_error():
    rng, refused = random.Random(0), 0
    for _ in range(200):
        data = bytearray(REPORT)
        data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        try:
            assert zipfile.is_zipfile(io.BytesIO(corrected(bytes(data))))
        except InputError:
            refused += 1
    assert refused > 100


def test_more_comments_than_word_allows_are_refused(monkeypatch):
    monkeypatch.setattr(comments, "MAX_COMMENTS", 7)
    with pytest.raises(InputError, match="more than the 7 comments"):
        commented(REPORT)
