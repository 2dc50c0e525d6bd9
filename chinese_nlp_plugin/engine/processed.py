"""A document with its results, which is what gets written and reported."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.passages import Passage
from chinese_nlp_plugin.documents.table import TEXT, Format
from chinese_nlp_plugin.results import Correction, Edit, Tagging
from chinese_nlp_plugin.wording import DEFAULT_LANGUAGE

Result = TypeVar("Result", Correction, Tagging)


@dataclass(frozen=True)
class Processed(Generic[Result]):
    """A document, which starts at ``first_line`` of its file, and a result for each passage."""

    document: Document
    results: Sequence[Result]
    first_line: int = 1
    format: Format = TEXT
    language: str = DEFAULT_LANGUAGE  # Of its findings' messages.

    def pairs(self) -> list[tuple[Passage, Result]]:
        """Each passage with its result."""
        return list(zip(self.document.passages, self.results, strict=True))


Checked = Processed[Correction]
Tagged = Processed[Tagging]


def proposes(edit: Edit) -> bool:
    """Whether it offers a replacement. A suspect need not: 2月30日 is simply no date."""
    return edit.replacement != edit.original


def in_order(correction: Correction) -> list[tuple[Edit, bool]]:
    """The edits and the suspects by position, each with whether it is a suspect."""
    both = [(edit, False) for edit in correction.edits]
    both += [(suspect, True) for suspect in correction.suspects]
    return sorted(both, key=lambda each: (each[0].start, each[0].end))


def writable(checked: Checked) -> Checked:
    """The same, with each edit that would disturb markup turned into a suspect."""
    results = [checked.document.writable(*pair) for pair in checked.pairs()]
    return replace(checked, results=results)


def original_bytes(document: Document) -> bytes:
    """The file as it was read."""
    texts = [passage.text for passage in document.passages]
    return document.apply(Correction(text, text, ()) for text in texts)
