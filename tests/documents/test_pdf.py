"""pypdf writes the files, and is the second parser."""

import io
import random

import pytest
from pypdf import PdfReader
from pypdf.constants import UserAccessPermissions

from chinese_nlp_plugin.documents.formats.pdf import limits
from chinese_nlp_plugin.documents.opening import open_document
from chinese_nlp_plugin.documents.unread import Unread
from chinese_nlp_plugin.errors import InputError
from tests.documents.editing import corrections, suspicions
from tests.documents.pdf_files import PICTURE, line, pdf

FULL = "这是很长的一行文字其中有一个问"  # A line that fills its column.


def page(number, *commands):
    return line(f"书眉问提{number}", -2, size=8) + "".join(commands) + line(f"- {number} -", 35)


BOOK = pdf(
    page(1, line("标题", 0, size=16), line(FULL, 2), line("提很大", 3), line(FULL, 4))
    + line("脚注", 30, size=8),
    page(2, line("提还在。", 0), line("另一段问提。", 1)),
)


def texts(data):
    return [passage.text for passage in open_document("a.pdf", data).passages]


def highlights(data):
    """The page, the corners and the note of each."""
    return [
        (number, [round(value) for value in each["/QuadPoints"]], each["/Contents"])
        for number, page in enumerate(PdfReader(io.BytesIO(data)).pages, 1)
        for each in (reference.get_object() for reference in page.annotations or [])
        if each["/Subtype"] == "/Highlight"
    ]


def test_paragraphs_run_over_lines_and_pages_without_heads_or_footnotes():
    assert texts(BOOK) == ["标题", f"{FULL}\n提很大", f"{FULL}\n提还在。", "脚注", "另一段问提。"]
    document = open_document("a.pdf", BOOK)
    assert [document.division(document.passages[2], at).number for at in (14, 16)] == [1, 2]
    assert (document.unread, document.warnings) == ({Unread.RUNNING_HEAD: 8}, ())


def test_a_paragraph_runs_on_in_the_next_column_but_not_in_the_next_cell():
    columns = "".join(line(FULL, row, left=20) for row in range(3)) + line("提。", 0, left=200)
    cells = line("甲乙", 5) + line("丙丁", 5, left=120)
    assert texts(pdf(columns + cells)) == [f"{FULL}\n" * 3 + "提。", "甲乙", "丙丁"]


def test_text_that_runs_down_the_page_or_on_its_side():
    columns = enumerate([FULL, "提很大"])
    down = [line(c, at / 1.5, 300 - 15 * x) for x, text in columns for at, c in enumerate(text)]
    sideways = "0 1 -1 0 600 0 cm " + line(FULL, 15) + line("提很大", 16)
    assert texts(pdf("".join(down))) == texts(pdf(sideways)) == [f"{FULL}\n提很大"]


def test_a_radical_that_shares_the_glyph_of_its_character_is_dropped():
    assert texts(pdf(line("地", 0) + line("⽅", 0, left=60) + line("方很大", 0, left=60))) == [
        "地方很大"
    ]


def test_each_finding_is_highlighted_once_and_the_text_stays():
    document = open_document("a.pdf", BOOK)
    marked = document.apply(corrections(document, "问\n?提", "问题"))
    found = highlights(marked)
    assert [(number, len(corners) // 8) for number, corners, _ in found] == [
        *[(1, 2), (1, 1)],
        *[(2, 1), (2, 1)],
    ]
    assert found[-1][1] == [80, 544, 100, 544, 80, 534, 100, 534]
    assert found[-1][2].startswith("错别字：“问提”是否应为“问题”？")
    old, new = (PdfReader(io.BytesIO(data)).pages for data in (BOOK, marked))
    assert [p.get_contents().get_data() for p in old] == [p.get_contents().get_data() for p in new]
    again = open_document("a.pdf", marked)
    assert highlights(again.apply(suspicions(again, "问\n?提", "问题"))) == found
    assert document.apply(corrections(document, "无", "有")) == BOOK


def test_pages_that_cannot_be_read_are_named():
    unmapped = line(FULL, 0, font="Unmapped") + line(FULL * 2, 1)
    data = pdf(line("甲", 0), PICTURE, "", PICTURE + line("扫描", 9), unmapped)
    assert [str(warning)[:47] for warning in open_document("a.pdf", data).warnings] == [
        "a.pdf: text on pages 2, 4 is not read: it is sc",
        "a.pdf: text on page 5 is not read: it is in fon",
    ]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (pdf(PICTURE, "", PICTURE), "scanned"),
        (pdf(line("甲乙丙丁", 0, font="Unmapped")), "unmapped"),
        (pdf(line("甲", 0), user_password="a"), "locked"),
        (b"%PDF-1.4", "damaged"),
        (b"", "damaged"),
        (pdf(*[""] * 4), "too-large"),
        (pdf(line(FULL * 2, 0)), "too-large"),
        (pdf(" " * 1001), "too-large"),
        (pdf(" " * 800, " " * 800), "too-large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused(monkeypatch, data, code):
    monkeypatch.setattr(limits, "MAX_PAGES", 3)
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 20)
    monkeypatch.setattr(limits, "MAX_STREAM_BYTES", 1000)
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1500)
    with pytest.raises(InputError) as caught:
        open_document("a.pdf", data)
    assert (caught.value.file, caught.value.code) == ("a.pdf", code)


def test_a_file_that_forbids_comments_is_read_but_not_marked():
    only_print = UserAccessPermissions.PRINT
    data = pdf(line("问提", 0), user_password="", owner_password="a", permissions_flag=only_print)
    document = open_document("a.pdf", data)
    with pytest.raises(InputError, match="locked against comments"):
        document.apply(corrections(document, "提", "题"))


def test_any_damaged_byte_is_harmless_or_an_input_error():
    rng, read = random.Random(0), 0
    for _ in range(40):
        data = bytearray(BOOK)
        data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        try:
            document = open_document("a.pdf", bytes(data))
            read += document.apply(corrections(document, "提", "题")).startswith(b"%PDF")
        except InputError:
            pass
    assert read > 20
