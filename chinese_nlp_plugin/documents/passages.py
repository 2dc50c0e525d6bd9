"""A passage of prose, and the map from its characters to the source that it was read from."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from chinese_nlp_plugin.text.annotations import Edit
from chinese_nlp_plugin.text.reading import PLACEHOLDER, Span

SWITCH = re.compile(r"chinese-nlp[:：] ?(off|on)(?![A-Za-z])")
LINE_BREAK = "\n\n"  # A single line end would be read as a wrap, and a word might run over it.
_VISIBLE = re.compile(rf"[^\s{PLACEHOLDER}]")


class Piece(NamedTuple):
    """The passage's text from ``at`` to the next piece was read from ``source[start:end]``.

    A ``literal`` piece is a copy of its source, and only such a piece can be edited. Any other
    stands for markup: an entity, a wrapped line, inline code.
    """

    at: int
    start: int
    end: int
    literal: bool


class Splice(NamedTuple):
    """``source[start:end]`` is to become ``text``."""

    start: int
    end: int
    text: str


def _common_length(first: str, second: str) -> int:
    """How many characters the two texts have in common at their start."""
    limit = min(len(first), len(second))
    return next((at for at in range(limit) if first[at] != second[at]), limit)


@dataclass(frozen=True)
class Passage:
    """Prose that is checked as a whole, such as a paragraph, a heading or a table cell."""

    text: str
    pieces: Sequence[Piece]

    def source_span(self, start: int, end: int) -> Span:
        """Where ``text[start:end]`` stands in the source, with any markup inside it.

        An empty span keeps to the character before it.
        """
        if start < end:
            return self._source_of(start)[0], self._source_of(end - 1)[1]
        at = self._source_of(start - 1)[1] if start else self._source_of(0)[0]
        return at, at

    def is_literal(self, at: int) -> bool:
        """Whether there is a character ``at``, and it is a copy of one in the source."""
        return 0 <= at < len(self.text) and self.pieces[self._index(at)].literal

    def splices(self, edit: Edit) -> list[Splice] | None:
        """The changes to the source that make the edit, or None if one would cover markup.

        An edit that runs over several pieces is dealt out among them, character for character,
        and the last piece takes what is left.
        """
        start, end, new = self._without_common_ends(edit)
        if start == end:
            return self._insertion(start, new) if new else []
        splices = []
        first, last = self._index(start), self._index(end - 1)
        for index in range(first, last + 1):
            piece = self.pieces[index]
            low = max(start, piece.at)
            high = end if index == last else self.pieces[index + 1].at
            share = new[low - start :] if index == last else new[low - start : high - start]
            if share == self.text[low:high]:
                continue
            if not piece.literal:
                return None
            splices.append(Splice(*self.source_span(low, high), share))
        return splices

    def _without_common_ends(self, edit: Edit) -> tuple[int, int, str]:
        """The span that the edit really changes, and what it becomes."""
        old, new = self.text[edit.start : edit.end], edit.replacement
        head = _common_length(old, new)
        tail = _common_length(old[head:][::-1], new[head:][::-1])
        return edit.start + head, edit.end - tail, new[head : len(new) - tail]

    def _insertion(self, at: int, new: str) -> list[Splice] | None:
        """New text joins the character before it or, if that is markup, the one after it."""
        if self.is_literal(at - 1):
            place = self._source_of(at - 1)[1]
        elif self.is_literal(at):
            place = self._source_of(at)[0]
        else:
            return None
        return [Splice(place, place, new)]

    def _index(self, at: int) -> int:
        return bisect_right(self.pieces, at, key=lambda piece: piece.at) - 1

    def _source_of(self, at: int) -> Span:
        piece = self.pieces[self._index(at)]
        if not piece.literal:
            return piece.start, piece.end
        start = piece.start + at - piece.at
        return start, start + 1


class PassageBuilder:
    """Collects passages as a reader walks through ``source`` from its start to its end.

    With ``switches`` false, comments do not switch checking off.
    """

    def __init__(self, source: str, switches: bool = True) -> None:
        self.source = source
        self.passages: list[Passage] = []
        self._switches = switches
        self._is_on = True
        self._texts: list[str] = []
        self._pieces: list[Piece] = []
        self._length = 0
        self._space: tuple[int, int, str] | None = None

    def literal(self, start: int, end: int) -> None:
        """Add ``source[start:end]``, which is prose as it stands."""
        self._add(start, end, self.source[start:end], literal=True)

    def stand_in(self, start: int, end: int, text: str = PLACEHOLDER) -> None:
        """Add markup that reads as ``text``."""
        self._add(start, end, text, literal=False)

    def prose(
        self,
        start: int,
        end: int,
        markup: re.Pattern[str],
        add_markup: Callable[[re.Match[str]], None] | None = None,
    ) -> None:
        """Add ``source[start:end]``, where whatever ``markup`` matches is not prose.

        Each match goes to ``add_markup``, or else reads as a placeholder.
        """
        for match in markup.finditer(self.source, start, end):
            self.literal(start, match.start())
            if add_markup:
                add_markup(match)
            else:
                self.stand_in(*match.span())
            start = match.end()
        self.literal(start, end)

    def space(self, start: int, end: int) -> None:
        """Add white space that only lays the source out: it reads as one space, or as a wrap.

        It is dropped at either end of a passage.
        """
        written = self.source[start:end]
        text = "\n" if "\n" in written or "\r" in written else " "
        if self._pieces and (self._space is None or self._space[2] == " "):
            self._space = start, end, text

    def line_break(self, start: int, end: int) -> None:
        """Add a line break that the writer meant. After a sentence, it ends the passage."""
        if self._texts and self._texts[-1][-1] in "。！？":
            self.end_passage()
        elif self._texts:
            self._space = start, end, LINE_BREAK

    def comment(self, text: str) -> bool:
        """Obey a comment that switches checking off or on, and return whether it is one."""
        switch = SWITCH.search(text)
        if switch and self._switches:
            self.end_passage()
            self._is_on = switch[1] == "on"
        return switch is not None and self._switches

    def end_passage(self) -> None:
        """Close the passage, and keep it unless it has only spaces and placeholders."""
        if not self._pieces:
            return
        text = "".join(self._texts)
        if _VISIBLE.search(text):
            self.passages.append(Passage(text, self._pieces))
        self._texts, self._pieces, self._length, self._space = [], [], 0, None

    def _add(self, start: int, end: int, text: str, literal: bool) -> None:
        if not text or not self._is_on:
            return
        if self._space:
            space_start, space_end, space = self._space
            self._space = None
            self._add(space_start, space_end, space, self.source[space_start:space_end] == " ")
        last = self._pieces[-1] if self._pieces else None
        if literal and last and last.literal and last.end == start:
            self._pieces[-1] = Piece(last.at, last.start, end, True)
        else:
            self._pieces.append(Piece(self._length, start, end, literal))
        self._texts.append(text)
        self._length += len(text)
