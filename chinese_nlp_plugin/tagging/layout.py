"""What the white space of a passage means for its names.

White space may part two names, as in a list or a table, or fall within one, as at the end of a
wrapped line. Where it could be either, it is a doubtful gap, which ``lists`` settles.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from chinese_nlp_plugin.text.characters import HAN, is_han
from chinese_nlp_plugin.text.reading import PLACEHOLDER, Reading, read

# What is left of white space in a view. Only a space between two Latin words may lie in a name.
WORD_SPACE, WIDE_SPACE, TAB, LINE_END = " ", "\u3000", "\t", "\n"
BARRIER = re.compile(f"[{WIDE_SPACE}{TAB}{LINE_END}{PLACEHOLDER}]")
# BERT has no token for a space. Of the marks that part items, this one serves lists and rows best.
_AS_MARKS = str.maketrans({WIDE_SPACE: "；", TAB: "；"})

_WHITE = re.compile(r"\s+")
_LINE_BREAKS = ("\n", "\r\n", "\r")
_SPACES = re.compile(r"[^\t\n\x0b\x0c\r\x1c-\x1f\x85\u2028\u2029]+")
_LATIN = re.compile(r"[!-~À-ӿ０-９Ａ-Ｚａ-ｚ]")
_PAUSES = "，。、；：？！"
_CLAUSE_MARK = re.compile("[，。；？！]")
_FIELD = re.compile(f"[{HAN} \u3000]{{1,8}}[：:]")
_LONGEST_ITEM = 40  # Of a list. Also how far we look to tell a list or a form from prose.


@dataclass(frozen=True)
class View:
    """A passage as a tagger sees it. Character ``i`` stands at ``passage[offsets[i]]``."""

    passage: str
    written: str  # In the script of the passage.
    text: str  # In Simplified characters.
    offsets: Sequence[int]

    def for_model(self) -> str:
        """Return ``text``, with a mark in place of the white space between two items."""
        return self.text.translate(_AS_MARKS)

    def span_in_passage(self, start: int, end: int) -> tuple[int, int]:
        """Return where ``text[start:end]``, which must not be empty, stands in the passage."""
        return self.offsets[start], self.offsets[end - 1] + 1


class Blank(NamedTuple):
    """A run of white space, which starts at ``offset`` of the passage.

    In the reading it is ``[start:end]``, which is empty if the reading took it out.
    """

    offset: int
    start: int
    end: int
    symbol: str  # What a view has in its place, if anything.
    doubtful: bool


class Layout:
    """A passage, and what each run of its white space may mean."""

    def __init__(self, passage: str) -> None:
        self._reading = reading = read(passage)
        self._blanks = [_blank(reading, match) for match in _WHITE.finditer(passage)]
        self.gaps = {blank.offset for blank in self._blanks if blank.doubtful}

    def view(self, apart: Container[int] = ()) -> View:
        """Return the passage with its doubtful ``gaps`` closed, but for those in ``apart``."""
        reading = self._reading
        if not self._blanks:
            return View(reading.passage, reading.written, reading.text, reading.offsets)
        written, text, offsets = list[str](), list[str](), list[int]()
        done = 0
        for blank in self._blanks:
            symbol = blank.symbol if blank.offset in apart or not blank.doubtful else ""
            written += reading.written[done : blank.start], symbol
            text += reading.text[done : blank.start], symbol
            offsets += reading.offsets[done : blank.start]
            offsets += [blank.offset] if symbol else []
            done = blank.end
        written.append(reading.written[done:])
        text.append(reading.text[done:])
        offsets += reading.offsets[done:]
        return View(reading.passage, "".join(written), "".join(text), offsets)


def _blank(reading: Reading, match: re.Match[str]) -> Blank:
    start, end = (bisect_left(reading.offsets, offset) for offset in match.span())
    white, is_stray = match[0], start == end
    # The text on this line and the next that touches the white space.
    before = reading.passage[max(0, match.start() - _LONGEST_ITEM) : match.start()]
    before = re.split("[\r\n]", before)[-1]
    after = re.split("[\r\n]", reading.passage[match.end() : match.end() + _LONGEST_ITEM])[0]
    if not before or not after:
        meaning = "", False
    elif white in _LINE_BREAKS:
        meaning = _line_break(before, after, is_stray)
    elif "\n" in white or "\r" in white:
        meaning = LINE_END, False
    elif _SPACES.fullmatch(white):
        meaning = _space(white, before, after, is_stray)
    else:
        meaning = TAB, False
    return Blank(match.start(), start, end, *meaning)


def _line_break(before: str, after: str, is_stray: bool) -> tuple[str, bool]:
    """Return the symbol for one line break, and whether it is doubtful."""
    may_wrap = is_stray or after[0] == "·" or (before[-1] in "·）" and is_han(after[0]))
    is_form = _FIELD.search(before) and _FIELD.match(after)
    if not may_wrap or is_form:
        return LINE_END, False
    item = re.split("[：:]", before)[-1]
    if len(item) == _LONGEST_ITEM or _CLAUSE_MARK.search(item) or after[0] in _PAUSES:
        return "", False
    return TAB, True


def _space(white: str, before: str, after: str, is_stray: bool) -> tuple[str, bool]:
    """Return the symbol for a run of spaces, and whether it is doubtful."""
    if before[-1] in _PAUSES or after[0] in _PAUSES:
        return "", False
    latin_sides = bool(_LATIN.match(before[-1])) + bool(_LATIN.match(after[0]))
    if latin_sides and (len(white) > 1 or white == WIDE_SPACE):
        return WIDE_SPACE, False
    if latin_sides == 2:
        return WORD_SPACE, False
    if latin_sides == 1:  # In prose, it is only the custom of setting Latin words off.
        return ("", False) if _CLAUSE_MARK.search(before + after) else (WIDE_SPACE, True)

    # A name of two characters is often padded to the width of three.
    lone_sides = _starts_alone(before[::-1]) + _starts_alone(after)
    if lone_sides == 2 and is_stray:
        return "", False
    return WIDE_SPACE, is_stray or (lone_sides > 0 and len(white) <= 2)


def _starts_alone(text: str) -> bool:
    """Whether the text starts with one Han character that no other follows."""
    return is_han(text[0]) and not is_han(text[1:2])
