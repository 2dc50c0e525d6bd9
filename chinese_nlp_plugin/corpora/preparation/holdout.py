"""Cutting validation and test sets from training data, and keeping them out of it."""

from __future__ import annotations

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from chinese_nlp_plugin.corpora.records import Example, Record, Report
from chinese_nlp_plugin.results import Tagging
from chinese_nlp_plugin.text.characters import fold
from chinese_nlp_plugin.text.differences import Pair


def _keys(example: Pair | Tagging) -> list[str]:
    """Forms under which a sentence is the same whatever its script, width and punctuation."""
    texts = [example.corrected, example.text] if isinstance(example, Pair) else [example.text]
    return ["".join(map(fold, re.sub(r"[\W_]", "", text))) or text for text in texts]


def cut(
    records: Sequence[Record[Example]], size: float, rng: random.Random
) -> tuple[list[Record[Example]], list[Record[Example]]]:
    """What remains, and a set of ``size`` distinct sentences, or of that share if it is below 1.

    Articles go to one side whole, and never all of them to the new set.
    """
    groups: dict[str, list[int]] = defaultdict(list)
    for index, record in enumerate(records):
        groups[record.article or _keys(record.example)[0]].append(index)
    wanted = size if size >= 1 else size * len({record.example for record in records})
    order = list(groups.values())
    rng.shuffle(order)
    taken: set[int] = set()
    held: dict[Example, int] = {}
    for group in order[:-1]:
        if len(held) >= wanted:
            break
        taken.update(group)
        held.update({records[index].example: index for index in group})
    remaining = [record for index, record in enumerate(records) if index not in taken]
    return remaining, [records[index] for index in sorted(held.values())]


def without(
    records: Iterable[Record[Example]], held: Iterable[Record[Example]], name: str, report: Report
) -> list[Record[Example]]:
    """The records that do not also stand in the held-out set called ``name``."""
    forbidden = {key for record in held for key in _keys(record.example)}
    kept = []
    for record in records:
        if not forbidden or forbidden.isdisjoint(_keys(record.example)):
            kept.append(record)
        else:
            report.note(record.line, f"dropped: also in the {name} set")
    return kept
