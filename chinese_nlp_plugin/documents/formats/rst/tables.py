"""Grid tables and simple tables, whose cells are told apart by counting columns."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from chinese_nlp_plugin.documents.formats.rst.lines import Line, character_width, width

GRID_TOP = re.compile(r"\+-[-+]+-\+$")
SIMPLE_TOP = re.compile(r"=+(?: +=+)+$")
_GRID_RULE = re.compile(r"\+(?:[-=]+\+)+")
_BORDER = re.compile(r"=[ =]*$")
_SIMPLE_RULE = re.compile(r"=[ =]*$|-[ -]*$")


class Table(NamedTuple):
    """``cells`` is None if the columns do not line up. No edit may change ``layout``."""

    cells: list[list[Line]] | None
    layout: object


def table_end(lines: Sequence[Line], top: int) -> int:
    """Return the index of the line after the table whose top border is ``lines[top]``."""
    margin, below = lines[top].indent, range(top + 1, len(lines))
    if lines[top].text[0] == "+":
        for at in below:
            if lines[at].indent != margin or not lines[at].text.startswith(("+", "|")):
                return at
        return len(lines)
    borders = (at for at in below if lines[at].indent == margin and _BORDER.match(lines[at].text))
    for count, at in enumerate(borders, 1):  # The first may only end the header.
        if count == 2 or at + 1 == len(lines) or not lines[at + 1].text:
            return at + 1
    return top + 1


def read_table(lines: Sequence[Line]) -> Table:
    """Find the cells of a table, given its lines from the top border to the bottom one."""
    return _grid_table(lines) if lines[0].text[0] == "+" else _simple_table(lines)


def _columns(line: Line, margin: int) -> list[int]:
    """Return the index in the line's text of the character that fills each column."""
    wide = (at for at, each in enumerate(line.text) for _ in range(character_width(each)))
    return [*[0] * (line.indent - margin), *wide]


def _grid_table(lines: Sequence[Line]) -> Table:
    """Follow each vertical border down the table. A rule between two of them ends a cell."""
    cells: list[list[Line]] = []
    open_cells: dict[tuple[int, int], list[Line]] = {}
    borders, layout = {0}, []
    for line in lines:
        columns = _columns(line, line.indent)
        borders = {at for at in borders if at < len(columns) and line.text[columns[at]] in "+|"}
        rule_end = 0
        for at in sorted(borders):
            if at >= rule_end and (rule := _GRID_RULE.match(line.text, columns[at])):
                borders.update(at + corner.start() for corner in re.finditer(r"\+", rule[0]))
                rule_end = at + len(rule[0])
        layout.append(sorted(borders))
        if len(columns) != len(lines[0].text) or len(columns) - 1 not in borders:
            return Table(None, None)
        above, open_cells = open_cells, {}
        for left, right in pairwise(layout[-1]):
            if not _GRID_RULE.fullmatch(line.text, columns[left], columns[right] + 1):
                if (left, right) not in above:
                    above[left, right] = []
                    cells.append(above[left, right])
                cell = open_cells[left, right] = above[left, right]
                inside = line._replace(indent=-columns[left])  # Indents count from the border.
                cell.append(inside.cut(columns[left] + 1, columns[right]))
    return Table(cells, layout)


def _simple_table(lines: Sequence[Line]) -> Table:
    """A row starts with text in the first column. A rule under it may join its columns."""
    margin, usual = lines[0].indent, _spans_under(lines[0])
    rows: list[tuple[list[Line], list[tuple[int, int]]]] = []
    row: list[Line] = []
    for line in lines[1:]:
        is_rule = line.indent == margin and _SIMPLE_RULE.match(line.text) is not None
        if row and (is_rule or (line.text and line.indent - margin < usual[0][1])):
            rows.append((row, _spans_under(line) if is_rule else usual))
            row = []
        if not is_rule:
            row.append(line)

    cells: list[list[Line]] = []
    for row, spans in rows:
        divided = [_divided(line, margin, spans) for line in row]
        if any(len(texts) < len(spans) for texts in divided):
            return Table(None, None)
        cells += map(list, zip(*divided, strict=True))
    return Table(cells, [[line.indent for line in cell if line.text] for cell in cells])


def _spans_under(rule: Line) -> list[tuple[int, int]]:
    return [column.span() for column in re.finditer(r"\S+", rule.text)]


def _divided(line: Line, margin: int, spans: Sequence[tuple[int, int]]) -> list[Line]:
    """Cut a line into its columns, and leave out any text that does not keep within its own."""
    columns = _columns(line, margin)
    edges = [columns[left] if left < len(columns) else len(line.text) for left, _ in spans]
    texts = []
    for (left, right), (start, end) in zip(spans, pairwise([*edges, len(line.text)]), strict=True):
        text = line.cut(start, end)
        column = bisect_left(columns, text.start - line.start, lo=max(0, line.indent - margin))
        is_last = left == spans[-1][0]  # The last column may run over its border.
        if not text.text or (left <= column and (is_last or column + width(text.text) <= right)):
            texts.append(text._replace(indent=column))
    return texts
