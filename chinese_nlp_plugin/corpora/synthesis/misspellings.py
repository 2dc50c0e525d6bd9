"""Wrong characters like those that people type, scan or leave when they convert a script."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from chinese_nlp_plugin.corpora.synthesis.lexicon import Site, lexicon, pick, spell
from chinese_nlp_plugin.text.characters import FOLDING, HAN_RUN
from chinese_nlp_plugin.text.differences import Pair, respelled
from chinese_nlp_plugin.text.shapes import look_alikes
from chinese_nlp_plugin.text.sounds import Sound, toned_readings
from chinese_nlp_plugin.text.sums import MISWRITTEN_NUMERALS, numerals_in_sums

Choices = Mapping[str, float]  # What may be typed instead, with its weight.

# The kinds of error, as a manner and the unit that it changes, and the share of each.
KINDS = {
    "seen word": 0.16,
    "seen character": 0.18,
    "homophone word": 0.24,
    "completed word": 0.06,
    "fuzzy word": 0.03,
    "near word": 0.02,
    "homophone character": 0.12,
    "fuzzy character": 0.03,
    "near character": 0.02,
    "look-alike character": 0.06,
    "homophone idiom": 0.03,
    "look-alike idiom": 0.01,
    "habit particle": 0.02,
    "leftover character": 0.01,
    "miswritten numeral": 0.01,
}
_SOUNDS = {"homophone": Sound.SAME, "fuzzy": Sound.FUZZY, "near": Sound.NEAR}
# For these manners, what is written in place of each character.
_TABLES = {
    "habit": {"的": "地得", "地": "的的得", "得": "的的地"},
    "leftover": dict(zip("着于后干么伙借征余", "著於後乾麽夥藉徵馀", strict=True)),
    "miswritten": MISWRITTEN_NUMERALS,
}
# Exchanging these mostly gives another good sentence, and would teach false alarms.
_INTERCHANGEABLE = frozenset("他她它")
_TRIES = 6  # For each error wanted.


def _resemblance(wrong: str, right: str) -> float:
    """Weigh an error higher if it keeps a character, the tones or the look of the right word."""
    changed = [(a, b) for a, b in zip(wrong, right, strict=True) if a != b]
    same_tones = all(toned_readings(a)[:1] == toned_readings(b)[:1] for a, b in changed)
    same_looks = all(a in look_alikes(b) for a, b in changed)
    return (4 if len(changed) < len(right) else 1) * (1 + 2 * same_tones) * (1 + 3 * same_looks)


def _offered(wrong: str, right: str) -> float:
    """Weigh a wrong completion higher if its last syllable begins with the same key."""
    return 8 if spell(wrong)[-1][0] == spell(right)[-1][0] else 1


def _is_an_error(wrong: str, right: str) -> bool:
    """Return False for a swap, for a pronoun of another gender, and for a variant form."""
    differing = set(wrong) ^ set(right)
    return not differing <= _INTERCHANGEABLE and wrong.translate(FOLDING) != right


class ErrorSynthesiser:
    """Corrupts text. The "seen" kinds repeat, in new contexts, the confusions of real pairs."""

    def __init__(self, real: Iterable[Pair] = ()) -> None:
        self._lexicon = lexicon()
        self._seen: dict[str, Counter[str]] = defaultdict(Counter)
        self._occurrences: Counter[str] = Counter()
        for pair in dict.fromkeys(real):
            self._learn_confusions(pair.text, respelled(pair.text, pair.corrected))
        self._choices = cache(self._find_choices)

    def _learn_confusions(self, text: str, corrected: str) -> None:
        sites = self._sites(corrected)
        for start, right in (*sites["word"], *sites["character"]):
            wrong = text[start : start + len(right)]
            self._occurrences[right] += 1
            if wrong != right and HAN_RUN.fullmatch(wrong):
                self._seen[right][wrong] += 1

    def _sites(self, text: str) -> dict[str, list[Site]]:
        """Return, for each unit of ``KINDS``, the places in the text where an error can be made."""
        words = self._lexicon.han_words(text)
        idioms = [(start, word) for start, word in words if len(word) == 4]
        return {
            "word": [(start, word) for start, word in words if len(word) > 1],
            "character": [site for start, word in words for site in enumerate(word, start)],
            "idiom": [site for start, word in idioms for site in enumerate(word, start)],
            "particle": [(start, word) for start, word in words if word in _TABLES["habit"]],
            "numeral": [(at, text[at]) for at in numerals_in_sums(text)],
        }

    def _find_choices(self, manner: str, right: str) -> tuple[Choices, float]:
        """Return the replacements for ``right``, and how prone it is to errors of this manner."""
        frequency = self._lexicon.frequency
        if manner in _TABLES:
            listed = Counter(_TABLES[manner].get(right, ""))
            return listed, (0.1 if right == "的" else 0.5) if listed else 0.0
        choices: Choices
        if manner == "seen":  # The root keeps a few common confusions from crowding out the rest.
            choices = {wrong: times**0.7 for wrong, times in self._seen.get(right, {}).items()}
        elif manner == "look-alike":
            ranked = enumerate(look_alikes(right)[:8], 1)
            choices = {wrong: (1 + frequency[wrong]) ** 0.3 / rank for rank, wrong in ranked}
        elif manner == "completed":
            others = self._lexicon.two_character_words(right[0], 0) if len(right) == 2 else []
            choices = {wrong: frequency[wrong] ** 0.5 * _offered(wrong, right) for wrong in others}
        else:
            choices = {
                wrong: frequency[wrong] ** 0.7 * _resemblance(wrong, right)
                for wrong in self._lexicon.sounding_like(right, _SOUNDS[manner])
            }
        choices = {wrong: weight for wrong, weight in choices.items() if _is_an_error(wrong, right)}
        total = sum(choices.values())
        if manner == "seen":
            return choices, 5 * total / (self._occurrences[right] + 20)
        rivalry = 0.3 if manner == "look-alike" else 0.7
        return choices, total / (total + (1 + frequency[right]) ** rivalry)

    def _error(self, sites: Mapping[str, list[Site]], rng: random.Random) -> Site | None:
        """Draw a kind of error, its place and its wrong text. Return None if it fits nowhere."""
        manner, unit = pick(KINDS, rng).split()
        proneness = [self._choices(manner, right)[1] for _, right in sites[unit]]
        # Where no site is prone, another kind gets a turn, lest one poor choice recur.
        if rng.random() >= 2 * sum(proneness):
            return None
        start, right = rng.choices(sites[unit], proneness)[0]
        return start, pick(self._choices(manner, right)[0], rng)

    def corrupt(self, pair: Pair, rate: float, rng: random.Random) -> Pair:
        """Add about ``rate`` errors for each Han character, none of them beside another.

        A pair whose correction changes the length is left as it is.
        """
        han_characters = "".join(HAN_RUN.findall(pair.corrected))
        wanted = sum(rng.random() < rate for _ in han_characters)
        if not wanted or len(pair.text) != len(pair.corrected):
            return pair
        sites, text = self._sites(pair.corrected), pair.text
        for _ in range(_TRIES * wanted):
            if wanted and (error := self._error(sites, rng)):
                start, wrong = error
                around = slice(max(0, start - 1), start + len(wrong) + 1)
                if text[around] == pair.corrected[around]:
                    text = text[:start] + wrong + text[start + len(wrong) :]
                    wanted -= 1
        return Pair(text, pair.corrected)
