"""How often words, pairs of words and triples of characters occur in well-written text."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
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
    """The text as it is counted: each digit is 0, each letter a, and each mark a comma."""
    return _OTHER.sub(",", _LETTER.sub("a", _DIGIT.sub("0", text)))


def pair_key(first: str, second: str) -> str:
    return f"{first} {second}"


def pack_counts(counts: Mapping[str, Mapping[str, float]]) -> Arrays:
    """The arrays of a ``WordCounts``, from the counts of each of ``TABLES``."""
    arrays = {"total": np.array([sum(counts["words"].values())], dtype=np.float64)}
    for table in TABLES:
        arrays |= {f"{table}.{name}": array for name, array in pack(counts[table]).items()}
    return arrays


def _table(arrays: Arrays, table: str) -> HashedCounts:
    return HashedCounts({name: arrays[f"{table}.{name}"] for name in ("starts", "keys", "levels")})


class WordCounts:
    """All text that is given to it must be Simplified and, but for ``word_at``, a skeleton."""

    def __init__(self, arrays: Arrays) -> None:
        self.words, self.pairs, self.triples = (_table(arrays, table) for table in TABLES)
        self._total = float(arrays["total"][0])

    def _probability(self, word: str) -> float:
        return (self.words[word] or _UNSEEN) / self._total

    def segment(self, text: str) -> list[str]:
        """The likeliest way to cut the text into known words and single characters."""
        count_of = self.words.__getitem__
        return likeliest_words(text, count_of, self._total, LONGEST_WORD, _UNSEEN).words

    def word_at(self, text: str, at: int) -> tuple[int, str]:
        """Where the word that holds this offset starts, and the word."""
        start = max(0, at - LONGEST_WORD)
        for word in self.segment(skeleton(text[start : at + LONGEST_WORD])):
            if start + len(word) > at:
                break
            start += len(word)
        return start, word

    def log_probability_alone(self, words: Sequence[str]) -> float:
        """Of the words, each by its own count."""
        return sum(math.log(self._probability(word)) for word in words)

    def log_probability(self, words: Sequence[str]) -> float:
        """Of the words, each given the one before it."""
        total = self.log_probability_alone(words[:1])
        for first, second in pairwise(words):
            after_first = self.pairs[pair_key(first, second)] / (self.words[first] + 5)
            anywhere = self._probability(second)
            total += math.log(_PAIR_WEIGHT * after_first + (1 - _PAIR_WEIGHT) * anywhere)
        return total
