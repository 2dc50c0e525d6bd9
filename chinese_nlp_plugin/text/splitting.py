"""Cutting long text to a length that a model can read. Nothing is left out."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

WINDOW = 128

_SENTENCE_END = re.compile(r"""[。！？!?]+[”’」』）)"']*|[\r\n]+""")
_CLAUSE_END = re.compile(r"[，；：、,;:\s]+")
_LINE = re.compile(r"[^\r\n]+")
_ANYWHERE = re.compile(r".", re.DOTALL)


@dataclass(frozen=True)
class Window:
    """The model reads ``[start:end]``, and its answers count in ``[keep_start:keep_end]``."""

    start: int
    end: int
    keep_start: int
    keep_end: int


def _last_cut(
    boundary: re.Pattern[str], text: str, start: int, end: int, forbidden: Container[int] = ()
) -> int | None:
    cuts = (match.end() for match in boundary.finditer(text, start, end))
    return max((cut for cut in cuts if cut not in forbidden), default=None)


def windows(text: str, limit: int = WINDOW) -> Iterator[Window]:
    """Yield windows of whole sentences. They overlap only in a sentence longer than ``limit``.

    No window spans two lines. The kept spans cover everything but line ends exactly once.
    """
    for line in _LINE.finditer(text):
        yield from _windows_of_line(text, *line.span(), limit)


def _windows_of_line(text: str, start: int, end: int, limit: int) -> Iterator[Window]:
    margin, done = limit // 8, start
    while end - start > limit:
        cut = _last_cut(_SENTENCE_END, text, done, start + limit)
        if cut is None:
            yield Window(start, start + limit, done, start + limit - margin)
            done = start + limit - margin
            start = done - margin
        else:
            yield Window(start, cut, done, cut)
            start = done = cut
    yield Window(start, end, done, end)


def training_spans(
    text: str, limit: int = WINDOW, forbidden: Container[int] = ()
) -> Iterator[tuple[int, int]]:
    """Cut a text into consecutive spans for training, never at a ``forbidden`` offset.

    A span passes ``limit`` only if every offset within the limit is forbidden.
    """
    start = 0
    while len(text) - start > limit:
        for boundary in (_SENTENCE_END, _CLAUSE_END, _ANYWHERE):
            cut = _last_cut(boundary, text, start, start + limit, forbidden)
            if cut is not None:
                break
        else:
            cut = start + limit
            while cut in forbidden:
                cut += 1
        yield start, cut
        start = cut
    if start < len(text):
        yield start, len(text)


def sentence_around(text: str, start: int, end: int, reach: int) -> tuple[int, int]:
    """Return the span of the sentence that holds ``text[start:end]``, cut to ``reach`` each way."""
    first, last = max(0, start - reach), min(len(text), end + reach)
    stop = _SENTENCE_END.search(text, end, last)
    return _last_cut(_SENTENCE_END, text, first, start) or first, stop.end() if stop else last


def sentences(text: str) -> Iterator[tuple[int, int]]:
    """Yield the span of each sentence."""
    start = 0
    for match in _SENTENCE_END.finditer(text):
        yield start, match.end()
        start = match.end()
    if start < len(text):
        yield start, len(text)
