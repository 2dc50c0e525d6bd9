"""A document's own terms: the words that it uses far more often than Chinese at large does.

Such a word is probably meant where it stands, and is a likely answer where a word that sounds
the same stands. Only dictionary words count, so a typo that is no word gains nothing by repeating.
"""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from operator import add

from chinese_nlp_plugin.storage.word_counts import WordCounts
from chinese_nlp_plugin.text.characters import FOLDING, HAN, Translation, fold
from chinese_nlp_plugin.text.sounds import ranked_syllables

Terms = tuple[tuple[str, int], ...]  # Words of two characters, each with its keyness.

LEAST_USES = 3
MOST_KEYNESS = 4
_SMOOTHING = 0.3
_WORDS_PER_CHARACTER = 0.5
_BIGRAM = re.compile(f"(?=([{HAN}]{{2}}))")


def _bigrams(text: str) -> list[str]:
    return _BIGRAM.findall(text.translate(FOLDING))


@cache
def _symbols() -> dict[str, str]:
    """A character of private use for each syllable."""
    syllables = sorted({syllable for ranks in ranked_syllables().values() for syllable in ranks})
    return {syllable: chr(0xE000 + index) for index, syllable in enumerate(syllables)}


def _sound(character: str) -> str:
    """The symbol of the character's usual syllable, or the character if it has none."""
    ranks = ranked_syllables().get(fold(character))
    return _symbols()[min(ranks, key=ranks.__getitem__)] if ranks else fold(character)


_PRONOUNCING = Translation(_sound)


def keyness(uses: int, expected: float) -> int:
    """The log of how much too often a word is used, rounded so that few edits change it.

    One use is the one under check, and does not count.
    """
    return min(round(math.log((uses - 1 + _SMOOTHING) / (expected + _SMOOTHING))), MOST_KEYNESS)


class DocumentTerms:
    """The terms of the document that has these passages."""

    def __init__(self, passages: Sequence[str], counts: WordCounts) -> None:
        uses = Counter(bigram for passage in passages for bigram in _bigrams(passage))
        length = _WORDS_PER_CHARACTER * sum(map(len, passages))
        self._by_sound: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for word, count in uses.items():
            if count >= LEAST_USES and counts.words[word]:
                level = keyness(count, length * math.exp(counts.log_probability_alone([word])))
                if level > 0:
                    self._by_sound[word.translate(_PRONOUNCING)].append((word, level))

    def note(self, index: int, text: str) -> Terms | None:
        """The terms that stand in the text, or that sound like something in it."""
        sounds = text.translate(_PRONOUNCING) if self._by_sound else ""
        heard = self._by_sound.keys() & map(add, sounds, sounds[1:])
        return tuple(sorted(term for sound in heard for term in self._by_sound[sound])) or None
