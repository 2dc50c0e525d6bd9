"""How often words, pairs of words and triples of characters occur in well-written text."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from chinese_nlp_plugin.storage.hashed_counts import Arrays, HashedCounts, pack
from chinese_nlp_plugin.text.characters import HAN
from chinese_nlp_plugin.text.segmenting import likeliest_words

LONGEST_WORD = 6
TABLES = ("words", "pairs", "triples")

_UNSEEN = 0.3  # The count of a character that was never a word by itself.
_PAIR_WEIGHT = 0.7
_DIGIT, _LETTER, _OTHER = re.compile(r"\d"), re.compile("[A-Za-z]"), re.compile(f"[^{HAN}0a]")


def skeleton(text: str) -> str:
    """Return the text as it is counted: a digit as 0, a letter as a, and a mark as a comma."""
    return _OTHER.sub(",", _LETTER.sub("a", _DIGIT.sub("0", text)))


def pair_key(first: str, second: str) -> str:
    return f"{first} {second}"


def pack_counts(counts: Mapping[str, Mapping[str, float]]) -> Arrays:
    """Return the arrays of a ``WordCounts``, from the counts of each of ``TABLES``."""
    arrays = {"total": np.array([sum(counts["words"].values())], dtype=np.float64)}
    for table in TABLES:
        arrays |= {f"{table}.{name}": array for name, array in pack(counts[table]).items()}
    return arrays


def _table(arrays: Arrays, table: str) -> HashedCounts:
    return HashedCounts({name: arrays[f"{table}.{name}"] for name in ("starts", "keys", "levels")})


class WordCounts:
    """A language model of Simplified words. All methods but ``word_at`` take a ``skeleton``."""

    def __init__(self, arrays: Arrays) -> None:
        self.words, self.pairs, self.triples = (_table(arrays, table) for table in TABLES)
        self._total = float(arrays["total"][0])
        self._segmented = lru_cache(maxsize=64)(self._segment)

    def _probability(self, word: str) -> float:
        return (self.words[word] or _UNSEEN) / self._total

    def segment(self, text: str) -> list[str]:
        """Cut the text into known words and single characters, in the likeliest way."""
        return list(self._segmented(text))

    def _segment(self, text: str) -> list[str]:
        return likeliest_words(text, self.words.count, self._total, LONGEST_WORD, _UNSEEN).words

    def word_at(self, text: str, at: int) -> tuple[int, str]:
        """Return the start and the text of the word that holds this offset."""
        start = max(0, at - LONGEST_WORD)
        for word in self.segment(skeleton(text[start : at + LONGEST_WORD])):
            if start + len(word) > at:
                break
            start += len(word)
        return start, word

    def log_probability_alone(self, words: Sequence[str]) -> float:
        """Return the log-probability of the words under the unigram model."""
        return sum(math.log(self._probability(word)) for word in words)

    def log_probability(self, words: Sequence[str]) -> float:
        """Return the log-probability of the words under the bigram model."""
        total = self.log_probability_alone(words[:1])
        for first, second in pairwise(words):
            after_first = self.pairs[pair_key(first, second)] / (self.words[first] + 5)
            anywhere = self._probability(second)
            total += math.log(_PAIR_WEIGHT * after_first + (1 - _PAIR_WEIGHT) * anywhere)
        return total
