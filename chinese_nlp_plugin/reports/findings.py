"""Edits and suspects one by one, each with its place in the file."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.passages import Passage
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.project.processed import Checked, in_order, proposes
from chinese_nlp_plugin.results import Edit

Position = tuple[int, int]  # A line and a column, both from 1.


@dataclass(frozen=True)
class PlacedEdit:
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
        change = quoted_if_blank(edit.original)
        if proposes(edit):
            choices = map(quoted_if_blank, (edit.replacement, *edit.alternatives))
            change += f" -> {' or '.join(choices)}"
        message = f"{meaning_of(edit, self.is_suspect)}: {change} ({edit.confidence:.0%})"
        return message if self.span else f"{message}, in {self.unit} {self.start[0]}"


def quoted_if_blank(text: str) -> str:
    """One side of an edit, without its wraps, and in quotes if there would be nothing to see."""
    text = text.replace("\n", "")
    return text if text.strip() else f'"{text}"'


def meaning_of(edit: Edit, is_suspect: bool = False) -> str:
    """``Wrong character``, or ``Wrong character, perhaps``"""
    from chinese_nlp_plugin.proofreading import registry  # `tag` has no use for the checks.

    return registry.kinds()[edit.kind].label.en + (", perhaps" if is_suspect else "")


def findings_of(checked: Checked) -> Iterator[PlacedEdit]:
    """The findings of a document, in order."""
    document, unit = checked.document, checked.format.unit
    for passage, correction in checked.pairs():
        for edit, is_suspect in in_order(correction):
            yield PlacedEdit(document, passage, edit, is_suspect, checked.first_line, unit)
