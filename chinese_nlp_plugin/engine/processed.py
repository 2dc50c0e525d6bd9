"""A document with its results, which is what gets written and reported."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.passages import Passage
from chinese_nlp_plugin.documents.table import TEXT, Format
from chinese_nlp_plugin.results import Correction, Edit, Tagging
from chinese_nlp_plugin.text.editing import apply_edits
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
    levels: Mapping[str, str] = field(default_factory=dict)  # The setting, by a rule's id.

    def pairs(self) -> list[tuple[Passage, Result]]:
        """Return each passage with its result."""
        return list(zip(self.document.passages, self.results, strict=True))


Checked = Processed[Correction]
Tagged = Processed[Tagging]


def proposes(edit: Edit) -> bool:
    """Return whether it offers a replacement. A suspect need not: 2月30日 is simply no date."""
    return edit.replacement != edit.original


def in_order(correction: Correction) -> list[tuple[Edit, bool]]:
    """Return the edits and the suspects by position, each with whether it is a suspect."""
    both = [(edit, False) for edit in correction.edits]
    both += [(suspect, True) for suspect in correction.suspects]
    return sorted(both, key=lambda each: (each[0].start, each[0].end))


def keeping(checked: Checked, is_kept: Callable[[int, Edit, bool], bool]) -> Checked:
    """Return the document with only some of its findings.

    ``is_kept`` gets the index of a passage, one of its findings, and whether that is a suspect.
    """
    results = [
        apply_edits(
            correction.text,
            (edit for edit in correction.edits if is_kept(index, edit, False)),
            (suspect for suspect in correction.suspects if is_kept(index, suspect, True)),
        )
        for index, correction in enumerate(checked.results)
    ]
    return replace(checked, results=results)


def writable(checked: Checked) -> Checked:
    """Return the document with each edit that would disturb markup turned into a suspect."""
    results = [checked.document.writable(*pair) for pair in checked.pairs()]
    return replace(checked, results=results)


def original_bytes(document: Document) -> bytes:
    """Return the file as it was read."""
    texts = [passage.text for passage in document.passages]
    return document.apply(Correction(text, text, ()) for text in texts)
