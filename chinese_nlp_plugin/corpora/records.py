"""Examples with their place in a corpus, and the report of what preparation changed."""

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
    """An example, its first line, and its article, all of which goes into one split."""

    example: Example
    line: Line
    article: str | None = None


@dataclass
class Report:
    """Everything that was dropped, repaired or skipped, with its place and its reason."""

    events: list[tuple[str, str]] = field(default_factory=list)

    def note(self, line: Line, reason: str, detail: str = "") -> None:
        """Record an event. Events are counted by ``reason``; ``detail`` is only printed."""
        suffix = f" ({detail})" if detail else ""
        self.events.append((reason, f"{line.file}:{line.number}: {reason}{suffix}"))

    def counts(self) -> dict[str, int]:
        """Count the events by their reason."""
        return dict(Counter(reason for reason, _ in self.events).most_common())
