"""Lines with their indents and widths, which are all that shapes a page of reStructuredText."""

from __future__ import annotations

import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from chinese_nlp_plugin.files.lines import ANY_LINE


class Line(NamedTuple):
    """A line, or what a table's cell or a list's marker leaves of one, without outer white space.

    ``text`` stands at offset ``start`` of the source, and ``indent`` columns from the margin.
    """

    text: str
    start: int
    indent: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def cut(self, start: int, end: int | None = None) -> Line:
        """Return ``text[start:end]`` as a line."""
        return _stripped(self.text[start:end], self.start + start, self.indent + start)


def _stripped(text: str, start: int, indent: int = 0) -> Line:
    margin = text[: len(text) - len(text.lstrip())]
    return Line(text.strip(), start + len(margin), indent + len(margin.expandtabs()))


def lines_of(source: str, start: int, end: int) -> list[Line]:
    """Split ``source[start:end]`` into lines."""
    return [_stripped(line[1], line.start()) for line in ANY_LINE.finditer(source, start, end)]


def character_width(character: str) -> int:
    """Return the number of columns that docutils gives a character."""
    if unicodedata.combining(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1


def width(text: str) -> int:
    """Return the number of columns that docutils gives a text."""
    return sum(map(character_width, text))


class JoinedLines:
    """Lines as one ``text``. In a table, they do not follow each other in the source."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.text = "\n".join(line.text for line in lines)
        self._lines = lines
        self._starts = [0, *accumulate(len(line.text) + 1 for line in lines[:-1])]

    def in_source(self, start: int, end: int) -> tuple[int, int]:
        """Return the span of the source that ``text[start:end]`` was read from."""
        return self._offset(start), self._offset(end)

    def _offset(self, at: int) -> int:
        index = bisect_right(self._starts, at) - 1
        return self._lines[index].start + at - self._starts[index]
