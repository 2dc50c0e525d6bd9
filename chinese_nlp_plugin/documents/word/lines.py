"""A Word file as plain text for the web page: a paragraph on each line, editable in places."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.passages import Passage, PassageBuilder, Piece
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.files import DecodedText
from chinese_nlp_plugin.results import Edit
from chinese_nlp_plugin.text.reading import PLACEHOLDER, Span

_BREAK = "↵"  # A line break inside a paragraph, since a line end there starts the next one.
_OBJECT = "▣"  # A note's mark, a formula, a picture or a field. The placeholder has no glyph.
_AS_SHOWN = str.maketrans({"\r": _BREAK, "\n": _BREAK, PLACEHOLDER: _OBJECT})
_AS_READ = str.maketrans({_BREAK: "\n", _OBJECT: PLACEHOLDER})


class ParagraphLines(TextDocument):
    """The page's text, with the passages that Word's reader would give: one for every line."""

    def __init__(self, name: str, text: str) -> None:
        super().__init__(name, DecodedText(name, text, "utf-8", False, b""))

    def _read(self, builder: PassageBuilder) -> None:
        for line in re.finditer("^.*$", self.source, re.MULTILINE):
            pieces = [Piece(0, *line.span(), literal=True)]
            builder.passages.append(Passage(as_read(line[0]), pieces))


def shown(paragraph: str) -> str:
    """Return a paragraph as one line of the same length, with all its characters visible."""
    return paragraph.translate(_AS_SHOWN)


def as_read(line: str) -> str:
    """Return the paragraph that a line shows."""
    return line.translate(_AS_READ)


def text_of(document: Document) -> str:
    return "\n".join(shown(passage.text) for passage in document.passages)


def editable_in(document: Document, passage: Passage) -> list[Span]:
    """Return the longest spans within which the document takes any edit. No two of them touch."""

    def can_delete(start: int, end: int) -> bool:
        return document.can_write(passage, Edit(start, end, passage.text[start:end], "", 1.0))

    if not passage.text:
        return []
    if can_delete(0, len(passage.text)):
        return [(0, len(passage.text))]
    is_editable: list[bool] = []
    for start, end in pairwise([*(piece.at for piece in passage.pieces), len(passage.text)]):
        if can_delete(start, end):
            is_editable += [True] * (end - start)
        else:
            is_editable += [can_delete(at, at + 1) for at in range(start, end)]
    groups = groupby(range(len(is_editable)), is_editable.__getitem__)
    editable = [list(offsets) for is_open, offsets in groups if is_open]
    return [(offsets[0], offsets[-1] + 1) for offsets in editable]


def spans_in_line(paragraph: str, spans: Sequence[Span], line: str) -> list[Span] | None:
    """Find a paragraph's editable spans in its line. Return None if read-only text was edited."""
    if line == paragraph:
        return list(spans)
    bounds = [0, *(offset for span in spans for offset in span), len(paragraph)]
    first, *others = [paragraph[a:b] for a, b in zip(bounds[::2], bounds[1::2], strict=True)]
    if not others or not line.startswith(first) or not line.endswith(others[-1]):
        return None
    found, at, last_end = [], len(first), len(line) - len(others[-1])
    for fixed in others[:-1]:
        end = line.find(fixed, at, last_end)
        if end < 0:
            return None
        found.append((at, end))
        at = end + len(fixed)
    return [*found, (at, last_end)] if at <= last_end else None


def editable_spans(document: Document, text: str) -> list[Span]:
    """Return the spans of the document's text, edited or not, whose changes can be tracked.

    A line whose read-only text was edited is open throughout: a download makes comments of what it
    cannot track.
    """
    lines = ParagraphLines(document.name, text).passages
    if len(lines) != len(document.passages):
        return [(line.pieces[0].start, line.pieces[0].end) for line in lines]
    spans: list[Span] = []
    for passage, line in zip(document.passages, lines, strict=True):
        found = spans_in_line(shown(passage.text), editable_in(document, passage), shown(line.text))
        if found is None:
            found = [(0, len(line.text))]
        offset = line.pieces[0].start
        spans += [(offset + start, offset + end) for start, end in found]
    return spans
