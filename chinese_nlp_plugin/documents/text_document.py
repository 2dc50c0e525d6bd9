"""Formats whose file is text: an edit changes a few characters, and all the others stay."""

from __future__ import annotations

import re
from abc import abstractmethod
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.passages import Passage, PassageBuilder, SourceError, Splice
from chinese_nlp_plugin.documents.unread import Unread, han_count
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import DecodedText
from chinese_nlp_plugin.files.lines import LINE_END
from chinese_nlp_plugin.results import Correction, Edit
from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.reading import Span
from chinese_nlp_plugin.wording import DEFAULT_LANGUAGE

LINE = re.compile(r"([^\r\n]+)(?:\r\n|\r|\n)?")  # A line that is not empty, and its end.
BLANK_LINE = r"(?<=[\r\n])[^\S\r\n]*(?![^\r\n])"
_MARGIN = 40  # Characters on each side of a passage that an edit might join to new markup.
_MAX_CONTEXT = 10_000  # Parsing more than this again for each edit would take quadratic time.


def _translated(splices: Sequence[Splice], characters: dict[str, str]) -> list[Splice]:
    table = str.maketrans(characters)
    return [Splice(start, end, text.translate(table)) for start, end, text in splices]


class TextDocument(Document):
    """A text file. ``source`` is its text, without a byte-order mark, and with its line ends."""

    ESCAPES: ClassVar[dict[str, str]] = {}  # How to write characters that would be markup.

    def __init__(self, name: str, decoded: DecodedText, switches: bool = True) -> None:
        self.name = name
        self.source = decoded.text
        self._decoded = decoded
        builder = PassageBuilder(self.source, switches)
        try:
            self._read(builder)
        except SourceError as error:
            raise self.error_at(*error.args) from None
        builder.end_passage()
        self.passages = builder.passages
        self.warnings = [*self.warnings, *(self.error_at(*fault) for fault in builder.faults())]
        self._passed_over = builder.unread

    @cached_property
    def unread(self) -> Mapping[Unread, int]:  # type: ignore[override]  # It can be set too.
        read = sum(han_count(passage.text) for passage in self.passages)
        in_syntax = han_count(self.source) - read - self._passed_over.total()
        return self._passed_over + Counter({Unread.SYNTAX: in_syntax})

    def error_at(self, offset: int, cause: str, code: str) -> InputError:
        """Return an error that names the line of ``source[offset]``."""
        return InputError(cause, self.name, self.position(offset)[0], code)

    @abstractmethod
    def _read(self, builder: PassageBuilder) -> None:
        """Give the builder the prose and the comments of the source, in order."""

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(line_end.end() for line_end in LINE_END.finditer(self.source))]

    def position(self, offset: int) -> tuple[int, int]:
        """Return the line and the column, in code points and from 1, of ``source[offset]``."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def place(self, passage: Passage, at: int) -> tuple[int, int]:
        return self.position(passage.source_span(at, min(at + 1, len(passage.text)))[0])

    def splices(self, passage: Passage, edit: Edit) -> list[Splice] | None:
        """Return the changes to ``source`` that make one edit, or None if it cannot be written."""
        splices = self._checked_splices(passage, [edit])
        return None if splices is None else self._escaped(splices)

    def corrected_source(self, corrections: Iterable[Correction]) -> str:
        """Return the file's text with the edits made. ``apply`` returns the same as bytes."""
        changes: list[Splice] = []
        for _, _, splices in self._changes(corrections):
            changes += splices
        changes.sort(key=lambda splice: splice.start)  # A footnote follows its paragraph.
        return self.spliced(0, len(self.source), self._escaped(changes))

    def apply(self, corrections: Iterable[Correction], language: str = DEFAULT_LANGUAGE) -> bytes:
        return self._decoded.encode(self.corrected_source(corrections))

    def _escaped(self, splices: Sequence[Splice]) -> list[Splice]:
        return _translated(splices, self.ESCAPES)

    def spliced(self, start: int, end: int, splices: Sequence[Splice]) -> str:
        """Return ``source[start:end]`` with the changes made."""
        texts: list[str] = []
        for splice in splices:
            texts += self.source[start : splice.start], splice.text
            start = splice.end
        return "".join(texts) + self.source[start:end]


class MarkedUpDocument(TextDocument):
    """A text file with markup, which an edit must neither make nor unmake.

    Escaping is not enough for that: deleting the 的 of ``<的b>`` makes a tag. So the markup around
    a passage is read before and after its edits, and must be the same.
    """

    MARKUP: ClassVar[re.Pattern[str]]  # Matches whatever means something in the format.

    def _context(self, passage: Passage) -> Span:
        """Return the span of the source whose markup an edit of the passage could affect."""
        start, end = passage.source_span(0, len(passage.text))
        return max(0, start - _MARGIN), end + _MARGIN

    def _markup(self, source: str) -> object:
        """Return the markup that this source text has, in a form that can be compared."""
        return self.MARKUP.findall(source)

    def _is_harmless(self, splice: Splice) -> bool:
        """Whether Han characters replace Han characters, which no markup can notice."""
        old = self.source[splice.start : splice.end]
        return bool(HAN_RUN.fullmatch(old) and HAN_RUN.fullmatch(splice.text))

    def _keeps_markup(self, passage: Passage, splices: Sequence[Splice]) -> bool:
        if all(self._is_harmless(splice) for splice in splices):
            return True
        start, end = self._context(passage)
        if end - start > _MAX_CONTEXT:
            return False
        # An escaped character is prose, as any Han character is.
        as_prose = _translated(splices, dict.fromkeys(self.ESCAPES, "字"))
        before, after = self.source[start:end], self.spliced(start, end, as_prose)
        try:
            return self._markup(before) == self._markup(after)
        except SourceError:
            return False
