"""Finding the places where a text is one like character away from a listed word."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from chinese_nlp_plugin.text.matching import pairs_in
from chinese_nlp_plugin.text.shapes import look_alike
from chinese_nlp_plugin.text.sounds import fuzzy_syllables, ranked_syllables

LONGEST = 16  # No near miss of a longer word is looked for.

# Roughly how often a name is written with a like character in place of one of its own.
_SAME_SOUND, _FUZZY_SOUND, _SAME_SHAPE = 4e-3, 6e-4, 3e-4
_NUMERALS = "一二三四五六七八九十百千万"


@lru_cache(maxsize=65536)
def chance_of_typo(meant: str, written: str) -> float:
    """Return the chance that one character is typed for another: 0 unless they sound or look alike.

    A rare character stands far down an input method's list, so it is seldom typed by mistake.
    """
    if meant in _NUMERALS and written in _NUMERALS:  # 木卫二 and 木卫三 are two moons.
        return 0.0
    sounds = ranked_syllables().get(meant, {})
    chances = [0.0]
    for syllable, rank in ranked_syllables().get(written, {}).items():
        if syllable in sounds:
            chances.append(_SAME_SOUND / rank)
        elif not fuzzy_syllables(syllable).isdisjoint(sounds):
            chances.append(_FUZZY_SOUND / rank)
        elif look_alike(meant, written):
            chances.append(_SAME_SHAPE / rank)
    return max(chances)


class NearMiss(NamedTuple):
    """``word`` would stand at ``start`` of the text, but for the character at ``wrong``."""

    start: int
    wrong: int
    word: str

    @property
    def end(self) -> int:
        return self.start + len(self.word)

    @property
    def meant(self) -> str:
        """The word's own character for the wrong place."""
        return self.word[self.wrong - self.start]


def _anchors(length: int) -> tuple[tuple[int, int], ...]:
    """Return pairs of places in a word, of which one wrong character always spares a pair."""
    if length == 2:
        return (0, 0), (1, 1)
    return ((0, 1), (1, 2), (0, 2)) if length == 3 else ((0, 1), (length - 2, length - 1))


class NearMissIndex:
    """Finds near misses of words, by the pairs of characters that they have kept.

    ``are_alike(meant, written)`` says whether one character may be a typo for another.
    """

    def __init__(self, words: Iterable[str], are_alike: Callable[[str, str], object]) -> None:
        self._words = frozenset(word for word in words if 2 <= len(word) <= LONGEST)
        self._are_alike = are_alike
        # By the distance between an anchor's places and by its characters: its offset in each word.
        self._anchored: dict[int, dict[str, list[tuple[int, str]]]] = defaultdict(dict)
        for word in self._words:
            for first, second in _anchors(len(word)):
                words_by_pair = self._anchored[second - first]
                words_by_pair.setdefault(word[first] + word[second], []).append((first, word))

    def near_misses(self, text: str) -> list[NearMiss]:
        """Return every near miss in the text, in order. A listed word is no miss of another."""
        found = set()
        for distance, words_by_pair in self._anchored.items():
            pairs = pairs_in(text, distance)
            for at in compress(count(), map(words_by_pair.__contains__, pairs)):
                for offset, word in words_by_pair[text[at] + text[at + distance]]:
                    start = at - offset
                    written = text[start : start + len(word)]
                    differs = [*map(ne, written, word)]
                    if differs.count(True) == 1 and len(written) == len(word):
                        index = differs.index(True)
                        is_alike = self._are_alike(word[index], written[index])
                        if is_alike and written not in self._words:
                            found.add(NearMiss(start, start + index, word))
        return sorted(found)
