"""Edits and suspects one by one, each with its place in the file."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.passages import Passage
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.reports.results import Checked
from chinese_nlp_plugin.results import Correction, Edit

Position = tuple[int, int]  # A line and a column, both from 1.

# What each kind of edit means. Other tools keep these names, so they must not change.
KINDS = {
    "spelling": "Wrong character",
    "missing": "Missing character",
    "surplus": "Surplus character",
    "swapped": "Swapped characters",
    "punctuation": "Punctuation",
    "name": "Near miss of a name",
    "rule": "Replacement rule",
}


@dataclass(frozen=True)
class Placed:
    """An edit or a suspect of ``passage``, in a document that starts at ``first_line``."""

    document: Document
    passage: Passage
    edit: Edit
    is_suspect: bool = False
    first_line: int = 1
    unit: str = "line"

    @property
    def start(self) -> Position:
        """Where it stands. The first number counts the format's ``unit``."""
        if span := self.span:
            return span[0]
        return self.document.place(self.passage, self.edit.start)

    @property
    def span(self) -> tuple[Position, Position] | None:
        """Its start and its exclusive end in a text file. No other has such positions."""
        if not isinstance(self.document, TextDocument):
            return None
        start, end = self.passage.source_span(self.edit.start, self.edit.end)
        (line, column), (end_line, end_column) = map(self.document.position, (start, end))
        return (line + self.first_line - 1, column), (end_line + self.first_line - 1, end_column)

    @property
    def message(self) -> str:
        """``Wrong character: 门 -> 们 (98%)``, for a reader who sees the text beside it."""
        edit = self.edit
        meaning = KINDS[edit.kind] + (", perhaps" if self.is_suspect else "")
        choices = " or ".join(map(quoted_if_blank, (edit.replacement, *edit.alternatives)))
        message = (
            f"{meaning}: {quoted_if_blank(edit.original)} -> {choices} ({edit.confidence:.0%})"
        )
        return message if self.span else f"{message}, in {self.unit} {self.start[0]}"


def quoted_if_blank(text: str) -> str:
    """One side of an edit, without its wraps, and in quotes if there would be nothing to see."""
    text = text.replace("\n", "")
    return text if text.strip() else f'"{text}"'


def in_order(correction: Correction, suspects: bool = True) -> list[tuple[Edit, bool]]:
    """The edits and the suspects by position, each with whether it is a suspect."""
    both = [(edit, False) for edit in correction.edits]
    if suspects:
        both += [(suspect, True) for suspect in correction.suspects]
    return sorted(both, key=lambda each: (each[0].start, each[0].end))


def findings_of(checked: Checked, suspects: bool = True) -> Iterator[Placed]:
    """The findings of a document, in order."""
    document, unit = checked.document, checked.format.unit
    for passage, correction in checked.pairs():
        for edit, is_suspect in in_order(correction, suspects):
            yield Placed(document, passage, edit, is_suspect, checked.first_line, unit)
