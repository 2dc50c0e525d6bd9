"""jieba's dictionary: words, their counts and parts of speech. It needs no model folder."""

from __future__ import annotations

import math
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

WORDS_COUNTED = 6e7  # The sum of the counts in the dictionary.
LONGEST_WORD = 8

_LEAST_COUNT_OF_A_NAME = 5  # Among its rarer names, the dictionary has many misspelt famous ones.


class Dictionary(NamedTuple):
    """The count of each word, the tags of people and places, and those of all but nouns."""

    counts: dict[str, int]
    tags_of_names: dict[str, str]
    tags_of_non_nouns: dict[str, str]


class Segmentation(NamedTuple):
    """A text cut into words, and the log-probability of those words by their counts."""

    words: list[str]
    log_probability: float


@cache
def dictionary() -> Dictionary:
    """Read the dictionary from its file, in a fraction of the time that jieba takes to start."""
    jieba = find_spec("jieba")
    assert jieba is not None and jieba.origin is not None
    path = Path(jieba.origin).with_name("dict.txt")
    found = Dictionary({}, {}, {})
    with path.open(encoding="utf-8") as lines:
        for word, count, tag in map(str.split, lines):
            is_name = tag.startswith(("nr", "ns"))
            if not is_name or len(word) < 3 or int(count) >= _LEAST_COUNT_OF_A_NAME:
                found.counts[word] = int(count)
            if is_name:
                found.tags_of_names[word] = sys.intern(tag)
            elif tag[0] != "n":
                found.tags_of_non_nouns[word] = sys.intern(tag)
    return found


def segment(text: str) -> Segmentation:
    """The likeliest way to cut a short Simplified text into words and single characters."""
    counts = dictionary().counts
    best = [(0.0, 0)]  # For each prefix: its log-probability, and where its last word starts.
    for end in range(1, len(text) + 1):
        ways = [(best[-1][0] - math.log(WORDS_COUNTED), end - 1)]
        for start in range(max(0, end - LONGEST_WORD), end):
            if count := counts.get(text[start:end]):
                ways.append((best[start][0] + math.log(count / WORDS_COUNTED), start))
        best.append(max(ways))
    words, end = [], len(text)
    while end:
        start = best[end][1]
        words.append(text[start:end])
        end = start
    return Segmentation(words[::-1], best[-1][0])
