"""SubStation Alpha subtitles, .ass and .ssa. The text of each ``Dialogue`` line is a passage."""

from __future__ import annotations

import re

from chinese_nlp_plugin.documents.passages import PassageBuilder
from chinese_nlp_plugin.documents.text_document import LINE, MarkedUpDocument
from chinese_nlp_plugin.errors import InputError

_USUAL_FIELDS = 10  # In both versions, if no Format line says otherwise.
_IN_TEXT = re.compile(r"\{[^}]*\}?|\\.?")
_DRAWING_SCALE = re.compile(r"\\p(\d+)")  # Above 0, the text that follows is a drawing.


class SubStation(MarkedUpDocument):
    """Override blocks read as nothing, so that a word may run through them, as in karaoke."""

    MARKUP = re.compile(r"[{}]|\\.?")

    def _read(self, builder: PassageBuilder) -> None:
        fields = _USUAL_FIELDS
        for line in LINE.finditer(self.source):
            kind, _, rest = line[1].partition(":")
            kind = kind.strip().lower()
            if kind == "format":
                names = [name.strip().lower() for name in rest.split(",")]
                if "text" in names[:-1]:
                    raise self._error(line, "Text must be the last field")
                if names[-1] == "text":
                    fields = len(names)
            elif kind == "dialogue":
                *before, text = rest.split(",", fields - 1)
                if len(before) < fields - 1:
                    raise self._error(line, f"expected {fields} fields, not {len(before) + 1}")
                self._add_text(builder, line.end(1) - len(text), line.end(1))
            else:
                builder.comment(line[1])

    def _error(self, line: re.Match[str], cause: str) -> InputError:
        return self.error_at(line.start(), f"not valid ASS: {cause}", "malformed")

    def _add_text(self, builder: PassageBuilder, start: int, end: int) -> None:
        add = builder.literal
        for markup in _IN_TEXT.finditer(self.source, start, end):
            if start < markup.start():
                add(start, markup.start())
            start = markup.end()
            if markup[0] in ("\\N", "\\n"):
                builder.line_break(*markup.span())
            elif markup[0] == "\\h":
                builder.stand_in(*markup.span(), " ")
            elif markup[0].startswith("\\"):
                builder.stand_in(*markup.span())
            elif scales := _DRAWING_SCALE.findall(markup[0]):
                add = builder.stand_in if scales[-1].strip("0") else builder.literal
        if start < end:
            add(start, end)
        builder.end_passage()
