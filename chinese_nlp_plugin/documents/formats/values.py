"""One string of a data file: how it is written, and the prose that it holds."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from chinese_nlp_plugin.documents.formats.placeholders import placeholders
from chinese_nlp_plugin.documents.passages import Passage, PassageBuilder, Piece
from chinese_nlp_plugin.text.reading import PLACEHOLDER, Span

WRAP = "\r"  # How a line end reads if it only lays the file out, as in YAML's folded strings.

_LINE_BREAK_OR_WRAP = re.compile(rf"[\n{WRAP}]\s*")
_UPPER_CASE_ESCAPE = re.compile(r"\\[uU][0-9]*[A-F]")
# A program may join a string to others, unescape it again, or run it.
_ALWAYS_SYNTAX = re.compile(r"""\A\s|\s\Z|[\t\\"']""")


@dataclass(frozen=True, eq=False)
class Quoting:
    """One way of writing strings, such as JSON's, or YAML's in single quotes.

    Attributes:
        escape: matches what is not read as it stands: escapes and line ends.
        unescape: how such a match reads.
        syntax: matches what else an edit must neither add nor remove.
        escape_character: writes a character outside ASCII as an escape, if there is a way.
    """

    escape: re.Pattern[str]
    unescape: Callable[[str], str]
    syntax: re.Pattern[str] = re.compile("(?!)")
    escape_character: Callable[[str], str] | None = None

    def read(self, written: str) -> str:
        """Return the string with its escapes resolved."""
        return self.escape.sub(lambda match: self.unescape(match[0]), written)

    def spells_character(self, escape: str) -> bool:
        """Whether an escape is only a way to write a character outside ASCII."""
        if self.escape_character is None or not escape.startswith(("\\u", "\\U", "\\x")):
            return False
        reading = self.unescape(escape)
        return reading != PLACEHOLDER and not reading.isascii()

    def spell_out(self, written: str) -> str:
        """Return the text with each visible character outside ASCII in place of its escape."""

        def shown(match: re.Match[str]) -> str:
            is_visible = self.spells_character(match[0]) and self.unescape(match[0]).isprintable()
            return self.unescape(match[0]) if is_visible else match[0]

        return self.escape.sub(shown, written)

    def write(self, text: str, like: str) -> str:
        """Escape all but ASCII in ``text``, in the letter case of the escapes in ``like``."""
        if (escape := self.escape_character) is None:
            return text
        text = "".join(each if each.isascii() else escape(each) for each in text)
        if _UPPER_CASE_ESCAPE.search(like):
            return self.escape.sub(
                lambda match: match[0].upper().replace("\\U", match[0][:2]), text
            )
        return text

    def markup(self, written: str) -> object:
        """Return a string's escapes, syntax and placeholders, in a form that can be compared."""
        text = self.read(written)
        escapes = [match[0] for match in self.escape.finditer(written)]
        escapes = [each for each in escapes if not self.spells_character(each)]
        filled_in = [text[start:end] for start, end in placeholders(text)]
        return escapes, self.syntax.findall(text), _ALWAYS_SYNTAX.findall(text), filled_in


class FieldValue(NamedTuple):
    """``source[start:end]`` is a string without its quotes, in ``field`` of ``row``."""

    start: int
    end: int
    quoting: Quoting
    row: int | None
    field: str
    parsed: str | None = None  # The string as its format's parser gave it, if that was asked.


@dataclass(frozen=True)
class ValuePassage(Passage):
    r"""Prose in a value. A literal piece may also be a run of escapes of one length: ``\uXXXX``."""

    value: FieldValue

    def _source_of(self, at: int) -> Span:
        index = self._index(at)
        piece = self.pieces[index]
        end = self.pieces[index + 1].at if index + 1 < len(self.pieces) else len(self.text)
        if not piece.literal:
            return piece.start, piece.end
        width = (piece.end - piece.start) // (end - piece.at)
        start = piece.start + (at - piece.at) * width
        return start, start + width


def passages_of(value: FieldValue, source: str) -> Iterator[ValuePassage]:
    """Yield the prose of a value, found in the unescaped string and mapped to the source."""
    string = _unescaped(value, source)
    builder = PassageBuilder(string.text, switches=False)

    def add_lines(start: int, end: int) -> None:
        builder.prose(start, end, _LINE_BREAK_OR_WRAP, add_line_end)

    def add_line_end(match: re.Match[str]) -> None:
        (builder.line_break if "\n" in match[0] else builder.space)(*match.span())

    at = 0
    for start, end in placeholders(string.text):
        add_lines(at, start)
        builder.stand_in(start, end)
        at = end
    add_lines(at, len(string.text))
    builder.end_passage()
    for passage in builder.passages:
        pieces = [each for piece in passage.pieces for each in _in_source(piece, string)]
        yield ValuePassage(passage.text, pieces, value)


def _unescaped(value: FieldValue, source: str) -> ValuePassage:
    """Return the whole string as a program gets it, with the map to its source."""
    texts: list[str] = []
    pieces: list[Piece] = []
    length = 0

    def add(text: str, start: int, end: int, literal: bool) -> None:
        nonlocal length
        if text:
            pieces.append(Piece(length, start, end, literal))
            texts.append(text)
            length += len(text)

    at, quoting = value.start, value.quoting
    for start, end, is_literal in _escape_runs(value, source):
        add(source[at:start], at, start, True)
        add(quoting.read(source[start:end]), start, end, is_literal)
        at = end
    add(source[at : value.end], at, value.end, True)
    return ValuePassage("".join(texts), pieces, value)


def _escape_runs(value: FieldValue, source: str) -> list[tuple[int, int, bool]]:
    """List each escape's span, and whether it spells a character. Equal widths are joined."""
    runs: list[tuple[int, int, bool]] = []
    last_end = last_width = 0
    for escape in value.quoting.escape.finditer(source, value.start, value.end):
        start, end = escape.span()
        width = end - start if value.quoting.spells_character(escape[0]) else 0
        if width and (start, width) == (last_end, last_width):
            start = runs.pop()[0]
        runs.append((start, end, width > 0))
        last_end, last_width = end, width
    return runs


def _in_source(piece: Piece, string: ValuePassage) -> Iterator[Piece]:
    """Map a piece of the unescaped string to the source, cutting it at each run of escapes."""
    if not piece.literal:
        yield Piece(piece.at, *string.source_span(piece.start, piece.end), False)
        return
    first = bisect_right(string.pieces, piece.start, key=lambda each: each.at)
    last = bisect_right(string.pieces, piece.end - 1, key=lambda each: each.at)
    cuts = [each.at for each in string.pieces[first:last]]
    for start, end in zip([piece.start, *cuts], [*cuts, piece.end], strict=True):
        at = piece.at + start - piece.start
        yield Piece(at, *string.source_span(start, end), string.is_literal(start))
