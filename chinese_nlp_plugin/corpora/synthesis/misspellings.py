"""Spelling errors like those that people make with a pinyin input method."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from chinese_nlp_plugin.corpora.synthesis.lexicon import lexicon
from chinese_nlp_plugin.text.annotations import Pair
from chinese_nlp_plugin.text.characters import HAN_RUN, in_gb2312
from chinese_nlp_plugin.text.shapes import look_alikes
from chinese_nlp_plugin.text.sounds import Sound, toned_readings

Choices = Mapping[str, float]  # What may be typed instead, with its weight.
Site = tuple[int, str]  # An offset, and the word or character that stands there.

# The kinds of error, and the share of each.
KINDS = {
    "seen word": 0.14,
    "seen character": 0.24,
    "homophone word": 0.22,
    "fuzzy word": 0.03,
    "near word": 0.02,
    "homophone character": 0.24,
    "fuzzy character": 0.04,
    "near character": 0.04,
    "look-alike character": 0.03,
}
_SOUNDS = {"homophone": Sound.SAME, "fuzzy": Sound.FUZZY, "near": Sound.NEAR}
# Exchanging these mostly gives another good sentence, and would teach false alarms.
_INTERCHANGEABLE = frozenset("他她它")


def _pick(choices: Choices, rng: random.Random) -> str:
    return rng.choices(list(choices), list(choices.values()))[0]


def _resemblance(wrong: str, right: str) -> float:
    """Real errors mostly keep a character of the word, its tones, or a part of a glyph."""
    changed = [(a, b) for a, b in zip(wrong, right, strict=True) if a != b]
    same_tones = all(toned_readings(a)[:1] == toned_readings(b)[:1] for a, b in changed)
    same_looks = all(a in look_alikes(b) for a, b in changed)
    return (4 if len(changed) < len(right) else 1) * (1 + 2 * same_tones) * (1 + 3 * same_looks)


class ErrorSynthesiser:
    """Corrupts text. The "seen" kinds repeat, in new contexts, the confusions of real pairs."""

    def __init__(self, real: Iterable[Pair] = ()) -> None:
        self._lexicon = lexicon()
        self._seen: dict[str, Counter[str]] = defaultdict(Counter)
        self._occurrences: Counter[str] = Counter()
        for pair in dict.fromkeys(real):
            for start, right in (*self._words(pair.corrected), *enumerate(pair.corrected)):
                wrong = pair.text[start : start + len(right)]
                self._occurrences[right] += 1
                if wrong != right and HAN_RUN.fullmatch(wrong + right):
                    self._seen[right][wrong] += 1
        self._choices = cache(self._find_choices)

    def _words(self, text: str) -> Iterator[Site]:
        """The Han words of two characters or more."""
        start = 0
        for word in self._lexicon.words(text):
            if len(word) > 1 and HAN_RUN.fullmatch(word):
                yield start, word
            start += len(word)

    def _find_choices(self, manner: str, right: str) -> tuple[Choices, float]:
        """What may replace ``right``, and how prone ``right`` is to this kind of error."""
        frequency = self._lexicon.frequency
        choices: dict[str, float]
        if manner == "seen":
            choices = {w: n for w, n in self._seen.get(right, {}).items() if all(map(in_gb2312, w))}
        elif manner == "look-alike":
            ranked = enumerate(look_alikes(right)[:6], 1)
            choices = {wrong: (1 + frequency[wrong]) ** 0.3 / rank for rank, wrong in ranked}
        else:
            choices = {
                wrong: frequency[wrong] ** 0.7 * _resemblance(wrong, right)
                for wrong in self._lexicon.sounding_like(right, _SOUNDS[manner])
            }
        choices = {w: n for w, n in choices.items() if not set(w) ^ set(right) <= _INTERCHANGEABLE}
        total = sum(choices.values())
        if manner == "seen":
            return choices, total / (self._occurrences[right] + 20)
        return choices, total / (total + (1 + frequency[right]) ** 0.7)

    def _error(self, words: list[Site], characters: list[Site], rng: random.Random) -> Site | None:
        manner, unit = _pick(KINDS, rng).split()
        sites = words if unit == "word" else characters
        proneness = [self._choices(manner, right)[1] for _, right in sites]
        # Where no site is prone, another kind gets a turn, lest one poor choice recur.
        if rng.random() >= sum(proneness) * (10 if manner == "seen" else 2):
            return None
        start, right = rng.choices(sites, proneness)[0]
        return start, _pick(self._choices(manner, right)[0], rng)

    def corrupt(self, pair: Pair, rate: float, rng: random.Random) -> Pair:
        """Add about ``rate`` errors for each Han character, none of them beside another."""
        characters = [site for site in enumerate(pair.corrected) if HAN_RUN.match(site[1])]
        wanted = sum(rng.random() < rate for _ in characters)
        words = list(self._words(pair.corrected)) if wanted else []
        text = pair.text
        for _ in range(6 * wanted):
            if wanted and (error := self._error(words, characters, rng)):
                start, wrong = error
                around = slice(max(0, start - 1), start + len(wrong) + 1)
                if text[around] == pair.corrected[around]:
                    text, wanted = text[:start] + wrong + text[start + len(wrong) :], wanted - 1
        return Pair(text, pair.corrected)
