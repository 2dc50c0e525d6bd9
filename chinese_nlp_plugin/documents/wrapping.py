"""Paragraphs out of bare lines, where only the layout tells a wrapped line from a new one."""

from __future__ import annotations

import re
from collections.abc import Callable

from chinese_nlp_plugin.documents.passages import PassageBuilder

_INDENT = re.compile(r"[\s>]*")  # With the marks of a quoted mail.
_ITEM = re.compile(r"[-*+•·#]+\s|[0-9一二三四五六七八九十]+(?:[.)](?!\d)|[、）])|[@:]\w")
_LINE_IS_COMPLETE = re.compile(r"[。！？!?…：:][”’」』）)]*$")
_OPENING, _CLOSING = re.compile("[“（《「『]"), re.compile("[”）》」』]")
_MAX_WRAPPED_LINE = 80
_MAX_PARAGRAPH = 10_000


class LineJoiner:
    """Takes lines one by one, and joins those that were wrapped.

    Many files have a paragraph on each line and no blank lines. So a line that ends a sentence
    ends its passage, unless it is short and leaves a bracket open. An indented line and a list
    item start a new one. ``add_prose(start, end)`` gives the builder the text of one line.
    """

    def __init__(self, builder: PassageBuilder, add_prose: Callable[[int, int], None]) -> None:
        self._builder = builder
        self._add_prose = add_prose
        self._previous_end: int | None = None  # None if the next line starts a passage.
        self._deepest_indent = 0  # A line with more indent than this starts a passage.
        self._open_brackets = 0
        self._start = 0

    def add_line(self, start: int, end: int) -> None:
        """Add the line ``source[start:end]``, which has no line end."""
        line = self._builder.source[start:end].rstrip()
        indent = _INDENT.findall(line, endpos=_MAX_WRAPPED_LINE)[0]
        text = line[len(indent) :]
        if not text or self._builder.comment(text):
            self.end_paragraph()
            return
        start, end = start + len(indent), start + len(line)
        is_item = _ITEM.match(text) is not None
        starts_afresh = is_item or "\u3000" in indent or len(indent) > self._deepest_indent
        if self._previous_end is None or starts_afresh:
            self.end_paragraph()
            self._start = start
        else:
            self._builder.space(self._previous_end, start)
        self._add_prose(start, end)
        self._previous_end = end
        self._deepest_indent = len(indent) + (4 if is_item else 0)

        self._open_brackets += len(_OPENING.findall(text)) - len(_CLOSING.findall(text))
        runs_on = self._open_brackets > 0 and len(text) <= _MAX_WRAPPED_LINE
        is_complete = _LINE_IS_COMPLETE.search(text[-8:]) is not None
        if (is_complete and not runs_on) or end - self._start > _MAX_PARAGRAPH:
            self.end_paragraph()

    def end_paragraph(self) -> None:
        """Let the next line start a passage."""
        self._builder.end_passage()
        self._previous_end, self._open_brackets = None, 0
