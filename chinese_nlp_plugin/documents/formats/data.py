"""Data files, whose strings lie in rows and fields. Only the prose in a string may be edited."""

from __future__ import annotations

import io
import json
import re
from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, zip_longest
from typing import Any, NamedTuple

from chinese_nlp_plugin.documents.formats.values import FieldValue, ValuePassage, passages_of
from chinese_nlp_plugin.documents.languages import is_japanese_or_korean
from chinese_nlp_plugin.documents.passages import Passage, PassageBuilder, Splice
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.documents.unread import Unread
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import DecodedText, Line
from chinese_nlp_plugin.files.encodings import count_line_ends
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.text.characters import HAN_RUN

# Japanese is written in Han characters too, and a short message may have no kana to tell by.
JAPANESE = re.compile(r"(?i:ja|jp|jpn|japanese)(?:[-_]JP)?|日[本]?[文语語]")
# The keys under which CI jobs and package files keep shell commands.
_COMMAND_KEY = re.compile(r"(?:^|\.)(?:run|(?:\w+_)?scripts?|commands?|cmds?|entrypoint|shell)\b")
_COMMAND = re.compile(r"\s*[a-z./$#]")
_REGEX = re.compile(r"^\^|[\w)\]]\$$|\.[*+]|\\[dws][*+{]|\(\?[:=!i]|\][*+]|\([^()]+\|[^()]+\)")
_MAX_FIELDS_LISTED = 20
_MAX_RECHECKED = 10_000  # Reading a longer string again for each edit would take quadratic time.


class Cell(NamedTuple):
    """A decoded value, with its place. In JSON it need not be a string."""

    value: Any
    row: int | None
    field: str
    line: int


class DataDocument(TextDocument):
    """A file whose format lists its string values. Those with Chinese prose in them are read.

    ``fields`` picks columns or keys. Without it, all are read.
    """

    def __init__(
        self, name: str, decoded: DecodedText, switches: bool = True, fields: Sequence[str] = ()
    ) -> None:
        self._fields, self._switches = fields, switches
        self._chosen: list[FieldValue] = []
        super().__init__(name, decoded, switches)

    @abstractmethod
    def _values(self, source: str) -> Iterator[FieldValue]:
        """Parse a file, and give its values in order. A malformed file is an ``InputError``."""

    def names_field(self, name: str, field: str) -> bool:
        """Whether ``--field name`` picks this field."""
        return name == field

    def _decoded_value(self, source: str, value: FieldValue) -> Any:
        """Return a value without its quotes and escapes."""
        written = source[value.start : value.end]
        return value.quoting.read(written) if value.parsed is None else value.parsed

    def rows(
        self, lines: Iterator[Line], named: Sequence[str], limit: int
    ) -> Iterator[list[Cell] | InputError]:
        """Parse another file of this format, and yield the cells of each row, or the row's error.

        A format whose rows cannot be told apart line by line is held whole, up to ``limit``
        characters. ``named`` holds the fields that the user has named.
        """
        source = io.StringIO(newline="")
        for line in lines:
            source.write(line.text + line.ending)
            if source.tell() > limit:
                cause = f"the file is larger than the limit of {limit >> 20} MiB"
                raise InputError(cause, self.name, code="too-large")
        cells = self._cells(source.getvalue(), self._values(source.getvalue()))
        yield from (list(row) for _, row in groupby(cells, key=lambda cell: cell.row))

    def _cells(self, source: str, values: Iterable[FieldValue]) -> Iterator[Cell]:
        line, at = 1, 0
        for value in values:
            line, at = line + source.count("\n", at, value.start), value.start
            yield Cell(self._decoded_value(source, value), value.row, value.field, line)

    def _row(
        self, source: str, values: Iterable[FieldValue], row: int, line: int
    ) -> list[Cell] | InputError:
        """Return the cells of one row, which starts at ``line`` of its file, or else its error."""
        try:
            return [cell._replace(row=row, line=line) for cell in self._cells(source, values)]
        except InputError as error:
            return InputError(error.cause, self.name, line, error.code)

    def _error(self, source: str, offset: int, cause: str, code: str = "malformed") -> InputError:
        return InputError(cause, self.name, count_line_ends(source[:offset]) + 1, code)

    def _read(self, builder: PassageBuilder) -> None:
        self._chosen = self._choose(builder)
        for value in self._chosen:
            builder.passages += passages_of(value, self.source)

    def _choose(self, builder: PassageBuilder) -> list[FieldValue]:
        """Return the values to read, and count those that are in another language."""

        @cache
        def is_picked(field: str) -> bool:
            return not self._fields or any(self.names_field(name, field) for name in self._fields)

        chosen: list[tuple[FieldValue, str]] = []
        fields: dict[str, None] = {}
        for value in self._values(self.source):
            fields[value.field] = None
            text = value.quoting.read(self.source[value.start : value.end])
            if not (is_picked(value.field) and HAN_RUN.search(text)):
                builder.pass_over(text, Unread.OTHER_FIELD)
            elif not self._fields and any(map(JAPANESE.fullmatch, value.field.split("."))):
                builder.pass_over(text, Unread.OTHER_LANGUAGE)
            elif not _is_code(text, value.field):
                chosen.append((value, text))
        self.check_fields(self._fields, list(fields))
        prose = "".join(text for _, text in chosen)
        if self._is_foreign(prose):
            builder.warn(0, "not read: it is not in Chinese; --field picks some fields", "japanese")
            builder.pass_over(prose, Unread.OTHER_LANGUAGE)
            return []
        return [value for value, _ in chosen]

    def _is_foreign(self, prose: str) -> bool:
        """Whether the file, whose values together read as ``prose``, is in another language."""
        return not self._fields and is_japanese_or_korean(prose)

    def check_fields(self, names: Sequence[str], fields: list[str]) -> None:
        """Refuse a name that picks none of the file's ``fields``."""
        for name in names:
            if not any(self.names_field(name, field) for field in fields):
                named = [field for field in fields if field]
                listed = ", ".join(map(repr, named[:_MAX_FIELDS_LISTED])) or "none"
                if len(named) > _MAX_FIELDS_LISTED:
                    listed += f" and {len(named) - _MAX_FIELDS_LISTED:,} more"
                cause = f"there is no field {name!r}; it has {listed}"
                raise InputError(cause, self.name, code="no-field")

    def _keeps_markup(self, passage: Passage, splices: Sequence[Splice]) -> bool:
        assert isinstance(passage, ValuePassage)
        start, end, quoting, *_ = passage.value
        replaced = (quoting.read(self.source[each.start : each.end]) for each in splices)
        if all(map(HAN_RUN.fullmatch, (*replaced, *(each.text for each in splices)))):
            return True
        if end - start > _MAX_RECHECKED:
            return False
        before, after = self.source[start:end], self.spliced(start, end, self._escaped(splices))
        is_still_prose = HAN_RUN.search(quoting.read(after)) is not None  # And not, say, a number.
        return is_still_prose and quoting.markup(before) == quoting.markup(after)

    def _escaped(self, splices: Sequence[Splice]) -> list[Splice]:
        r"""Write new text as ``\uXXXX`` if the old text, or its whole string, is written so."""
        escaped = []
        for start, end, text in splices:
            if value := self._value_at(start):
                nearby = self.source[max(value.start, start - 60) : min(value.end, end + 60)]
                if nearby.isascii() or self.source.startswith("\\", start, end):
                    text = value.quoting.write(text, like=nearby)
            escaped.append(Splice(start, end, text))
        return escaped

    def _value_at(self, offset: int) -> FieldValue | None:
        index = bisect_right(self._chosen, offset, key=lambda value: value.start) - 1
        return self._chosen[index] if index >= 0 and offset <= self._chosen[index].end else None

    def corrected_source(self, corrections: Iterable[Correction]) -> str:
        """Return the corrected text, after parsing it again to see that its structure is kept."""
        corrected = super().corrected_source(corrections)
        if corrected != self.source:
            for old, new in zip_longest(self._structure(self.source), self._structure(corrected)):
                if old != new:
                    cause = "the edits would change the file's structure"
                    raise InputError(cause, self.name, code="markup")
        return corrected

    def _structure(self, source: str) -> Iterator[object]:
        """Yield each value's row and field, and all the text that stands between the values."""
        at = 0
        for value in self._values(source):
            yield source[at : value.start], value.row, value.field
            at = value.end
        yield source[at:]


def _is_code(text: str, field: str) -> bool:
    """Whether a value is a shell command, a regular expression or JSON, and so not prose."""
    is_command = _COMMAND_KEY.search(field) and _COMMAND.match(text)
    is_regex = _REGEX.search(text) and not re.search(r"[，。！？：\s]", text)
    return bool(is_command or is_regex) or _is_json(text)


def _is_json(text: str) -> bool:
    """Whether a string holds a JSON array or object, as a column exported from a database may."""
    if not text.lstrip().startswith(("[", "{")):
        return False
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True
