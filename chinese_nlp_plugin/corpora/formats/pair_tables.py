"""Tables of sentences and their corrections: TSV and CSV, with a header or without."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from rapidfuzz.distance import Levenshtein

from chinese_nlp_plugin.corpora.records import Record, Report
from chinese_nlp_plugin.files import Line
from chinese_nlp_plugin.files.tables import (
    HEADER_WITHIN,
    Row,
    is_csv,
    is_header,
    look_like_headings,
    named_sides,
    names_both_sides,
    read_rows,
    split_table,
    usual_delimiter,
)
from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.differences import Pair

SAMPLE = 500  # The layout is judged by this many lines.

_DELIMITERS = {"\t": "tab", ",": "comma", ";": "semicolon"}
_ENGLISH_NAME = re.compile(r"([A-Za-z_#][\w\s.:()-]*)?", re.ASCII)
_MARK = re.compile("[，。！？；]")
_ASK_FOR_HEADER = "name them `source` and `target` in a header line"


def resembles(text: str, other: str) -> bool:
    """Whether at most half of the characters differ, as in a sentence and its correction."""
    return Levenshtein.normalized_similarity(text, other, score_cutoff=0.5) >= 0.5


def mostly(verdicts: Iterable[object]) -> bool:
    """Whether more than half of the verdicts are true."""
    counts = Counter(map(bool, verdicts))
    return counts[True] > counts[False]


@dataclass(frozen=True)
class PairTable:
    """A ``Table`` of sentences, with the delimiter that gave it."""

    delimiter: str
    titles: list[Row]
    headers: list[Row]
    body: list[Row]

    @classmethod
    def read(cls, lines: Sequence[Line], delimiter: str, strict: bool = True) -> PairTable:
        """Split the lines by ``delimiter``. Narrow rows at the top are titles."""
        rows = list(read_rows(lines, delimiter, strict))
        first = next((number for number, row in enumerate(rows) if row.is_wide), 0)
        titles, headers, body = split_table(
            rows[first:],
            is_header=lambda row: _names_columns(row.cells, is_first=row is rows[first]),
            is_data=lambda row: _holds_pair(row.cells),
        )
        return cls(delimiter, rows[:first] + titles, headers, body)

    @property
    def header(self) -> Row | None:
        return self.headers[0] if self.headers else None

    def sentence_columns(self) -> list[int]:
        """Return the columns that hold Chinese text, as opposed to ids, counts and the like."""
        sample = self.body[:SAMPLE]
        width = max((len(row.cells) for row in sample), default=0)
        counts = Counter[int]()
        for row in sample:
            counts.update(n for n, cell in enumerate(row.cells) if HAN_RUN.search(cell))
        return [column for column in range(width) if 2 * counts[column] >= len(sample)]

    def possible_pairs(self) -> list[tuple[int, int]]:
        """List the source and target columns that the header and the contents allow."""
        wrong, right = named_sides(self.header.cells if self.header else [])
        if wrong and right:
            return [(source, target) for source in wrong for target in right]
        found = []
        for first, second in combinations(self.sentence_columns(), 2):
            if mostly(resembles(*cells) for cells in self.cells_of(first, second)):
                found.append(self.in_order(first, second))
        return found

    def in_order(self, first: int, second: int) -> tuple[int, int]:
        """Return two columns as source and target: left to right, unless the header says not."""
        wrong, right = named_sides(self.header.cells if self.header else [])
        return (second, first) if first in right or second in wrong else (first, second)

    def cells_of(self, first: int, second: int) -> Iterator[tuple[str, str]]:
        """Yield two cells of each row of the sample that has them."""
        for row in self.body[:SAMPLE]:
            if len(row.cells) > max(first, second):
                yield row.cells[first], row.cells[second]


def _names_columns(cells: Sequence[str], is_first: bool) -> bool:
    filled = [cell for cell in cells if cell]
    wrong, right = named_sides(cells)
    if len(filled) < 2:
        return False
    if (wrong and right) or is_header(filled):
        return True
    if wrong or right:
        return not _holds_pair(cells)
    if is_first and any(look_like_headings(*two) for two in combinations(filled[:20], 2)):
        return not any(map(_MARK.search, filled))
    return is_first and all(map(_ENGLISH_NAME.fullmatch, cells)) and not _holds_pair(cells)


def _holds_pair(cells: Sequence[str]) -> bool:
    sentences = [cell for cell in cells[:20] if HAN_RUN.search(cell)]
    return any(resembles(*two) for two in combinations(sentences, 2))


def find_table(lines: Sequence[Line]) -> PairTable | None:
    """Return the table that the lines hold, or ``None`` if they are plain lines.

    Tabs in most lines make a table. So do commas or semicolons in a file named ``.csv``. In any
    other file they may be punctuation, and count only if they part pairs of sentences.
    """
    sample = [line for line in lines if line.text.strip()][:SAMPLE]
    tables = [PairTable.read(sample, delimiter, strict=False) for delimiter in _DELIMITERS]
    tables = sorted(filter(_has_columns, tables), key=_tidiness, reverse=True)
    for table in tables:
        if _has_pairs(table, sample):
            return PairTable.read(lines, table.delimiter)
    for table in tables:
        is_expected = table.delimiter == "\t" or is_csv(lines)
        if is_expected and usual_delimiter(sample, table.delimiter):
            return PairTable.read(lines, table.delimiter)
    return None


def _has_columns(table: PairTable) -> bool:
    """Whether the table starts near the top, and half of its rows fill two cells or more."""
    if table.header and all(named_sides(table.header.cells)):
        return True
    wide = sum(
        sum(map(bool, cells)) > 1 or (is_csv([line]) and not cells[0]) for line, cells in table.body
    )
    is_wide = (wide > 0 or table.header is not None) and 2 * wide >= len(table.body)
    return is_wide and len(table.titles) <= HEADER_WITHIN


def _tidiness(table: PairTable) -> tuple[bool, float]:
    """Rank a table: tabs come first, and then the delimiter whose rows agree most in width."""
    widths = Counter(len(row.cells) for row in table.titles + table.body)
    return table.delimiter == "\t", max(widths.values(), default=0) / max(widths.total(), 1)


def _has_pairs(table: PairTable, sample: Sequence[Line]) -> bool:
    """Whether the table has pairs, in enough of the lines for that to be no accident."""
    is_named = table.header is not None and all(named_sides(table.header.cells))
    enough = is_named or is_csv(sample) or len(table.body) >= len(table.titles)
    return enough and bool(table.possible_pairs())


def pair_columns(table: PairTable) -> tuple[int, int] | None:
    """Return the source and the target column, or ``None`` if no two columns are a pair."""
    possible, columns = table.possible_pairs(), table.sentence_columns()
    if len(possible) > 1:
        numbers = sorted({column + 1 for pair in possible for column in pair})
        listed = ", ".join(map(str, numbers))
        line = (table.header or table.body[0]).line
        raise line.error(f"more than two columns ({listed}) could be the pair; {_ASK_FOR_HEADER}")
    if possible:
        return possible[0]
    # A short word need not resemble its correction, but is as long.
    if len(columns) == 2 and mostly(len(a) == len(b) for a, b in table.cells_of(*columns)):
        return table.in_order(*columns)
    return None


def _starts_with_a_header(pairs: Sequence[tuple[str, str]]) -> bool:
    """Whether the first pair is two unlike phrases, above longer texts."""
    first, *others = pairs
    if resembles(*first) or _MARK.search("".join(first)):
        return False
    return mostly(len(text) > len(first[0]) for text, _ in others)


def _check_order(table: PairTable, source: int, target: int) -> None:
    """Refuse a table whose header, or what seems to be one, does not say which column is which."""
    line, cells = table.header or table.body[0]
    names = [cells[column] for column in (source, target) if column < len(cells)]
    if table.header:
        is_clear = names_both_sides(names)
    else:
        is_clear = not _starts_with_a_header(list(table.cells_of(source, target)))
    if not is_clear:
        listed = " and ".join(name[:20] for name in names)
        raise line.error(f"{listed} do not say which column has the errors; {_ASK_FOR_HEADER}")


def read_table(table: PairTable, report: Report) -> Iterator[Record[Pair]]:
    """Yield the pair in each row."""
    columns = pair_columns(table)
    if columns is None and table.body:
        raise table.body[0].line.error(
            f"found no column of sentences with a column of their corrections; {_ASK_FOR_HEADER}"
        )
    source, target = columns or (0, 1)
    if columns and table.body:
        _check_order(table, source, target)
    for line, cells in checked_rows(table, (source, target), report):
        if bool(cells[source]) != bool(cells[target]):
            raise line.error(f"the {'correction' if cells[source] else 'sentence'} is empty")
        if cells[source]:
            yield Record(Pair(cells[source], cells[target]), line)
        else:
            report.note(line, "skipped: a row without a sentence")


def checked_rows(table: PairTable, needed: Sequence[int], report: Report) -> Iterator[Row]:
    """Yield the rows of the body, and refuse one whose ``needed`` columns may be displaced."""
    for title in table.titles:
        report.note(title.line, "skipped: a title above the table")
    for header in table.headers:
        report.note(header.line, "skipped: a header line")
    widths = Counter(len(row.cells) for row in table.body)
    width = max(widths, key=widths.__getitem__, default=0)
    width = max(width, len(table.header.cells) if table.header else 0)
    for line, cells in table.body:
        cells = _without_stray_cells(cells, width)
        lacks_only_notes = min(needed) == 0 and max(needed) < len(cells) < width
        if len(cells) != width and not lacks_only_notes:
            separated = f"{_DELIMITERS[table.delimiter]}-separated"
            raise line.error(f"expected {width} {separated} columns, found {len(cells)}")
        yield Row(line, cells)


def _without_stray_cells(cells: list[str], width: int) -> list[str]:
    """Return the cells, less empty ones at either end that make the row wider than ``width``."""
    start, end = 0, len(cells)
    while end - start > width and not cells[end - 1]:
        end -= 1
    while end - start > width and not cells[start]:
        start += 1
    return cells[start:end]
