"""What every format offers: passages, where they stand, and the file with edits made."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple

from chinese_nlp_plugin.documents.passages import Passage, Splice
from chinese_nlp_plugin.documents.unread import Unread
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.results import Correction, Edit
from chinese_nlp_plugin.text.editing import apply_edits
from chinese_nlp_plugin.wording import DEFAULT_LANGUAGE, Wording

# Line ends, controls, the placeholder, and what XML cannot hold. A tab is left to the format.
_NEVER_WRITTEN = re.compile("[\x00-\x08\n-\x1f\ud800-\udfff\ufffc\ufffe\uffff]")
_UNITS = {"cell": "个单元格", "slide": "张幻灯片", "page": "页"}


class Division(NamedTuple):
    """A notebook's cell, a slide or a page. Its ``number`` counts from 1."""

    unit: Literal["cell", "slide", "page"]
    number: int

    @property
    def wording(self) -> Wording:
        return Wording(f"第{self.number}{_UNITS[self.unit]}", f"{self.unit} {self.number}")


class Document(ABC):
    """A file that has been read. Its methods change neither it nor anything on disk."""

    ONLY_MARKS: ClassVar[bool] = False  # Whether ``apply`` only marks the edits, and makes none.

    name: str
    passages: list[Passage]
    unread: Mapping[Unread, int]  # The Han characters in no passage, by each reason that has any.
    warnings: Sequence[InputError] = ()  # Faults that did not stop the reader.

    def place(self, passage: Passage, at: int) -> tuple[int, int]:
        """Return the line and column, both from 1, of character ``at`` of a passage.

        In a file that is not text, each passage counts as a line.
        """
        return self._numbers[id(passage)], at + 1

    @cached_property
    def _numbers(self) -> dict[int, int]:
        return {id(passage): number for number, passage in enumerate(self.passages, 1)}

    def division(self, passage: Passage, at: int) -> Division | None:
        """Return the cell, slide or page of character ``at`` of a passage, if the file has any."""
        return None

    @abstractmethod
    def apply(self, corrections: Iterable[Correction], language: str = DEFAULT_LANGUAGE) -> bytes:
        """Return the file with the edits made, given one correction for each passage, in order.

        An edit that ``writable`` would have turned into a suspect is an error. ``language`` is
        that of the comments, in a format that has them.
        """

    def _keeps_markup(self, passage: Passage, splices: Sequence[Splice]) -> bool:
        """Whether the markup means the same after these changes to a passage's prose."""
        return True

    def can_write(self, passage: Passage, *edits: Edit) -> bool:
        """Whether the edits, made together, would leave all markup as it is."""
        return self._checked_splices(passage, edits) is not None

    def writable(self, passage: Passage, correction: Correction) -> Correction:
        """Return the correction, with each edit that cannot be written turned into a suspect."""
        if self.can_write(passage, *correction.edits):
            return correction
        kept: list[Edit] = []
        suspects = list(correction.suspects)
        for edit in correction.edits:
            (kept if self.can_write(passage, *kept, edit) else suspects).append(edit)
        suspects.sort(key=lambda edit: (edit.start, edit.end))
        return replace(apply_edits(correction.text, kept), suspects=tuple(suspects))

    def _checked_splices(self, passage: Passage, edits: Sequence[Edit]) -> list[Splice] | None:
        """Return the changes that make the edits, in order, or None if they cannot be written."""
        splices: list[Splice] = []
        for edit in edits:
            found = passage.splices(edit)
            if found is None or any(_NEVER_WRITTEN.search(splice.text) for splice in found):
                return None
            splices += found
        splices.sort(key=lambda splice: (splice.start, splice.end))
        return splices if not splices or self._keeps_markup(passage, splices) else None

    def _changes(
        self, corrections: Iterable[Correction]
    ) -> Iterator[tuple[Passage, Correction, list[Splice]]]:
        """Yield each passage with its correction, and the changes that this makes in the source."""
        for passage, correction in zip(self.passages, corrections, strict=True):
            if correction.text != passage.text:
                raise ValueError(f"{self.name}: a correction was made for another passage")
            splices = self._checked_splices(passage, correction.edits)
            if splices is None:
                line, _ = self.place(passage, correction.edits[0].start)
                raise InputError("these edits would change the markup", self.name, line, "markup")
            yield passage, correction, splices
