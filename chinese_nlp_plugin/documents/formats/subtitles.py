"""SubRip and WebVTT subtitles. A cue is a passage."""

from __future__ import annotations

import html
import re
from functools import partial
from typing import ClassVar

from chinese_nlp_plugin.documents.passages import PassageBuilder
from chinese_nlp_plugin.documents.text_document import BLANK_LINE, LINE, MarkedUpDocument

_TIMING = re.compile(r"\s*\d[\d:.,]*[ \t]*-+>")
_ENTITY = r"&#?[A-Za-z0-9]+;"


def _add_markup(builder: PassageBuilder, match: re.Match[str]) -> None:
    """Tags read as nothing, so that a word may run through them."""
    if match[0].startswith("&"):
        builder.stand_in(*match.span(), html.unescape(match[0]))
    elif match[0] == "\\N":
        builder.line_break(*match.span())


class _Subtitles(MarkedUpDocument):
    MARKUP = re.compile(
        rf"-+>|[<>{{}}\\]|{_ENTITY}|(?<=[\r\n])[ \t]*\d+[ \t]*(?![^\r\n])|{BLANK_LINE}"
    )
    IN_CUE: ClassVar[re.Pattern[str]]

    def _is_text(self, line: str, in_cue: bool) -> bool:
        """Whether a line is shown. ``in_cue``: no empty line stands between it and a timing."""
        return in_cue

    def _read(self, builder: PassageBuilder) -> None:
        in_cue = False
        previous_end = text_end = 0
        for line in LINE.finditer(self.source):
            if line.start() > previous_end or line[1].isspace():
                in_cue = False
                builder.end_passage()
            previous_end = line.end()
            if _TIMING.match(line[1]):
                in_cue = True
                builder.end_passage()
            elif not builder.comment(line[1]) and self._is_text(line[1], in_cue):
                start = line.end(1) - len(line[1].lstrip())
                builder.space(text_end, start)
                text_end = line.start() + len(line[1].rstrip())
                builder.prose(start, text_end, self.IN_CUE, partial(_add_markup, builder))


class SubRip(_Subtitles):
    """SubRip has no escapes, so a replacement with ``<`` or ``{`` in it is refused."""

    IN_CUE = re.compile(rf"</?[A-Za-z][^<>]*>|\{{\\[^{{}}]*\}}|\\N|{_ENTITY}")

    def _is_text(self, line: str, in_cue: bool) -> bool:
        return not line.isspace() and not line.strip().isdigit()  # A cue may hold an empty line.


class WebVtt(_Subtitles):
    """The header, notes, styles and the names of cues and voices are not read."""

    ESCAPES: ClassVar[dict[str, str]] = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
    IN_CUE = re.compile(rf"<rt>[^<]*|<[^<>]*>|{_ENTITY}")
