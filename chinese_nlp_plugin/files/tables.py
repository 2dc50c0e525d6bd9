"""Tables as people and spreadsheets save them: their cells, their quotes and their headers."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from chinese_nlp_plugin.files import Line
from chinese_nlp_plugin.text.characters import FOLDING

HEADER_WITHIN = 10  # Rows.

_ENGLISH_UNIT = r"s?([_ -]?(text|sentence|sent|string|word|char|character|form|spelling)s?)?"
_CHINESE_UNIT = r"的?(字|词|詞|词语|詞語|句|文|句子|文本|内容|內容|写法|寫法)?"
_WRONG = re.compile(
    r"(wrong|incorrect|error|erroneous|mistake|typo|misspell(ed|ing)|noisy|original|orig|source"
    rf"|src|input|from|old|before|find){_ENGLISH_UNIT}"
    rf"|(错误|錯誤|错别|錯別|错|錯|病|原|原始|源|输入|輸入|(修改|改正|纠正|糾正|改)前){_CHINESE_UNIT}",
    re.IGNORECASE,
)
_RIGHT = re.compile(
    r"(right|correct(ed|ion)?|clean|replace(ment)?|target|tgt|trg|reference|ref|gold|truth|output"
    rf"|pred(icted|iction)?|hypothesis|to|new|after){_ENGLISH_UNIT}"
    r"|(正确|正確|正|对|對|目标|目標|输出|輸出|预测|預測|改为|改為|(修改|改正|修正|纠正|糾正|改)[后後]?)"
    + _CHINESE_UNIT,
    re.IGNORECASE,
)
_OTHER = re.compile(
    r"(text|sentence|count|id|index|label|tag|type|note|char(acter)?|word|token|num|wrong|right"
    r"|correct|original|error|source|target)s?([_ ]\w+)?"
    r"|编号|編號|序号|序號|标签|標籤|类型|類型|备注|備註|字|词|詞|句子|文本",
    re.IGNORECASE,
)
# An original may be the text before its correction, or before its corruption.
_EITHER_SIDE = re.compile(
    rf"(orig(inal)?|output){_ENGLISH_UNIT}|(原|原始|输出|輸出){_CHINESE_UNIT}", re.IGNORECASE
)
# What the Chinese names of columns are made of, in Simplified characters.
_OF_A_HEADING = re.compile(
    "正确|错误|错别|规范|标准|推荐|建议|禁[用止]|避免|不[宜当]|误用|替换|[改换应]为|应[作改用]|原文|文中|修[改订]|首选|常见|答案|参考"
    "|(?:[用写说]法|表[述达]|形式|术语|名称|文本|内容|结果|版本?|句子?|作[答文]|[词字稿列])[0-9a-z一二]?$"
)
_LONGEST_HEADING = 8
_QUOTED_TSV_CELL = re.compile(r'(?<![^\t\n]) *"(?:[^"\t]|"")*" *(?![^\t\n])')


class Row(NamedTuple):
    """The cells of a row, without quotes or stray spaces, and the line on which it starts."""

    line: Line
    cells: list[str]

    @property
    def is_wide(self) -> bool:
        """Whether it fills more than one cell, which a title does not."""
        return sum(map(bool, self.cells)) > 1


class Table(NamedTuple):
    """A table's rows: the ``titles`` above its header, the header, and the ``body`` below it.

    Files that were joined repeat their header, so ``headers`` lists each time that it stands.
    """

    titles: list[Row]
    headers: list[Row]
    body: list[Row]

    @property
    def names(self) -> list[str]:
        """The names of the columns, which are none if there is no header."""
        return self.headers[0].cells if self.headers else []


def split_table(
    rows: Iterable[Row],
    is_header: Callable[[Row], object],
    is_data: Callable[[Row], object] = lambda row: False,
) -> Table:
    """Find the header among the first rows, above any that is data. Without one, all is body."""
    rows = list(rows)
    for number, row in enumerate(rows[:HEADER_WITHIN]):
        if is_header(row):
            headers = [each for each in rows[number:] if each.cells == row.cells]
            body = [each for each in rows[number:] if each.cells != row.cells]
            return Table(rows[:number], headers, body)
        if is_data(row):
            break
    return Table([], [], rows)


def usual_delimiter(lines: Sequence[Line], delimiters: str) -> str | None:
    """Return the first of the delimiters that at least half of the filled lines have."""
    filled = [text for line in lines if (text := line.text.strip())]
    usual = (each for each in delimiters if 2 * sum(each in text for text in filled) >= len(filled))
    return next(usual, None)


class Sides(NamedTuple):
    """The numbers of the columns that a header names as wrong text, and as right text."""

    wrong: list[int]
    right: list[int]


def named_sides(cells: Sequence[str]) -> Sides:
    """Find the cells of a header that name wrong text, and those that name right text."""
    wrong = [column for column, cell in enumerate(cells) if _WRONG.fullmatch(cell)]
    right = [column for column, cell in enumerate(cells) if _RIGHT.fullmatch(cell)]
    return Sides(wrong, right)


def is_column_name(cell: str) -> bool:
    """Whether this is one of the usual names of a column."""
    return any(names.fullmatch(cell.strip()) for names in (_WRONG, _RIGHT, _OTHER))


def is_header(cells: Sequence[str]) -> bool:
    """Whether a first row names its columns."""
    return len(cells) > 1 and all(map(is_column_name, cells))


def names_both_sides(cells: Sequence[str]) -> bool:
    """Whether the names of two columns leave no doubt which is wrong and which right.

    One name is enough, unless it could stand for either side, as ``original`` can.
    """
    wrong, right = named_sides(cells)
    if wrong and right:
        return True
    named = [cells[column] for column in wrong + right]
    return len(named) == 1 and not _EITHER_SIDE.fullmatch(named[0])


def look_like_headings(first: str, second: str) -> bool:
    """Whether two Chinese cells seem to name columns, and not to be two spellings of one word."""
    cells = [cell.translate(FOLDING) for cell in (first, second)]
    if cells[0] == cells[1] or max(map(len, cells)) > _LONGEST_HEADING:
        return False
    found = [_OF_A_HEADING.findall(cell) for cell in cells]
    differing = sum(a != b for a, b in zip(*cells, strict=False))
    # 连结词 and 连接词 end as headings do, but are a rule: only one other character differs.
    return all(found) and (found[0] != found[1] or differing > 1)


def is_csv(lines: Sequence[Line]) -> bool:
    """Whether the name of the lines' file says that it is CSV."""
    return bool(lines) and lines[0].file.lower().endswith(".csv")


def read_rows(lines: Sequence[Line], delimiter: str, strict: bool = True) -> Iterator[Row]:
    """Yield the rows that are not empty. A quoted cell may span lines.

    Most tab-separated files are not quoted at all, and a quote in them is part of the text. One
    counts as quoted only if each of its quotes stands where a spreadsheet would put it.
    """
    if delimiter != "\t":
        rows = _quoted_rows(lines, delimiter, strict)
    elif _is_quoted_tsv(lines):
        rows = _quoted_rows(lines, delimiter, strict=False)
    else:
        rows = (Row(line, line.text.split("\t")) for line in lines)
    for line, cells in rows:
        cells = [cell.strip() for cell in cells]
        if any(cells):
            yield Row(line, cells)


def _is_quoted_tsv(lines: Sequence[Line]) -> bool:
    text = "\n".join(line.text for line in lines)
    return '"' in text and '"' not in _QUOTED_TSV_CELL.sub("", text)


def _quoted_rows(lines: Sequence[Line], delimiter: str, strict: bool) -> Iterator[Row]:
    texts = (line.text.rstrip(" ") + "\n" for line in lines)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=strict)
    start = 0
    try:
        for cells in reader:
            yield Row(lines[start], cells)
            start = reader.line_num
    except csv.Error as error:
        if strict or delimiter == "\t":
            raise lines[start].error(f"the quotes of this row are not valid: {error}") from None
