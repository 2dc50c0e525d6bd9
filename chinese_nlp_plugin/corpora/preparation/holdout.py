"""Cutting validation and test sets from training data, and keeping them out of it."""

from __future__ import annotations

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from chinese_nlp_plugin.corpora.records import Example, Record, Report
from chinese_nlp_plugin.results import Tagging
from chinese_nlp_plugin.text.characters import FOLDING
from chinese_nlp_plugin.text.differences import Pair
from chinese_nlp_plugin.text.splitting import sentences

SHARED_RUN = 15  # Letters and digits in a row.
_SHORTEST_SENTENCE = 6  # Shorter ones recur by chance, so they count only as a whole text.


def _letters(text: str) -> str:
    """Normalise a text, so that script, width and punctuation make no difference."""
    return re.sub(r"[\W_]", "", text).translate(FOLDING)


def _key(text: str) -> str:
    return _letters(text) or text


def _sides(example: Pair | Tagging) -> list[str]:
    return [example.corrected, example.text] if isinstance(example, Pair) else [example.text]


class HeldOut:
    """A set of held-out texts. ``text in held_out`` says whether training on it would leak one.

    An equal text leaks. With ``by_overlap``, so does one that shares a sentence or a long span.
    """

    def __init__(self, texts: Iterable[str], by_overlap: bool = False) -> None:
        self._by_overlap = by_overlap
        self._keys = {key for text in texts for key in self._keys_of(text)}

    def __contains__(self, text: str) -> bool:
        return bool(self._keys) and not self._keys.isdisjoint(self._keys_of(text))

    def _keys_of(self, text: str) -> Iterator[str]:
        yield (whole := _key(text))
        if self._by_overlap:
            yield from (whole[at : at + SHARED_RUN] for at in range(len(whole) - SHARED_RUN + 1))
            keys = (_letters(text[start:end]) for start, end in sentences(text))
            yield from (key for key in keys if len(key) >= _SHORTEST_SENTENCE)


def cut(
    records: Sequence[Record[Example]], size: float, rng: random.Random
) -> tuple[list[Record[Example]], list[Record[Example]]]:
    """Split off ``size`` distinct sentences, or that share if below 1. Return (rest, new set).

    Articles go to one side whole, and never all of them to the new set.
    """
    groups: dict[str, list[int]] = defaultdict(list)
    for index, record in enumerate(records):
        groups[record.article or _key(_sides(record.example)[0])].append(index)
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
    """Drop and report the records that are also in the held-out set called ``name``."""
    held_out = HeldOut(side for record in held for side in _sides(record.example))
    kept = []
    for record in records:
        if any(side in held_out for side in _sides(record.example)):
            report.note(record.line, f"dropped: also in the {name} set")
        else:
            kept.append(record)
    return kept
