"""Finding the names that a document spells in two ways, in one pass and without a model."""

from __future__ import annotations

import re
from collections import Counter
from functools import cache, lru_cache

from chinese_nlp_plugin.proofreading.name_odds import (
    as_chinese_name,
    as_foreign_name,
    as_words,
    shares,
)
from chinese_nlp_plugin.proofreading.near_misses import chance_of_slip, without
from chinese_nlp_plugin.text.characters import HAN, fold

MOST_SPELLINGS = 200_000  # Spellings that first appear after this many others are not counted.
_MOST_SLIPS = 3  # A spelling that stands more often than this is taken to be meant.

_SIDE_BY_SIDE = re.compile(f"[和与跟同及、](?=([{HAN}]{{3}}))")


def plain(passage: str) -> str:
    """The passage in Simplified characters, and without the white space that may split a name."""
    return "".join(map(fold, "".join(passage.split())))


@cache
def _name_shapes() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Patterns for a surname and two more characters, and for a transcribed foreign name."""
    single = "".join(name for name in shares()["surname"] if len(name) == 1)
    double = "|".join(name for name in shares()["surname"] if len(name) == 2)
    foreign = "".join(shares()["foreign"])
    chinese = re.compile(f"(?=((?:{double}|[{single}])[{HAN}]{{2}}))")
    return chinese, re.compile(f"[{foreign}]{{3,8}}")


@lru_cache(maxsize=4096)
def _is_a_name(spelling: str) -> bool:
    """Whether the characters are likelier as one name than as ordinary words."""
    as_name = as_chinese_name(spelling) + as_foreign_name(spelling)
    return as_name > as_words(spelling, with_strangers=False)


class NameCounter:
    """Counts what has the shape of a name in the passages of one document."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def add(self, passage: str) -> None:
        """Count the names of one more passage."""
        text = plain(passage)
        chinese, foreign = _name_shapes()
        found = chinese.findall(text) + foreign.findall(text)
        if len(self._counts) >= MOST_SPELLINGS:
            found = [spelling for spelling in found if spelling in self._counts]
        self._counts.update(found)

    def respellings(self) -> tuple[tuple[str, str], ...]:
        """Each rare spelling, with a like one that stands at least twice as often, in order."""
        repeated: dict[str, list[str]] = {}
        for spelling, count in self._counts.items():
            for index in range(len(spelling) if count > 1 else 0):
                repeated.setdefault(without(spelling, index), []).append(spelling)
        pairs = set()
        for rare, count in self._counts.items():
            for index in range(len(rare) if count <= _MOST_SLIPS else 0):
                for usual in repeated.get(without(rare, index), ()):
                    if (
                        self._counts[usual] >= 2 * count
                        and chance_of_slip(usual[index], rare[index])
                        and _is_a_name(usual)
                    ):
                        pairs.add((rare, usual))
        return tuple(sorted(pairs))
