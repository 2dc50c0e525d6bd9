"""CSV and TSV. A cell is a value, and its row is numbered as a spreadsheet would number it."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count, islice
from typing import ClassVar, NamedTuple

from chinese_nlp_plugin.documents.formats.data import Cell, DataDocument
from chinese_nlp_plugin.documents.formats.values import (
    FieldValue,
    Quoting,
    ValuePassage,
)
from chinese_nlp_plugin.documents.passages import Passage, PassageBuilder, Splice
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import Line
from chinese_nlp_plugin.files.lines import one_line_end

_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?(?![^\r\n])')  # Excel obeys such a first line.
_SAMPLE_CHARACTERS, _SAMPLE_ROWS = 200_000, 50
_STREAM_SAMPLE_LINES = 500
_MAX_TITLE_ROWS = 3
_BAD_QUOTES = "the quotes of this row are not valid"
# What no column is called: a statement, a date, or a number that is not a year.
_ONLY_IN_DATA = re.compile(
    r"(?s:.*[。！].*)|\d{4}[-/]\d\d?[-/]\d\d?[ T].*|(?!(?:19|20)\d\d$)-?\d+(?:\.\d+)?"
)
_FORMULA = re.compile(r"=|[-+@][A-Za-z.]+\(")
_SIGN = r"\A\s*[=+@-]"  # A spreadsheet runs a cell that starts with one of these signs.
_QUOTED = Quoting(
    re.compile(r'""?|\r\n?'),
    lambda written: one_line_end(written[:1]),
    re.compile(_SIGN),
)


class _Dialect(NamedTuple):
    """``rivals`` are the other characters that divide most rows evenly. They are never edited."""

    delimiter: str
    quoting: int = csv.QUOTE_MINIMAL
    rivals: str = ""

    def rows(self, stream: Iterable[str], strict: bool = True) -> Iterator[list[str]]:
        options = {"delimiter": self.delimiter, "quoting": self.quoting, "strict": strict}
        return csv.reader(stream, **options)  # type: ignore[arg-type]

    def first_rows(self, source: str, strict: bool = False) -> list[list[str]]:
        rows: list[list[str]] = []
        with suppress(csv.Error):  # It is reported, with its line, when the whole file is read.
            stream = io.StringIO(source[:_SAMPLE_CHARACTERS], newline="")
            rows.extend(islice(self.rows(stream, strict), _SAMPLE_ROWS))
        return rows


def _dialect_of(source: str, delimiters: str) -> _Dialect:
    """Choose the delimiter that divides the most rows into the same number of cells."""
    if declared := _SEPARATOR_LINE.match(source):
        return _Dialect(declared[1])
    shares = {each: _even_share(each, source) for each in delimiters}
    likely = "".join(each for each in shares if shares[each] >= 0.5)
    fitting = [each for each in likely if _fits_the_quotes(each, source)]
    best = max(fitting or likely or delimiters[0], key=shares.__getitem__)
    dialect = _Dialect(best, rivals=likely)
    if best == "\t":  # Most such files are not quoted, and may start a cell with a quote.
        try:
            for _ in dialect.rows(io.StringIO(source, newline="")):
                pass
        except csv.Error:
            return dialect._replace(quoting=csv.QUOTE_NONE)
    return dialect


def _header_of(source: str, dialect: _Dialect, named: set[str]) -> tuple[int, list[str]]:
    """Return the number of the header's row, and its names. A file that has none gives 0."""
    rows = enumerate(dialect.first_rows(source), 1)
    filled = [(number, [cell.strip() for cell in cells]) for number, cells in rows]
    filled = [(number, cells) for number, cells in filled if any(cells)]
    if _SEPARATOR_LINE.match(source):
        filled = filled[1:]
    # A title fills only its first cell.
    wide = [row for row in filled[: _MAX_TITLE_ROWS + 1] if any(row[1][1:])]
    for number, cells in wide[:1] + filled[:1]:
        if named.intersection(cells) or not any(map(_ONLY_IN_DATA.fullmatch, cells)):
            return number, cells
    return 0, []


class Csv(DataDocument):
    """A CSV file. Its first row may be data, so it is read unless the user names a column."""

    DELIMITERS: ClassVar[str] = ",;\t|"  # The first wins a tie.

    def _find_layout(self, source: str, fields: Sequence[str]) -> None:
        named = {name for name in fields if not name.isdecimal()}
        self._dialect = _dialect_of(source, self.DELIMITERS)
        self._header_row, self._names = _header_of(source, self._dialect, named)
        self._first_row = self._header_row + 1 if named.intersection(self._names) else 1
        delimiter, rivals = re.escape(self._dialect.delimiter), re.escape(self._dialect.rivals)
        self._bare = Quoting(re.compile('"'), str, re.compile(f"[{delimiter}{rivals}]|{_SIGN}"))
        self._quoted_cell = re.compile(rf'"([^"]*(?:""[^"]*)*)" *(?![^{delimiter}\r\n])')

    def _read(self, builder: PassageBuilder) -> None:
        self._find_layout(self.source, self._fields)
        super()._read(builder)

    def names_field(self, name: str, field: str) -> bool:
        """Match a column by its name, or by its number from 1."""
        if name.isdecimal() and name not in self._names and 0 < int(name) <= len(self._names):
            return field == (self._names[int(name) - 1] or name)
        return name == field

    def check_fields(self, names: Sequence[str], fields: list[str]) -> None:
        super().check_fields(names, list(dict.fromkeys(self._names + fields)))

    def _values(self, source: str) -> Iterator[FieldValue]:
        return (value for value in self._all_values(source) if (value.row or 0) >= self._first_row)

    def _all_values(self, source: str) -> Iterator[FieldValue]:
        has_quotes = self._dialect.quoting != csv.QUOTE_NONE
        stream, at = io.StringIO(source, newline=""), 0
        try:
            for row, cells in enumerate(self._dialect.rows(stream, strict=False), 1):
                row_start = at
                for column, cell in enumerate(cells):
                    span, quoting, end = (at, at + len(cell)), self._bare, at + len(cell)
                    if has_quotes and source.startswith('"', at):
                        if not (quoted := self._quoted_cell.match(source, at)):
                            raise self._error(source, row_start, _BAD_QUOTES)
                        span, quoting, end = quoted.span(1), _QUOTED, quoted.end()
                    if not _FORMULA.match(cell):
                        yield FieldValue(*span, quoting, row, _column_name(self._names, column))
                    at = end + 1
                at = stream.tell()
        except csv.Error as error:
            cause = f"{_BAD_QUOTES}, or a cell is too long: {error}"
            raise self._error(source, at, cause) from None

    def _decoded_value(self, source: str, value: FieldValue) -> str:
        written = source[value.start : value.end]
        return written.replace('""', '"') if value.quoting is _QUOTED else written

    def rows(
        self, lines: Iterator[Line], named: Sequence[str], limit: int
    ) -> Iterator[list[Cell] | InputError]:
        waiting = deque(islice(lines, _STREAM_SAMPLE_LINES))
        self._find_layout("".join(line.text + line.ending for line in waiting), named)
        for row in count(1):
            if not (taken := self._take_row(waiting, lines)):
                return
            source = "".join(line.text + line.ending for line in taken)
            cells = self._row(source, self._all_values(source), row, taken[0].number)
            if isinstance(cells, InputError):  # An open quote has run on over good rows.
                waiting.extendleft(reversed(taken[1:]))
            if isinstance(cells, InputError) or row >= self._first_row:
                yield cells

    def _take_row(self, waiting: deque[Line], lines: Iterator[Line]) -> list[Line]:
        """Take the lines of the next row: first those that are waiting, and then new ones."""
        taken: list[Line] = []

        def texts() -> Iterator[str]:
            while line := waiting.popleft() if waiting else next(lines, None):
                taken.append(line)
                yield line.text + line.ending

        with suppress(csv.Error):  # It is reported when the row is parsed.
            next(self._dialect.rows(texts(), strict=False), None)
        return taken

    def _keeps_markup(self, passage: Passage, splices: Sequence[Splice]) -> bool:
        """Refuse to write a row that may be the header: programs find columns by name."""
        assert isinstance(passage, ValuePassage) and passage.value.row
        return passage.value.row > self._header_row and super()._keeps_markup(passage, splices)


class Tsv(Csv):
    """Only a tab divides cells."""

    DELIMITERS = "\t"


def _even_share(delimiter: str, source: str) -> float:
    """Return the share of the first rows that have the commonest number of cells."""
    widths = [len(row) for row in _Dialect(delimiter).first_rows(source) if row]
    counts = Counter(width for width in widths if width > 1)
    return max(counts.values()) / len(widths) if counts else 0.0


def _fits_the_quotes(delimiter: str, source: str) -> bool:
    """Whether, in the first rows, only the delimiter or a line end follows a quoted cell."""
    dialect = _Dialect(delimiter)
    return dialect.first_rows(source, strict=True) == dialect.first_rows(source)


def _column_name(names: Sequence[str], column: int) -> str:
    return (names[column] if column < len(names) else "") or str(column + 1)
