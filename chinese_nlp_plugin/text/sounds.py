"""How characters sound, and which sounds a typist confuses."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from itertools import product

from rapidfuzz.distance import Levenshtein

from chinese_nlp_plugin.text.data_files import read_table

_FUZZY_INITIALS = ({"z", "zh"}, {"c", "ch"}, {"s", "sh"}, {"n", "l"}, {"f", "h"}, {"r", "l"})
_NEAR_INITIALS = ({"j", "q", "x", "zh", "ch", "sh", "z", "c", "s"}, {"b", "p"}, {"d", "t"})
_SYLLABLE = re.compile("([zcs]h|[bpmfdtnlgkhjqxrzcsyw]?)(.*)")


class Sound(IntEnum):
    """How alike two syllables are, tones aside."""

    UNRELATED = 0
    NEAR = 1
    FUZZY = 2
    SAME = 3


@cache
def toned_readings(character: str) -> tuple[str, ...]:
    """Return the character's readings, as in ``hao3``, the commonest first."""
    from pypinyin import Style, pinyin  # It is slow to load, and correcting does without it.

    found = pinyin(character, style=Style.TONE3, heteronym=True, errors="ignore")
    return tuple(found[0]) if found else ()


@cache
def readings(character: str) -> tuple[str, ...]:
    """Return the character's syllables without tones, the commonest first."""
    return tuple(dict.fromkeys(reading.rstrip("12345") for reading in toned_readings(character)))


@cache
def ranked_syllables() -> dict[str, dict[str, int]]:
    """Return each character's syllables, with its rank from 1 among the characters of each.

    Unlike pypinyin's readings these load at once, and never change: rerankers are fitted on them.
    """
    syllables: dict[str, dict[str, int]] = defaultdict(dict)
    for syllable, characters in read_table(__package__, "syllables.txt"):
        for rank, character in enumerate(characters, start=1):
            syllables[character][syllable] = rank
    return dict(syllables)


@cache
def _initial_and_final(syllable: str) -> tuple[str, str]:
    initial, final = _SYLLABLE.findall(syllable)[0]
    return initial, final


def compare(a: str, b: str) -> Sound:
    """Rate two syllables: fuzzy if input methods merge them (z and zh), near if a key apart."""
    if a == b:
        return Sound.SAME
    if b in fuzzy_syllables(a):
        return Sound.FUZZY
    (initial_a, final_a), (initial_b, final_b) = _initial_and_final(a), _initial_and_final(b)
    is_a_rhyme = final_a.removesuffix("g") == final_b.removesuffix("g")
    if is_a_rhyme and any({initial_a, initial_b} <= group for group in _NEAR_INITIALS):
        return Sound.NEAR
    return Sound.NEAR if Levenshtein.distance(a, b) == 1 else Sound.UNRELATED


@cache
def fuzzy_syllables(syllable: str) -> frozenset[str]:
    """Return this syllable, and those that an input method may merge with it."""
    initial, final = _initial_and_final(syllable)
    initials = {initial}.union(*(group for group in _FUZZY_INITIALS if initial in group))
    return frozenset(i + final.removesuffix("g") + g for i in initials for g in ("", "g"))


def closest(syllables: Iterable[str], others: Iterable[str]) -> Sound:
    """Rate how alike two characters sound, by the closest two of their readings."""
    return max((compare(a, b) for a, b in product(syllables, others)), default=Sound.UNRELATED)
