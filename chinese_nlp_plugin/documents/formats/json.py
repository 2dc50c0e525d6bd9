"""JSON and JSON Lines. Python's parser judges the file, and a scan of its tokens finds places."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from chinese_nlp_plugin.documents.formats.data import Cell
from chinese_nlp_plugin.documents.formats.trees import TOO_DEEP, Cursor, TreeDocument
from chinese_nlp_plugin.documents.formats.values import FieldValue, Quoting
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import Line
from chinese_nlp_plugin.files.lines import ANY_LINE, one_line_end
from chinese_nlp_plugin.text.characters import SURROGATE
from chinese_nlp_plugin.text.reading import PLACEHOLDER, Span

_DECODER = json.JSONDecoder(parse_int=str)  # Python refuses to convert a very long number.
_TOKEN = re.compile(r'"(?P<string>[^"\\]*(?:\\.[^"\\]*)*)"|[\[\]{}]|[^\s\[\]{},:"]+')
_NOT_BLANK = re.compile(r"[^ \t\r\n\ufeff]")  # Files that were joined have marks between them.


@cache
def _unescape(escape: str) -> str:
    try:
        return SURROGATE.sub(PLACEHOLDER, one_line_end(json.loads(f'"{escape}"')))
    except ValueError:  # An edit has made it, and will be refused.
        return escape


_STRING = Quoting(
    re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u[0-9a-fA-F]{4}|\\.?|[\"\t]"),
    _unescape,
    escape_character=lambda character: json.dumps(character)[1:-1],
)


class Json(TreeDocument):
    """Several trees in one file are rows, since JSON Lines is often saved as .json."""

    def _records(self, source: str) -> Iterator[tuple[int | None, Span]]:
        """Yield the row number and the span of each JSON value. A lone value has no number."""
        spans: list[Span] = []
        end = 0
        while first := _NOT_BLANK.search(source, end):
            end = self._end_of_tree(source, source, first.start())
            spans.append((first.start(), end))
        for number, span in enumerate(spans, 1):
            yield (number if len(spans) > 1 else None), span

    def _end_of_tree(self, source: str, text: str, start: int, offset: int = 0) -> int:
        """Return the end of the JSON value at ``text[start]``. ``text`` begins at ``offset``."""
        try:
            return _DECODER.raw_decode(text, start)[1]
        except json.JSONDecodeError as error:
            found = one_line_end(text[error.pos : error.pos + 12]).partition("\n")[0]
            place = repr(found) if found else "the end of the line"
            cause = f"not valid JSON: {error.msg.removesuffix(' at')} at {place}"
            raise self._error(source, offset + error.pos, cause) from None
        except RecursionError:
            raise self._error(source, offset + start, *TOO_DEEP) from None

    def _values(self, source: str) -> Iterator[FieldValue]:
        for row, span in self._records(source):
            cursor = Cursor(row)
            for token in _TOKEN.finditer(source, *span):
                if cursor.is_too_deep:
                    raise self._error(source, token.start(), *TOO_DEEP)
                if token[0] in ("[", "{"):
                    cursor.enter(is_mapping=token[0] == "{")
                elif token[0] in ("]", "}"):
                    cursor.leave()
                elif cursor.is_key:
                    cursor.step(_STRING.read(token["string"]))
                else:
                    start, end = token.span(0 if token["string"] is None else "string")
                    yield FieldValue(start, end, _STRING, cursor.row, cursor.field)
                    cursor.step()

    def _decoded_value(self, source: str, value: FieldValue) -> Any:
        is_string = source.endswith('"', 0, value.start)
        try:
            return json.loads(source[value.start - is_string : value.end + is_string])
        except ValueError:
            raise self._error(source, value.start, "this number is too long") from None


class JsonLines(Json):
    """A tree on each line. Its row is the number of the line."""

    def rows(
        self, lines: Iterator[Line], named: Sequence[str], limit: int
    ) -> Iterator[list[Cell] | InputError]:
        for line in lines:
            yield self._row(line.text, self._values(line.text), line.number, line.number)

    def _records(self, source: str) -> Iterator[tuple[int | None, Span]]:
        for number, line in enumerate(ANY_LINE.finditer(source), 1):
            text, offset = line[1], line.start()
            if first := _NOT_BLANK.search(text):
                end = self._end_of_tree(source, text, first.start(), offset)
                if _NOT_BLANK.search(text, end):
                    raise self._error(source, offset, "not valid JSON Lines: text after the value")
                yield number, (offset + first.start(), offset + end)
