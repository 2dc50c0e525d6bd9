"""CSV and TSV. A cell is a value, and its row is numbered as a spreadsheet would number it."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import ClassVar, NamedTuple

from chinese_nlp_plugin.documents.formats.data import DataDocument
from chinese_nlp_plugin.documents.formats.values import (
    FieldValue,
    Quoting,
    ValuePassage,
    one_line_end,
)
from chinese_nlp_plugin.documents.passages import Passage, Splice

_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?(?![^\r\n])')  # Excel obeys such a first line.
_SAMPLE_CHARACTERS, _SAMPLE_ROWS = 200_000, 50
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

    def rows(self, stream: io.StringIO, strict: bool = True) -> Iterator[list[str]]:
        options = {"delimiter": self.delimiter, "quoting": self.quoting, "strict": strict}
        return csv.reader(stream, **options)  # type: ignore[arg-type]

    def first_rows(self, source: str, strict: bool = False) -> list[list[str]]:
        rows: list[list[str]] = []
        with suppress(csv.Error):  # It is reported, with its line, when the whole file is read.
            stream = io.StringIO(source[:_SAMPLE_CHARACTERS], newline="")
            rows.extend(islice(self.rows(stream, strict), _SAMPLE_ROWS))
        return rows


class Csv(DataDocument):
    """The delimiter is the one that divides the most rows into the same number of cells."""

    DELIMITERS: ClassVar[str] = ",;\t|"  # The first wins a tie.

    @cached_property
    def _dialect(self) -> _Dialect:
        if declared := _SEPARATOR_LINE.match(self.source):
            return _Dialect(declared[1])
        shares = {each: _even_share(each, self.source) for each in self.DELIMITERS}
        likely = "".join(each for each in shares if shares[each] >= 0.5)
        fitting = [each for each in likely if _fits_the_quotes(each, self.source)]
        best = max(fitting or likely or self.DELIMITERS[0], key=shares.__getitem__)
        dialect = _Dialect(best, rivals=likely)
        if best == "\t":  # Most such files are not quoted, and may start a cell with a quote.
            try:
                for _ in dialect.rows(io.StringIO(self.source, newline="")):
                    pass
            except csv.Error:
                return dialect._replace(quoting=csv.QUOTE_NONE)
        return dialect

    @cached_property
    def _header(self) -> tuple[int, list[str]]:
        """The number of the header's row, and its names. A file that has none gives 0."""
        rows = enumerate(self._dialect.first_rows(self.source), 1)
        filled = [(number, [cell.strip() for cell in cells]) for number, cells in rows]
        filled = [(number, cells) for number, cells in filled if any(cells)]
        if _SEPARATOR_LINE.match(self.source):
            filled = filled[1:]
        # A title fills only its first cell.
        wide = [row for row in filled[: _MAX_TITLE_ROWS + 1] if any(row[1][1:])]
        for number, cells in wide[:1] + filled[:1]:
            if any(name in cells for name in self._fields if not name.isdecimal()):
                return number, cells
            if not any(map(_ONLY_IN_DATA.fullmatch, cells)):
                return number, cells
        return 0, []

    def _names_field(self, name: str, field: str) -> bool:
        """Match a column by its name, or by its number from 1."""
        names = self._header[1]
        if name.isdecimal() and name not in names and 0 < int(name) <= len(names):
            return field == (names[int(name) - 1] or name)
        return name == field

    def _check_fields(self, fields: list[str]) -> None:
        super()._check_fields(list(dict.fromkeys(self._header[1] + fields)))

    def _values(self, source: str) -> Iterator[FieldValue]:
        dialect, (header_row, names) = self._dialect, self._header
        delimiters = re.escape(dialect.delimiter + dialect.rivals)
        bare = Quoting(re.compile('"'), str, re.compile(f"[{delimiters}]|{_SIGN}"))
        has_quotes = dialect.quoting != csv.QUOTE_NONE
        quoted_cell = re.compile(
            rf'"([^"]*(?:""[^"]*)*)" *(?![^{re.escape(dialect.delimiter)}\r\n])'
        )
        # Any first row may be data, unless the user has called a column by its name.
        first_row = header_row + 1 if set(names) & set(self._fields) else 1
        stream, at = io.StringIO(source, newline=""), 0
        try:
            for row, cells in enumerate(dialect.rows(stream, strict=False), 1):
                row_start = at
                for column, cell in enumerate(cells):
                    span, quoting, end = (at, at + len(cell)), bare, at + len(cell)
                    if has_quotes and source.startswith('"', at):
                        if not (quoted := quoted_cell.match(source, at)):
                            raise self._error(source, row_start, _BAD_QUOTES)
                        span, quoting, end = quoted.span(1), _QUOTED, quoted.end()
                    if row >= first_row and not _FORMULA.match(cell):
                        yield FieldValue(*span, quoting, row, _column_name(names, column))
                    at = end + 1
                at = stream.tell()
        except csv.Error as error:
            raise self._error(
                source, at, f"{_BAD_QUOTES}, or a cell is too long: {error}"
            ) from None

    def _keeps_markup(self, passage: Passage, splices: Sequence[Splice]) -> bool:
        """Refuse to write a row that may be the header: programs find columns by name."""
        assert isinstance(passage, ValuePassage) and passage.value.row
        return passage.value.row > self._header[0] and super()._keeps_markup(passage, splices)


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
