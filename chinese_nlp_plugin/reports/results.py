"""What a report is given, and what every report can do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.passages import Passage
from chinese_nlp_plugin.documents.table import TEXT, Format
from chinese_nlp_plugin.reports.summary import Summary
from chinese_nlp_plugin.results import Correction, Tagging

Result = TypeVar("Result", Correction, Tagging)


@dataclass(frozen=True)
class Answered(Generic[Result]):
    """A document, which starts at ``first_line`` of its file, and a result for each passage."""

    document: Document
    results: Sequence[Result]
    first_line: int = 1
    format: Format = TEXT

    def pairs(self) -> list[tuple[Passage, Result]]:
        """Each passage with its result."""
        return list(zip(self.document.passages, self.results, strict=True))


Checked = Answered[Correction]
Tagged = Answered[Tagging]


class Report(ABC, Generic[Result]):
    """The output is ``head``, then ``render`` of each document, then ``tail``."""

    def head(self) -> str:
        return ""

    @abstractmethod
    def render(self, answered: Answered[Result]) -> str: ...

    def tail(self, summary: Summary) -> str:
        return ""


def writable(checked: Checked) -> Checked:
    """The same, with each edit that would disturb markup turned into a suspect."""
    results = [checked.document.writable(*pair) for pair in checked.pairs()]
    return replace(checked, results=results)


def original_bytes(document: Document) -> bytes:
    """The file as it was read."""
    texts = [passage.text for passage in document.passages]
    return document.apply(Correction(text, text, ()) for text in texts)
