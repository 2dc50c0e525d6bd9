"""How likely a few characters are, read as dictionary words and as the names of strangers.

A near miss is reported only if the name and a slip explain it better than these do.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib import metadata

from chinese_nlp_plugin.proofreading.near_misses import table
from chinese_nlp_plugin.text.characters import is_han

WORDS_COUNTED = 6e7  # The sum of the counts in jieba's dictionary.

_LONGEST_WORD = 8
# The share of words that are a stranger's name, by its length.
_ONE_GIVEN, _TWO_GIVEN = 1e-3, 4e-3
_FOREIGN = {2: 3e-4, 3: 5e-4, 4: 4e-4, 5: 2e-4, 6: 1e-4, 7: 4e-5, 8: 2e-5}
_RARE_IN_A_NAME = 2e-5  # The share of a character that no known given name has.


def dictionary_rows() -> Iterator[list[str]]:
    """Each word of jieba's dictionary, with its count and tag. jieba itself is slow to import."""
    path = metadata.distribution("jieba").locate_file("jieba/dict.txt")
    return map(str.split, path.read_text(encoding="utf-8").splitlines())


@cache
def word_counts() -> dict[str, int]:
    """The count of each word in jieba's dictionary."""
    return {word: int(count) for word, count, _ in dictionary_rows()}


@cache
def shares() -> dict[str, dict[str, float]]:
    """For the roles ``surname``, ``given`` and ``foreign``, the share that each part has in it."""
    found: dict[str, dict[str, float]] = defaultdict(dict)
    for role, per_million, *parts in table("name_parts.txt"):
        found[role].update(dict.fromkeys(parts, int(per_million) / 1e6))
    return dict(found)


def as_chinese_name(word: str) -> float:
    """The chance that a word of a text is a stranger's surname and given name, spelt like this."""
    surnames, given_shares = shares()["surname"], shares()["given"]
    surname = word[:2] if word[:2] in surnames else word[:1]
    given = word[len(surname) :]
    if surname not in surnames or not 1 <= len(given) <= 2 or not all(map(is_han, given)):
        return 0.0
    chance = surnames[surname] * (_ONE_GIVEN if len(given) == 1 else _TWO_GIVEN)
    for character in given:
        chance *= given_shares.get(character, _RARE_IN_A_NAME)
    return chance


def as_foreign_name(word: str) -> float:
    """The chance that a word of a text is a foreign name, transcribed like this."""
    chance = _FOREIGN.get(len(word), 0.0)
    for character in word:
        chance *= shares()["foreign"].get(character, 0.0)
    return chance


def as_words(text: str, with_strangers: bool = True) -> float:
    """The chance of the likeliest way to cut a short text into words and, perhaps, names."""
    counts = word_counts()
    best = [1.0]  # For each prefix of the text.
    for end in range(1, len(text) + 1):
        chances = [best[end - 1] / WORDS_COUNTED]  # Any one character may stand alone.
        for start in range(max(0, end - _LONGEST_WORD), end):
            word = text[start:end]
            chance = counts.get(word, 0) / WORDS_COUNTED
            if with_strangers:
                chance += as_chinese_name(word) + as_foreign_name(word)
            chances.append(best[start] * chance)
        best.append(max(chances))
    return best[-1]
