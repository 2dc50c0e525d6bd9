"""Sentences with their origin, and the account of what happened to them."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from chinese_nlp_plugin.files import Line
from chinese_nlp_plugin.results import Tagging
from chinese_nlp_plugin.text.differences import Pair

Example = TypeVar("Example", Pair, Tagging)


@dataclass(frozen=True)
class Record(Generic[Example]):
    """An example, the line it starts on, and the article that it must not be parted from."""

    example: Example
    line: Line
    article: str | None = None


@dataclass
class Report:
    """Everything that was dropped, repaired or skipped, with its place and its reason."""

    events: list[tuple[str, str]] = field(default_factory=list)

    def note(self, line: Line, reason: str, detail: str = "") -> None:
        """``reason`` is shared by all events of a kind; ``detail`` is this one's."""
        suffix = f" ({detail})" if detail else ""
        self.events.append((reason, f"{line.file}:{line.number}: {reason}{suffix}"))

    def counts(self) -> dict[str, int]:
        """How often each reason occurred."""
        return dict(Counter(reason for reason, _ in self.events).most_common())
