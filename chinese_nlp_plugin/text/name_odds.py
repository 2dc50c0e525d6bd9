"""How likely a few characters are, read as dictionary words and as names that no list has.

A near miss is reported only if the name and a typo explain it better than these do.
"""

from __future__ import annotations

from collections import defaultdict
from functools import cache

from chinese_nlp_plugin.text.characters import is_han
from chinese_nlp_plugin.text.data_files import read_table
from chinese_nlp_plugin.text.lexicon import LONGEST_WORD, WORDS_COUNTED, dictionary

USUAL_IN_FOREIGN_NAMES = 4e-4  # The least share of a character that is typical of them.

_RARE_WORD = 1000  # A character that stands alone less often than this is rare.
# The share of words that are an unlisted name, by its kind and length.
_ONE_GIVEN, _TWO_GIVEN, _COINED = 2e-3, 6e-3, 2e-3
_FOREIGN = {2: 3e-4, 3: 5e-4, 4: 4e-4, 5: 2e-4, 6: 1e-4, 7: 4e-5, 8: 2e-5}
_RARE_IN_A_NAME = 2e-5  # The share of a character that no known given name has.


@cache
def shares() -> dict[str, dict[str, float]]:
    """Return the share of each ``surname``, and of each ``given`` or ``foreign`` character."""
    found: dict[str, dict[str, float]] = defaultdict(dict)
    for role, per_million, *parts in read_table(__package__, "name_parts.txt"):
        found[role].update(dict.fromkeys(parts, int(per_million) / 1e6))
    return dict(found)


def _as_chinese_name(word: str) -> float:
    """Return the chance that a word is an unlisted surname and given name, spelt like this."""
    surnames, given_shares = shares()["surname"], shares()["given"]
    surname = word[:2] if word[:2] in surnames else word[:1]
    given = word[len(surname) :]
    if surname not in surnames or not 1 <= len(given) <= 2 or not all(map(is_han, given)):
        return 0.0
    chance = surnames[surname] * (_ONE_GIVEN if len(given) == 1 else _TWO_GIVEN)
    for character in given:
        chance *= given_shares.get(character, _RARE_IN_A_NAME)
    return chance


def _as_foreign_name(word: str) -> float:
    """Return the chance that a word of a text is a foreign name, transcribed like this."""
    chance = _FOREIGN.get(len(word), 0.0)
    for character in word:
        chance *= shares()["foreign"].get(character, 0.0)
    return chance


def _as_coined_name(word: str) -> float:
    """Return the chance that a word names a firm, a village, or a person by given name alone."""
    if len(word) != 2:
        return 0.0
    given_shares = shares()["given"]
    return _COINED * given_shares.get(word[0], 0.0) * given_shares.get(word[1], 0.0)


def _as_name(word: str) -> float:
    return _as_chinese_name(word) + _as_foreign_name(word) + _as_coined_name(word)


def as_words(text: str) -> float:
    """Return the chance of the likeliest way to cut a short text into words and unlisted names."""
    counts = dictionary().counts
    best = [1.0]  # For each prefix of the text.
    for end in range(1, len(text) + 1):
        chances = [best[end - 1] / WORDS_COUNTED]  # Any one character may stand alone.
        for start in range(max(0, end - LONGEST_WORD), end):
            word = text[start:end]
            chance = counts.get(word, 0) / WORDS_COUNTED + _as_name(word)
            chances.append(best[start] * chance)
        best.append(max(chances))
    return best[-1]


def looks_like_a_name(word: str) -> bool:
    """Whether two or more characters are neither an ordinary word nor plainly made of parts."""
    if word in dictionary().counts and word not in dictionary().tags_of_names:
        return False
    if len(word) >= 4 and _as_foreign_name(word) and looks_foreign(word):
        return True
    in_parts = max(as_words(word[:cut]) * as_words(word[cut:]) for cut in range(1, len(word)))
    return _as_name(word) > in_parts / 10


def looks_foreign(name: str) -> bool:
    """Whether a name is mostly a transcription of foreign sounds, as 马里亚纳群岛 is."""
    sounds = shares()["foreign"]
    typical = sum(sounds.get(character, 0.0) >= USUAL_IN_FOREIGN_NAMES for character in name)
    is_plainly_chinese = _as_chinese_name(name) > 1000 * _as_foreign_name(name)
    return typical > len(name) / 2 and not is_plainly_chinese


def may_transcribe(character: str) -> bool:
    """Whether a character is known in foreign names, or is too rare to be typed by mistake."""
    return character in shares()["foreign"] or dictionary().counts.get(character, 0) < _RARE_WORD
