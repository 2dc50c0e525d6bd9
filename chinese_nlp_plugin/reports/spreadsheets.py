"""Writing CSV whose text a spreadsheet keeps as text."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

# What a spreadsheet would not keep as it is: a formula, a constant, a number, a date or a time.
_FORMULA_OR_CONSTANT = re.compile(r"[-=+@'#]|(?:true|false)$", re.IGNORECASE)
_NUMERAL = re.compile(r"[\d〇○零一二三四五六七八九十]")
_PART_OF_A_VALUE = re.compile(
    r"[\W\d〇零一二三四五六七八九十年月日时時分秒上下午星期周民国國元]"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]*"
    r"|[ap]m?|[et]|(?:us|hk|nt)\$",
    re.IGNORECASE,
)


def csv_rows(rows: Iterable[Sequence[str | int]]) -> str:
    """Return the rows as lines of CSV, with every text in quotes."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()


def _as_text(cell: str) -> str:
    """Return the cell, after an apostrophe if a spreadsheet would take it for anything but text."""
    plain = unicodedata.normalize("NFKC", cell).strip()
    is_a_value = _NUMERAL.search(plain) and not _PART_OF_A_VALUE.sub("", plain)
    return f"'{cell}" if is_a_value or _FORMULA_OR_CONSTANT.match(plain) else cell
