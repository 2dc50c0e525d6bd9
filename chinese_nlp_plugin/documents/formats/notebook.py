"""Jupyter notebooks: each cell is taken out of the JSON, and given to its language's reader."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from chinese_nlp_plugin.documents.document import Division
from chinese_nlp_plugin.documents.formats.json import Json
from chinese_nlp_plugin.documents.formats.values import FieldValue
from chinese_nlp_plugin.documents.opening import open_text
from chinese_nlp_plugin.documents.passages import Passage, PassageBuilder, Splice
from chinese_nlp_plugin.documents.table import BY_LANGUAGE_ID, Format
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.documents.unread import Unread
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.results import Edit
from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.reading import Span

_CHARACTER = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.|.")  # Of a JSON string.
_WITHIN_A_STRING = re.compile(r'(?:[^"\\]|\\.)*')
_NEEDS_AN_ESCAPE = re.compile(r'["\\\t]')
_CELL_MAGIC = re.compile(r"\s*%%(\w+).*")
_KEEP_THE_LANGUAGE = ("capture", "prun", "time", "timeit")
_LANGUAGE_IDS = {"c#": "csharp", "c++": "cpp", "js": "javascript"}


class _Cell:
    """The text of cell ``number``, which is written as one or more ``strings`` of the file."""

    def __init__(self, number: int, strings: Sequence[FieldValue], source: str) -> None:
        self.number = number
        self.text = "".join(json.loads(f'"{source[each.start : each.end]}"') for each in strings)
        self._strings, self._source = strings, source

    @cached_property
    def spans(self) -> list[Span]:
        """The span of the file in which each character of the text is written."""
        strings = (_CHARACTER.finditer(self._source, one.start, one.end) for one in self._strings)
        return [character.span() for string in strings for character in string]

    def offset_of_line(self, line: int | None) -> int:
        """Return the offset in the file of a line of the cell."""
        before = self.text.split("\n")[: (line or 1) - 1]
        return self.spans[min(sum(map(len, before)) + len(before), len(self.text) - 1)][0]


@dataclass(frozen=True)
class _CellPassage(Passage):
    """The passage ``inner`` of a cell's own ``document``, with its places in the notebook.

    Its pieces count in the cell's text, so only ``source_span`` gives offsets in the file.
    """

    cell: _Cell
    document: TextDocument
    inner: Passage

    def _source_of(self, at: int) -> Span:
        start, end = super()._source_of(at)
        return self.cell.spans[start][0], self.cell.spans[max(start, end - 1)][1]


class Notebook(Json):
    """Markdown cells and the comments of code cells are read. Outputs and metadata are not."""

    def _read(self, builder: PassageBuilder) -> None:
        if not self.source.strip():  # Editors make an empty file for a new notebook.
            return
        strings: defaultdict[int | None, list[FieldValue]] = defaultdict(list)
        for value in self._values(self.source):
            if value.field == "cells.source" and self.source[value.start - 1] == '"':
                strings[value.row].append(value)
                self._chosen.append(value)
        cell_types, language = self._outline()
        for number, cell_type in enumerate(cell_types, 1):
            cell = _Cell(number, strings[number], self.source)
            if HAN_RUN.search(cell.text):
                self._read_cell(builder, cell, *_format_of(cell.text, cell_type, language))

    def _outline(self) -> tuple[list[str], str]:
        """Return the type of each cell, and the language of the code."""
        try:
            notebook: Any = json.loads(self.source, parse_int=str)
            metadata = notebook.get("metadata", {})
            language = metadata.get("kernelspec", {}).get("language")
            language = language or metadata.get("language_info", {}).get("name") or "python"
            return [cell["cell_type"] for cell in notebook["cells"]], language.strip().lower()
        except (AttributeError, KeyError, TypeError, ValueError):
            cause = "not a notebook of format 4; if it is older, open and save it in Jupyter"
            raise InputError(cause, self.name, code="malformed") from None

    def _read_cell(
        self, builder: PassageBuilder, cell: _Cell, format: Format | None, start: int
    ) -> None:
        if format is None:
            builder.pass_over(cell.text, Unread.UNKNOWN_MARKUP)
            return
        text = re.sub(".", " ", cell.text[:start]) + cell.text[start:]
        try:
            document = open_text(self.name, text, format=format, switches=self._switches)
        except InputError as error:
            raise self.error_at(cell.offset_of_line(error.line), error.cause, error.code) from None
        for warning in document.warnings:
            cause = f"in cell {cell.number}, {warning.cause}"
            builder.warn(cell.offset_of_line(warning.line), cause, warning.code)
        builder.unread.update({k: n for k, n in document.unread.items() if k is not Unread.SYNTAX})
        for inner in document.passages:
            builder.passages.append(_CellPassage(inner.text, inner.pieces, cell, document, inner))

    def division(self, passage: Passage, at: int) -> Division:
        assert isinstance(passage, _CellPassage)
        return Division("cell", passage.cell.number)

    def _checked_splices(self, passage: Passage, edits: Sequence[Edit]) -> list[Splice] | None:
        """The cell's reader must be able to write the edits too, as they are."""
        assert isinstance(passage, _CellPassage)
        new = "".join(edit.replacement for edit in edits)
        if any(character in new for character in passage.document.ESCAPES):
            return None
        if not passage.document.can_write(passage.inner, *edits):
            return None
        return super()._checked_splices(passage, edits)

    def _keeps_markup(self, passage: Passage, splices: Sequence[Splice]) -> bool:
        return all(
            _WITHIN_A_STRING.fullmatch(self.source, start, end)
            and not _NEEDS_AN_ESCAPE.search(text)
            for start, end, text in splices
        )


def _format_of(text: str, cell_type: str, language: str) -> tuple[Format | None, int]:
    """Return the format of a cell, if it has a reader, and the end of any magic that names it."""
    start = 0
    if cell_type != "code":
        language = "markdown" if cell_type == "markdown" else ""
    elif (magic := _CELL_MAGIC.match(text)) and magic[1] not in _KEEP_THE_LANGUAGE:
        language, start = magic[1].lower(), magic.end()
    language = re.sub(r"\d+$", "", language)  # As in python3 and C++17.
    format = BY_LANGUAGE_ID.get(_LANGUAGE_IDS.get(language, language))
    return (format if format and format.is_text and not format.is_data else None), start
