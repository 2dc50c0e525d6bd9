"""Missing, surplus, doubled and swapped characters, like those that typists leave."""

from __future__ import annotations

import random
from collections import Counter, defaultdict

from chinese_nlp_plugin.corpora.synthesis.lexicon import lexicon, pick
from chinese_nlp_plugin.text.annotations import Pair
from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.sounds import Sound

# The kinds of slip, and the share of each.
KINDS = {"missing": 0.48, "doubled": 0.16, "surplus": 0.20, "swapped": 0.16}
_SMALL_WORDS = "的的的了了是在和有为与对到一不中上等也"  # Those that a rewording leaves behind.
_TRIES = 5


class SlipSynthesiser:
    """Changes the length or the order of one word at a time."""

    def __init__(self) -> None:
        self._lexicon = lexicon()
        self._following: dict[str, Counter[str]] = defaultdict(Counter)
        self._preceding: dict[str, Counter[str]] = defaultdict(Counter)
        for word, count in self._lexicon.frequency.items():
            if len(word) == 2:
                self._following[word[0]][word[1]] = self._preceding[word[1]][word[0]] = count

    def corrupt(self, pair: Pair, rate: float, rng: random.Random) -> Pair:
        """Add about ``rate`` slips for each Han character, none of them near another error."""
        if len(pair.text) != len(pair.corrected):
            return pair
        words = self._lexicon.han_words(pair.corrected)
        wanted = sum(rng.random() < rate for _, word in words for _ in word)
        spoiled = {at for at, right in enumerate(pair.corrected) if pair.text[at] != right}
        slips: list[tuple[int, int, str]] = []
        for _ in range(wanted):
            kind = pick(KINDS, rng)
            for start, word in rng.choices(words, k=_TRIES):
                end = start + len(word)
                typed = self._mistype(kind, word, rng)
                if typed is not None and spoiled.isdisjoint(range(start - 2, end + 2)):
                    slips.append((start, end, typed))
                    spoiled.update(range(start, end))
                    break
        text = pair.text
        for start, end, typed in sorted(slips, reverse=True):
            text = text[:start] + typed + text[end:]
        return Pair(text, pair.corrected) if HAN_RUN.search(text) else pair

    def _mistype(self, kind: str, word: str, rng: random.Random) -> str | None:
        """The word with a slip of this kind, or None if the result would mostly be good Chinese."""
        at = rng.randrange(len(word))
        if kind == "missing":
            if len(word) == 1:  # A sentence that loses a whole word is often still a sentence.
                return "" if rng.random() < 0.15 else None
            return word[:at] + word[at + 1 :]
        if kind == "doubled":
            typed = word * 2 if rng.random() < 0.7 else word[: at + 1] + word[at:]
        elif kind == "surplus":
            typed = self._with_stray_character(word, at, rng)
        else:
            typed = word[:at] + word[at : at + 2][::-1] + word[at + 2 :]
        return None if typed == word or typed in self._lexicon.frequency else typed

    def _with_stray_character(self, word: str, at: int, rng: random.Random) -> str:
        """Beside ``word[at]``, put a small word, a homophone, or the rest of another word."""
        character, draw = word[at], rng.random()
        after = rng.random() < 0.6
        if draw < 0.3:
            choices = Counter(_SMALL_WORDS)
        elif draw < 0.45:
            homophones = self._lexicon.sounding_like(character, Sound.SAME)
            choices = Counter({other: self._lexicon.frequency[other] for other in homophones})
        else:
            choices = (self._following if after else self._preceding)[character]
        if not choices:
            return word
        return word[: at + after] + pick(choices, rng) + word[at + after :]
