"""A data file as records: each value, decoded, is a document that knows its row."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, cast

from chinese_nlp_plugin.documents.formats.data import Cell, DataDocument
from chinese_nlp_plugin.documents.formats.plain import Lines
from chinese_nlp_plugin.documents.opening import max_bytes, open_text
from chinese_nlp_plugin.documents.table import Format
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import DecodedText, Line
from chinese_nlp_plugin.text.characters import HAN_RUN, SURROGATE


class Record(Lines):
    """One value of a data file. ``kept`` holds other values of its row, by their names."""

    def __init__(self, name: str, cell: Cell, kept: dict[str, Any]) -> None:
        super().__init__(name, DecodedText(name, cell.value, "utf-8", False, b""), switches=False)
        self.row, self.field, self.kept = cell.row, cell.field, kept


def read_records(
    name: str, format: Format, lines: Iterator[Line], fields: Sequence[str], keep: Sequence[str]
) -> Iterator[list[Record] | InputError]:
    """Yield the records of each row, or the error of a bad row.

    Records are made of the strings that ``fields`` picks, or else of all that hold Chinese.
    """
    parser = cast(DataDocument, open_text(name, "", format=format))
    seen: dict[str, None] = {}
    has_bad_rows = False
    for cells in parser.rows(lines, [*fields, *keep], max_bytes(format)):
        if isinstance(cells, InputError):
            has_bad_rows = True
            yield cells
            continue
        for cell in cells:
            if len(seen) < 1000 or _picks(parser, [*fields, *keep], cell):  # Keys may be endless.
                seen[cell.field] = None
        kept = {key: _kept(parser, key, cells) for key in keep}
        strings = [cell for cell in cells if isinstance(cell.value, str)]
        if fields:
            picked = [cell for cell in strings if _picks(parser, fields, cell)]
        else:
            picked = [c for c in strings if HAN_RUN.search(c.value) and c.field not in keep]
        if bad := next((cell for cell in strings if SURROGATE.search(cell.value)), None):
            yield InputError(f"{bad.field} is not valid text", name, bad.line, "encoding")
        elif any(cell.value != "" for cell in cells):  # A sheet may have empty rows.
            yield [Record(name, cell, kept) for cell in picked]
    if not has_bad_rows:  # A missing field may have stood in one of those.
        parser.check_fields([*fields, *keep], list(seen))


def _picks(parser: DataDocument, names: Sequence[str], cell: Cell) -> bool:
    return any(parser.names_field(name, cell.field) for name in names)


def _kept(parser: DataDocument, name: str, cells: Sequence[Cell]) -> Any:
    """Return a row's value of this name: None if it has none, and all of them if it has several."""
    found: dict[str, list[Any]] = defaultdict(list)
    for cell in cells:
        if parser.names_field(name, cell.field):
            found[cell.field].append(cell.value)
    values = {field: each if len(each) > 1 else each[0] for field, each in found.items()}
    return values.get(name, values if len(values) > 1 else next(iter(values.values()), None))
