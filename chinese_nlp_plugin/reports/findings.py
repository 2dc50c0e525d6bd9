"""Edits and suspects one by one, each with its place in the file."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.passages import LINE_BREAK, Passage
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.engine.processed import Checked, in_order, proposes
from chinese_nlp_plugin.proofreading.explanations import explanation, labelled
from chinese_nlp_plugin.reports.names import UNPRINTABLE
from chinese_nlp_plugin.results import Edit
from chinese_nlp_plugin.text.reading import PLACEHOLDER
from chinese_nlp_plugin.text.splitting import sentences
from chinese_nlp_plugin.wording import DEFAULT_LANGUAGE, Wording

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
    language: str = DEFAULT_LANGUAGE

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
    def paragraph(self) -> str:
        """Its place in a file that is not text."""
        number = self.start[0]
        return Wording(f"第{number}段", f"{self.unit} {number}").in_language(self.language)

    @property
    def message(self) -> str:
        """``门 -> 们 (98%)`` and the explanation, for a reader who sees the text beside it."""
        edit = self.edit
        change = quoted_if_blank(edit.original)
        if proposes(edit):
            choices = map(quoted_if_blank, (edit.replacement, *edit.alternatives))
            change += " -> " + Wording(" 或 ", " or ").in_language(self.language).join(choices)
        why = explanation(edit, self.language, self.is_suspect)
        message = f"{change} ({edit.confidence:.0%}) {why}"
        return message if self.span else labelled(self.paragraph, message, self.language)

    def sentence_around(self, longest_side: int) -> tuple[str, str]:
        """The rest of its sentence, before it and after it, each on one line."""
        text, edit = self.passage.text, self.edit
        before = _unwrapped(text[max(0, edit.start - longest_side) : edit.start])
        after = _unwrapped(text[edit.end : edit.end + longest_side])
        nearby = before + _unwrapped(edit.original) + after
        own_end = len(nearby) - len(after)
        ends = [end for _, end in sentences(nearby)]
        start = max((end for end in ends if end <= len(before) and end < len(nearby)), default=0)
        end = min((end for end in ends if end >= own_end and end > start), default=len(nearby))
        return on_one_line(before[start:].lstrip()), on_one_line(nearby[own_end:end].rstrip())


def _unwrapped(text: str) -> str:
    """A break that the writer meant leaves a space."""
    return text.replace(LINE_BREAK, " ").replace("\n", "")


def on_one_line(text: str) -> str:
    """Some of a passage, fit to be shown."""
    return UNPRINTABLE.sub(" ", _unwrapped(text)).replace(PLACEHOLDER, "…")


def quoted_if_blank(text: str) -> str:
    """One side of an edit, without its wraps, and in quotes if there would be nothing to see."""
    text = text.replace("\n", "")
    return text if text.strip() else f'"{text}"'


def findings_of(checked: Checked) -> Iterator[PlacedEdit]:
    """The findings of a document, in order."""
    document, unit = checked.document, checked.format.unit
    for passage, correction in checked.pairs():
        for edit, is_suspect in in_order(correction):
            yield PlacedEdit(
                document, passage, edit, is_suspect, checked.first_line, unit, checked.language
            )
