"""What a document says of its own words, by repeating them.

Its terms are the dictionary words that it uses far more often than Chinese at large does. Such a
word is probably meant where it stands, and is a likely answer where one of the same sound stands.
Names and jargon are in no dictionary, so every pair of characters is counted too.
"""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from operator import add
from typing import NamedTuple

from chinese_nlp_plugin.storage.word_counts import WordCounts
from chinese_nlp_plugin.text.characters import FOLDING, HAN, HAN_RUN, Translation, fold
from chinese_nlp_plugin.text.sounds import ranked_syllables

LEAST_USES = 3
MOST_KEYNESS = 4
MOST_REPEATS = 4
_SHORT_DOCUMENT = 10_000  # Characters. A longer one repeats many pairs by chance.
_SMOOTHING = 0.3
_WORDS_PER_CHARACTER = 0.5
_BIGRAM = re.compile(f"(?=([{HAN}]{{2}}))")


class Terms(NamedTuple):
    """What a document says of the pairs of characters in one passage. Both are in Simplified.

    Attributes:
        keyness: of each term that stands in the passage, or sounds like something in it.
        repeats: ``floor(log2(uses))`` of each repeated pair. In a document of more than 10,000
            characters, the uses are counted per 10,000.
    """

    keyness: dict[str, int]
    repeats: dict[str, int]


@cache
def _symbols() -> dict[str, str]:
    """Return a character of private use to stand for each syllable."""
    syllables = sorted({syllable for ranks in ranked_syllables().values() for syllable in ranks})
    return {syllable: chr(0xE000 + index) for index, syllable in enumerate(syllables)}


def _sound(character: str) -> str:
    """Return the symbol of the character's usual syllable, or the character if it has none."""
    ranks = ranked_syllables().get(fold(character))
    return _symbols()[min(ranks, key=ranks.__getitem__)] if ranks else fold(character)


_PRONOUNCING = Translation(_sound)


def keyness(uses: int, expected: float) -> int:
    """Return the log of a word's uses over those expected, rounded so that few edits change it.

    One use is the one under check, and does not count.
    """
    return min(round(math.log((uses - 1 + _SMOOTHING) / (expected + _SMOOTHING))), MOST_KEYNESS)


class DocumentTerms:
    """The terms and the repeated pairs of the document that has these passages."""

    def __init__(self, passages: Sequence[str], counts: WordCounts) -> None:
        text = "\n".join(passages).translate(FOLDING)
        length = _WORDS_PER_CHARACTER * sum(map(len, passages))
        self._by_sound: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for word, count in Counter(_BIGRAM.findall(text)).items():
            if count >= LEAST_USES and counts.words[word]:
                level = keyness(count, length * math.exp(counts.log_probability_alone([word])))
                if level > 0:
                    self._by_sound[word.translate(_PRONOUNCING)].append((word, level))
        # A clause that was pasted again repeats its typos, so it counts once.
        clauses = "\n".join(set(HAN_RUN.findall(text)))
        chance = max(1, len(clauses) / _SHORT_DOCUMENT)
        self._repeats = {
            pair: min(int(math.log2(count / chance)), MOST_REPEATS)
            for pair, count in Counter(_BIGRAM.findall(clauses)).items()
            if count >= 2 * chance
        }

    def note(self, index: int, text: str) -> Terms:
        """Return what bears on one passage, in a fixed order."""
        sounds = text.translate(_PRONOUNCING) if self._by_sound else ""
        heard = self._by_sound.keys() & map(add, sounds, sounds[1:])
        pairs, repeats = _BIGRAM.findall(text.translate(FOLDING)), self._repeats
        return Terms(
            dict(sorted(term for sound in heard for term in self._by_sound[sound])),
            {pair: repeats[pair] for pair in pairs if pair in repeats},
        )
