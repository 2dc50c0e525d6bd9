"""A passage of prose, and the map from its characters to the source that it was read from."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from chinese_nlp_plugin.documents.unread import Unread, han_count
from chinese_nlp_plugin.results import Edit
from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.editing import common_ends
from chinese_nlp_plugin.text.reading import PLACEHOLDER, Span

SWITCH = re.compile(r"chinese-nlp[:：] ?(off|on)(?!-?[A-Za-z])")
_MEANT_AS_A_SWITCH = re.compile(
    r"[\W_]*(?:NOTE +)?(chinese[-_]nlp"
    r"(?: *[:：] *[a-z][a-z-]*(?<!-)|[- ](?:off|on|disable|enable|ignore|skip)(?:-?[a-z])*))",
    re.IGNORECASE,
)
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


class Exclusion(NamedTuple):
    """``source[start:end]`` is not prose, whatever a reader takes it for. It reads as ``text``."""

    start: int
    end: int
    text: str = PLACEHOLDER


class Fault(NamedTuple):
    """A warning about ``source[offset]``. ``cause`` and ``code`` are those of ``InputError``."""

    offset: int
    cause: str
    code: str


class SourceError(Exception):
    """Stops a reader. Its arguments are those of a ``Fault``, and its document adds the line."""


@dataclass(frozen=True)
class Passage:
    """Prose that is checked as a whole, such as a paragraph, a heading or a table cell."""

    text: str
    pieces: Sequence[Piece]

    def source_span(self, start: int, end: int) -> Span:
        """Return where ``text[start:end]`` stands in the source, with any markup inside it.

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
        """Return the changes to the source that make the edit, or None if one would cover markup.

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
        """Return the span that the edit really changes, and what it becomes."""
        old, new = self.text[edit.start : edit.end], edit.replacement
        head, tail = common_ends(old, new)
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

    With ``switches`` false, comments do not switch checking off. A reader may set ``exclusions``,
    in order, before it starts. While ``editable`` is false, prose is read but cannot be written.
    """

    def __init__(self, source: str, switches: bool = True) -> None:
        self.source = source
        self.passages: list[Passage] = []
        self._switches = switches
        self.exclusions: Sequence[Exclusion] = ()
        self.editable = True
        self.unread: Counter[Unread] = Counter()
        self._faults: list[Fault] = []
        self._unclosed: list[tuple[int, str]] = []
        self._off_since: int | None = None
        self._position = 0  # Where the last prose starts, or the last switch ends.
        self._texts: list[str] = []
        self._pieces: list[Piece] = []
        self._length = 0
        self._space: tuple[int, int, str] | None = None

    def literal(self, start: int, end: int) -> None:
        """Add ``source[start:end]``, which is prose as it stands."""
        index = self._next_exclusion(start)
        while start < end and index < len(self.exclusions) and self.exclusions[index].start < end:
            exclusion = self.exclusions[index]
            self._add_copy(start, exclusion.start)
            self._add_excluded(max(start, exclusion.start), min(end, exclusion.end), exclusion)
            start, index = exclusion.end, index + 1
        self._add_copy(start, end)

    def stand_in(self, start: int, end: int, text: str = PLACEHOLDER) -> None:
        """Add markup that reads as ``text``."""
        index = self._next_exclusion(start)
        if index < len(self.exclusions) and self.exclusions[index].start <= start:
            self._add_excluded(start, end, self.exclusions[index])
        else:
            self._add(start, end, text, literal=False)

    def read_only(self, start: int, end: int) -> None:
        """Add ``source[start:end]``, which is checked but never written."""
        for at in range(start, end):
            self.stand_in(at, at + 1, self.source[at])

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

    def comment(self, text: str, start: int | None = None) -> bool:
        """Obey a comment that switches checking off or on, and return whether it is one.

        Without its ``start``, the comment is looked for after the last prose.
        """
        switch = SWITCH.search(text) or _MEANT_AS_A_SWITCH.match(text)
        if switch is None or not self._switches:
            return False
        if start is None:
            start = max(self._position, self.source.find(text, self._position))
        self._position = start + switch.end()
        if switch.re is not SWITCH:
            cause = f"'{switch[1]}' is not a switch; use 'chinese-nlp: off' and 'chinese-nlp: on'"
            self.warn(start + switch.start(1), cause, "unknown-switch")
            return False
        self.end_passage()
        if switch[1] == "on":
            self._off_since = None
        elif self._off_since is None:
            self._off_since = start + switch.start()
        return True

    def warn(self, offset: int, cause: str, code: str) -> None:
        """Note a fault at ``source[offset]`` that does not stop the reader."""
        self._faults.append(Fault(offset, cause, code))

    def unclosed(self, offset: int, opening: str) -> None:
        """Note markup that is never closed. It gets a warning if it hides the Chinese after it."""
        self._unclosed.append((offset, opening))

    def pass_over(self, text: str, reason: Unread) -> None:
        """Count prose that is left unread. All other unread text is counted as syntax."""
        self.unread[reason] += han_count(text)

    def faults(self) -> list[Fault]:
        """Return the faults in the order of the source, once all has been read."""
        faults = [*self._faults, *self._hiding_faults()]
        if self._off_since is not None:
            cause = "'chinese-nlp: off' has no 'chinese-nlp: on', so nothing after it is checked"
            faults.append(Fault(self._off_since, cause, "unclosed-off"))
        return sorted(faults)

    def _hiding_faults(self) -> Iterator[Fault]:
        """Yield a fault for each unclosed markup whose next Han character is in no passage."""
        if not self._unclosed:
            return
        pieces = (piece for passage in self.passages for piece in passage.pieces)
        spans = sorted((piece.start, piece.end) for piece in pieces if piece.literal)
        next_han = -1
        for offset, opening in sorted(self._unclosed):
            if offset <= next_han:
                continue
            if (han := HAN_RUN.search(self.source, offset)) is None:
                return
            next_han = han.start()
            before = bisect_right(spans, next_han, key=lambda span: span[0])
            if not before or spans[before - 1][1] <= next_han:
                cause = f"{opening} is never closed, so the text after it is not checked"
                yield Fault(offset, cause, "unclosed")

    def end_passage(self) -> None:
        """Close the passage, and keep it unless it has only spaces and placeholders."""
        if not self._pieces:
            return
        text = "".join(self._texts)
        if _VISIBLE.search(text):
            self.passages.append(Passage(text, self._pieces))
        self._texts, self._pieces, self._length, self._space = [], [], 0, None

    def _next_exclusion(self, offset: int) -> int:
        """Return the index of the first exclusion that ends after ``offset``."""
        return bisect_right(self.exclusions, offset, key=lambda exclusion: exclusion.end)

    def _add_excluded(self, start: int, end: int, exclusion: Exclusion) -> None:
        """Add a span of an exclusion. A passage gets the exclusion's text only once."""
        if self._pieces and self._pieces[-1].start >= exclusion.start:
            self._space = None
        else:
            self._add(start, end, exclusion.text, literal=False)

    def _add_copy(self, start: int, end: int) -> None:
        if self.editable:
            self._add(start, end, self.source[start:end], literal=True)
        else:
            self.read_only(start, end)

    def _add(self, start: int, end: int, text: str, literal: bool) -> None:
        if self._off_since is not None:
            self.pass_over(text, Unread.SWITCHED_OFF)
            return
        if not text:
            return
        self._position = max(self._position, start)
        if self._space:
            space_start, space_end, space = self._space
            self._space = None
            is_copy = self.editable and self.source[space_start:space_end] == " "
            self._add(space_start, space_end, space, is_copy)
        last = self._pieces[-1] if self._pieces else None
        if literal and last and last.literal and last.end == start:
            self._pieces[-1] = Piece(last.at, last.start, end, True)
        else:
            self._pieces.append(Piece(self._length, start, end, literal))
        self._texts.append(text)
        self._length += len(text)
