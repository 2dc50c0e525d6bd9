"""The lines of a PDF's page, put together from the boxes of its characters."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

import pypdfium2.raw as pdfium
from pypdfium2 import PdfTextPage

from chinese_nlp_plugin.text.characters import HAN, is_han
from chinese_nlp_plugin.text.reading import PLACEHOLDER

_RADICAL = re.compile("[\u2e80-\u2fd5]")
_WIDE = re.compile(f"[{HAN}\u2e80-\u303f\uff00-\uffef“”‘’…—]")
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\uf8ff\ufffd-\uffff]")
_WIDEST_SPACE = 2  # In ems. A wider gap is a blank to fill in, or divides cells or columns.


class Glyph(NamedTuple):
    """Character ``number`` of its page. Its box is turned so that the text runs to the right."""

    text: str
    number: int
    left: float
    right: float
    top: float  # It grows towards the foot of the page.
    bottom: float
    follows_space: bool

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def size(self) -> float:
        """The em of its type. Heights vary with the font, but a Han character is one em wide."""
        return self.right - self.left if is_han(self.text) else 0.8 * (self.bottom - self.top)


class Line(NamedTuple):
    """``text[i]`` is character ``numbers[i]`` of ``page``. ``size`` is the em of its type."""

    text: str
    numbers: list[int]
    page: int
    left: float
    right: float
    middle: float
    size: float


def lines_of(page: int, text_page: PdfTextPage) -> list[Line]:
    """Return the lines of a page, in the order in which the file draws them."""
    rows: list[list[Glyph]] = []
    anchor = None  # The row's last Han character, or else its first glyph.
    for glyph in _turned(list(_glyphs(text_page))):
        if anchor and _goes_on(glyph, rows[-1][-1], anchor):
            rows[-1].append(glyph)
        else:
            rows.append([anchor := glyph])
        if is_han(glyph.text):
            anchor = glyph
    return [_line(page, row) for row in rows]


def _glyphs(text_page: PdfTextPage) -> Iterator[Glyph]:
    handle, box = text_page.raw, pdfium.FS_RECTF()
    follows_space, high_half = False, ""
    for number in range(text_page.count_chars()):
        text = high_half + chr(min(pdfium.FPDFText_GetUnicode(handle, number), 0x10FFFF))
        high_half = text if len(text) == 1 and "\ud800" <= text <= "\udbff" else ""
        if text.isspace():
            follows_space = follows_space or text not in "\r\n"
        elif not high_half and pdfium.FPDFText_GetLooseCharBox(handle, number, box):
            if pdfium.FPDFText_HasUnicodeMapError(handle, number):
                text = PLACEHOLDER
            elif _NOT_TEXT.match(text):
                text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
                text = _NOT_TEXT.sub(PLACEHOLDER, text)[0]
            yield Glyph(text, number, box.left, box.right, -box.top, -box.bottom, follows_space)
            follows_space = False


def _turned(glyphs: list[Glyph]) -> list[Glyph]:
    """Turn a page that is set in columns, or lies on its side, until its text runs to the right."""
    steps: Counter[int] = Counter()  # Between Han characters, by quarter turns from the right.
    for first, second in pairwise(glyphs):
        if is_han(first.text) and is_han(second.text):
            angle = math.atan2(second.top - first.top, second.left - first.left)
            steps[round(angle / (math.pi / 2)) % 4] += 1
    for _ in range(max(steps, key=steps.__getitem__, default=0)):
        glyphs = [
            each._replace(left=each.top, right=each.bottom, top=-each.right, bottom=-each.left)
            for each in glyphs
        ]
    return glyphs


def _goes_on(glyph: Glyph, previous: Glyph, anchor: Glyph) -> bool:
    """Whether a glyph is in the line of the one before. Maths may step up, down and back."""
    size = max(anchor.size, glyph.size)
    if abs(glyph.middle - anchor.middle) > 0.9 * size:
        return False
    if is_han(glyph.text) and glyph.left < anchor.left - size / 2:
        return False
    is_far = glyph.left - previous.right > _WIDEST_SPACE * size
    return not (is_far and glyph.text.isalnum())


def _line(page: int, row: Sequence[Glyph]) -> Line:
    usual = [glyph for glyph in row if is_han(glyph.text)] or row
    size = median_low(glyph.size for glyph in usual)
    characters = [(row[0].text, row[0].number)]
    for previous, glyph in pairwise(row):
        gap = glyph.left - previous.right
        is_wide = _WIDE.match(previous.text) and _WIDE.match(glyph.text)
        if _RADICAL.match(previous.text) and abs(glyph.left - previous.left) < size / 4:
            characters.pop()  # macOS lists the radicals that share a glyph before its character.
        elif gap > _WIDEST_SPACE * size:
            characters.append((PLACEHOLDER, glyph.number))
        elif glyph.follows_space and (gap > 0.4 * size or not is_wide):  # Less is justification.
            characters.append((" ", glyph.number))
        characters.append((glyph.text, glyph.number))
    return Line(
        "".join(text for text, _ in characters),
        [number for _, number in characters],
        page,
        min(glyph.left for glyph in row),
        max(glyph.right for glyph in row),
        median_low(glyph.middle for glyph in usual),
        size,
    )
