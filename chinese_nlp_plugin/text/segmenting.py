"""Cutting a text into words by their counts: the best path through a unigram model."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple


class Segmentation(NamedTuple):
    """A text cut into words, and the log-probability of those words by their counts."""

    words: list[str]
    log_probability: float


def likeliest_words(
    text: str, count_of: Callable[[str], float | None], total: float, longest: int, unseen: float
) -> Segmentation:
    """Cut into counted words of at most ``longest`` characters, and single characters.

    A character that has no count of its own gets the count ``unseen``.
    """
    best = [(0.0, 0)]  # For each prefix: its log-probability, and where its last word starts.
    for end in range(1, len(text) + 1):
        ways = [(best[-1][0] + math.log((count_of(text[end - 1]) or unseen) / total), end - 1)]
        for start in range(max(0, end - longest), end - 1):
            if count := count_of(text[start:end]):
                ways.append((best[start][0] + math.log(count / total), start))
        best.append(max(ways))
    words, end = [], len(text)
    while end:
        start = best[end][1]
        words.append(text[start:end])
        end = start
    return Segmentation(words[::-1], best[-1][0])
