"""The check ``structure``: numbering that skips or repeats, and two spellings of one word."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

from chinese_nlp_plugin.proofreading.checks.structure.rules import RULES
from chinese_nlp_plugin.proofreading.contract import Check, Finding, Notes, Subject
from chinese_nlp_plugin.wording import Wording


def tally(passages: Sequence[str]) -> Sequence[Hashable]:
    """Return the spelling that the document prefers, of each word that has two."""
    from chinese_nlp_plugin.proofreading.checks.structure.spellings import preferred_spellings

    return preferred_spellings(passages)


def survey(passages: Sequence[str], tally: Mapping[Any, int] | None = None) -> Notes:
    """Give each passage a note of its misnumbered labels and its rarer spellings."""
    # Their patterns are slow to compile, and most runs do not ask for this check.
    from chinese_nlp_plugin.proofreading.checks.structure.numbering import misnumbered_labels
    from chinese_nlp_plugin.proofreading.checks.structure.spellings import respellings

    numbering, spellings = misnumbered_labels(passages), respellings(passages, tally or {})

    def note(index: int, text: str) -> Hashable:
        labels = tuple(numbering.get(index, ()))
        words = tuple(pair for pair in spellings.get(index, ()) if pair[0] in text)
        return (labels, words) if labels or words else None

    return note


def find(subject: Subject) -> Iterator[Finding]:
    """Yield the findings that the survey noted, at their places in the passage."""
    from chinese_nlp_plugin.proofreading.checks.structure.numbering import misnumbered
    from chinese_nlp_plugin.proofreading.checks.structure.spellings import respelt

    if subject.note is not None:
        labels, words = subject.note
        yield from misnumbered(subject.reading, labels)
        yield from respelt(subject.reading, words)


STRUCTURE = Check(
    "structure",
    Wording("序号和前后不一的写法", "faults of numbering, and inconsistent spellings"),
    RULES,
    find,
    survey=survey,
    tally=tally,
)
