import csv
import io
from dataclasses import replace

import pytest

from chinese_nlp_plugin.documents.opening import open_text
from chinese_nlp_plugin.engine.processed import Processed
from chinese_nlp_plugin.reports.csv import Errata
from chinese_nlp_plugin.results import Correction, Edit
from tests.reports.answers import checked, printed


def rows_of(*documents, language="zh"):
    sheet = printed(Errata(language=language), *documents).encode()
    assert sheet.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(sheet.decode("utf-8-sig"), newline="")))


def suspected(text, error):
    start = text.index(error)
    suspect = Edit(start, start + len(error), error, error, 1.0, "numbers")
    return Processed(open_text("a.txt", text), [Correction(text, text, (), (suspect,))])


def test_a_row_has_the_place_the_sentence_the_words_and_the_reason():
    document = checked("a.md", '头一句。他说"有**问**\n提",对。\n\n去图书。鲁讯说')
    assert rows_of(document) == [
        ["位置", "原句", "错误", "改正", "理由"],
        ["a.md:1:11", '他说"有问提",对。', "问提", "问题", "错别字：因为。 (spelling/x)"],
        ["a.md:4:4", "去图书。", "图书", "图书馆", "漏字：因为。 (missing/x)"],
        ["a.md:4:5", "鲁讯说", "鲁讯", "鲁迅", "名称（存疑）：因为。 (name/x)"],
    ]
    header, first, *_ = rows_of(replace(document, language="en"), language="en")
    assert (header[0], first[-1]) == ("place", "Wrong character: 因为。 (spelling/x)")


@pytest.mark.parametrize(
    "cell",
    [
        *("=1+1", "＝甲", "+乙", "-丙", "@丁", "'戊", "TRUE", "#N/A", "3-5", "007", "1e5", "5%"),
        *("(3)", "１２", "￥5", "3月5日", "二〇二五年一月", "下午3时", "9:30 PM", "Jan-5"),
    ],
)
def test_what_a_spreadsheet_would_compute_or_convert_is_marked_as_text(cell):
    _, (_, _, error, correction, _) = rows_of(suspected(f"见{cell}处", cell))
    assert (error, correction) == (f"'{cell}", "")


@pytest.mark.parametrize("cell", ["3-5个", "5KG", "，", "问提", "日"])
def test_plain_text_is_left_as_it_is(cell):
    assert rows_of(suspected(f"见{cell}处", cell))[1][2] == cell
