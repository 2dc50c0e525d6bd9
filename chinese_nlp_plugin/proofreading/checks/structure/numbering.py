"""From the faults of a document's numbering to notes on its passages, and from those to findings.

A note holds no offsets. It names a label by its text and its title, which a part of the passage
shows as well.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from chinese_nlp_plugin.proofreading.checks.structure.labels import Label, labels_in
from chinese_nlp_plugin.proofreading.checks.structure.rules import RULES
from chinese_nlp_plugin.proofreading.checks.structure.sequences import numbering_faults
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.reading import Reading
from chinese_nlp_plugin.wording import Wording

_RULES = {rule.id: rule for rule in RULES}


class Misnumbered(NamedTuple):
    """Of the ``twins`` labels of a passage that read the same, the one at ``rank`` is at fault."""

    label: str
    title: str
    rank: int
    twins: int
    rule: str
    previous: str
    expected: str


def _starts(text: str) -> dict[tuple[str, str], list[int]]:
    """Where the labels stand, by their text and title."""
    starts = defaultdict(list)
    for label in labels_in(text):
        starts[_name(label)].append(label.start)
    return starts


def _name(label: Label) -> tuple[str, str]:
    return label.written, label.title


class Numbering:
    """The misnumbered labels of a document."""

    def __init__(self, passages: Sequence[str]) -> None:
        self._passages = passages
        self._offsets = [0, *accumulate(len(passage) + 1 for passage in passages)]
        self._notes: dict[int, list[tuple[int, Misnumbered]]] = defaultdict(list)
        text = "\n".join(passages)
        starts: dict[int, dict[tuple[str, str], list[int]]] = {}
        for rule, label, previous, expected in (
            numbering_faults(text) if HAN_RUN.search(text) else ()
        ):
            index = bisect_right(self._offsets, label.start) - 1
            if index not in starts:
                starts[index] = _starts(passages[index])
            at, twins = label.start - self._offsets[index], starts[index][_name(label)]
            before = previous.written if previous else ""
            note = Misnumbered(
                *_name(label), bisect_left(twins, at), len(twins), rule.id, before, expected
            )
            self._notes[index].append((at, note))

    def notes(self, index: int, text: str) -> tuple[Misnumbered, ...]:
        """Those in a passage, or in the part of it that ``text`` is."""
        if index not in self._notes:
            return ()
        first, starts = self._passages[index].find(text), _starts(text)
        return tuple(
            note._replace(rank=twins.index(at - first), twins=len(twins))
            for at, note in self._notes[index]
            if at - first in (twins := starts.get((note.label, note.title), ()))
        )


def _detail(note: Misnumbered) -> Wording:
    previous, expected = (label.rstrip("、，,：.．") for label in (note.previous, note.expected))
    if not previous:
        return Wording(f"前面没有“{expected}”。", f"There is no {expected} before it.")
    return Wording(
        f"前一项是“{previous}”，按顺序此处是“{expected}”。",
        f"It follows {previous}, so {expected} is expected.",
    )


def misnumbered(reading: Reading, notes: Sequence[Misnumbered]) -> Iterator[Finding]:
    """A finding on each noted label that can be told from its twins in the text at hand."""
    starts = _starts(reading.passage)
    for note in notes:
        twins = starts.get((note.label, note.title), ())
        if len(twins) == note.twins:
            at = twins[note.rank]
            start, end = (bisect_left(reading.offsets, each) for each in (at, at + len(note.label)))
            is_padded = end - start < len(note.label)  # A reading has no spaces in 第 三 条.
            expected = "".join(note.expected.split()) if is_padded else note.expected
            yield Finding(_RULES[note.rule], start, end, (expected,), detail=_detail(note))
