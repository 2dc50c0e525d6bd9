"""Noting the faults of a document's numbering on its passages, and making findings of them."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from chinese_nlp_plugin.proofreading.checks.structure.rules import RULES
from chinese_nlp_plugin.proofreading.checks.structure.sequences import numbering_faults
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.reading import Reading
from chinese_nlp_plugin.wording import Wording

_RULES = {rule.id: rule for rule in RULES}


class Misnumbered(NamedTuple):
    """The label at this span of its passage follows ``previous``, and should read ``expected``."""

    start: int
    end: int
    rule: str
    previous: str
    expected: str


def misnumbered_labels(passages: Sequence[str]) -> dict[int, list[Misnumbered]]:
    """Return the misnumbered labels of a document, by the index of their passage."""
    text, found = "\n".join(passages), defaultdict(list)
    starts = [0, *accumulate(len(passage) + 1 for passage in passages)]
    for rule, label, previous, expected in numbering_faults(text) if HAN_RUN.search(text) else ():
        index = bisect_right(starts, label.start) - 1
        span = label.start - starts[index], label.end - starts[index]
        found[index].append(
            Misnumbered(*span, rule.id, previous.written if previous else "", expected)
        )
    return found


def _detail(note: Misnumbered) -> Wording:
    previous, expected = (label.rstrip("、，,：.．") for label in (note.previous, note.expected))
    if not previous:
        return Wording(f"前面没有“{expected}”。", f"There is no {expected} before it.")
    return Wording(
        f"前一项是“{previous}”，按顺序此处是“{expected}”。",
        f"It follows {previous}, so {expected} is expected.",
    )


def misnumbered(reading: Reading, notes: Sequence[Misnumbered]) -> Iterator[Finding]:
    """Yield a finding on each noted label."""
    for note in notes:
        start, end = (bisect_left(reading.offsets, at) for at in (note.start, note.end))
        is_padded = end - start < note.end - note.start  # A reading has no spaces in 第 三 条.
        expected = "".join(note.expected.split()) if is_padded else note.expected
        yield Finding(_RULES[note.rule], start, end, (expected,), detail=_detail(note))
