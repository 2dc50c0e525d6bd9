"""Missing, surplus and swapped characters, like those that typing and rewording leave."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from chinese_nlp_plugin.corpora.synthesis.bigrams import Bigrams
from chinese_nlp_plugin.corpora.synthesis.lexicon import lexicon, pick
from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.differences import Pair, differences
from chinese_nlp_plugin.text.sounds import Sound

# The kinds of slip, and the share of each. Each is made by the method of its name.
KINDS = {
    "missing_character": 0.25,
    "missing_small_word": 0.07,
    "doubled": 0.12,
    "stray_character": 0.12,
    "stray_small_word": 0.13,
    "leftover": 0.10,
    "echo": 0.05,
    "replayed": 0.10,
    "swapped": 0.06,
}
_SMALL_WORDS = Counter("的" * 8 + "是是是在在了了和有为与对到一不中上等也")
_ECHO_REACH = 4  # In words.
_COMMON_WORDS = 400  # Only for common words does an unseen bigram mean that it is wrong.
_TRIES = 16


class Slot(NamedTuple):
    """``words[at]``, a word of Han characters in a segmented sentence."""

    words: Sequence[str]
    at: int

    @property
    def word(self) -> str:
        return self.words[self.at]

    @property
    def before(self) -> str:
        return self.words[self.at - 1] if self.at else "。"

    @property
    def after(self) -> str:
        return self.words[self.at + 1] if self.at + 1 < len(self.words) else "。"


class SlipSynthesiser:
    """Mistypes one word at a time.

    It replays the slips of the ``real`` pairs. From the ``clean`` sentences it learns what another
    wording would say, and which slips would give good Chinese and so teach false alarms.
    """

    def __init__(self, real: Iterable[Pair] = (), clean: Iterable[str] = ()) -> None:
        self._lexicon = lexicon()
        self._bigrams = Bigrams(map(self._lexicon.words, clean))
        commonest = self._bigrams.counts.most_common(_COMMON_WORDS)
        self._common = {word for word, _ in commonest if HAN_RUN.fullmatch(word)}
        self._seen: dict[str, Counter[str]] = defaultdict(Counter)
        for pair in dict.fromkeys(real):
            self._learn_slip(pair)

    def _learn_slip(self, pair: Pair) -> None:
        """Note how a word was typed, if the pair's one error is a slip in it or just after it."""
        errors = differences(pair.text, pair.corrected)
        if len(errors) != 1 or errors[0].kind in ("spelling", "other"):
            return
        (slip,) = errors
        for start, word in self._lexicon.han_words(pair.corrected):
            at = slip.start - start
            if (at >= 0 if slip.right else at > 0) and at + len(slip.right) <= len(word):
                typed = word[:at] + slip.wrong + word[at + len(slip.right) :]
                if HAN_RUN.fullmatch(typed) and (len(slip.wrong) < 2 or slip.wrong in word * 2):
                    self._seen[word][typed] += 1

    def corrupt(self, pair: Pair, rate: float, rng: random.Random) -> Pair:
        """Add about ``rate`` slips for each Han character, none of them near another error."""
        if len(pair.text) != len(pair.corrected):
            return pair
        words = self._lexicon.words(pair.corrected)
        starts = [0, *accumulate(map(len, words))]
        slots = [Slot(words, at) for at, word in enumerate(words) if HAN_RUN.fullmatch(word)]
        wanted = sum(rng.random() < rate for slot in slots for _ in slot.word)
        spoiled = {at for at, right in enumerate(pair.corrected) if pair.text[at] != right}
        slips: list[tuple[int, int, str]] = []
        for _ in range(wanted):
            mistype = getattr(self, f"_{pick(KINDS, rng)}")
            for slot in rng.choices(slots, k=_TRIES):
                start, end = starts[slot.at], starts[slot.at + 1]
                if not spoiled.isdisjoint(range(start - 2, end + 2)):
                    continue
                if self._is_an_error(slot, typed := mistype(slot, rng)):
                    slips.append((start, end, typed))
                    spoiled.update(range(start, end))
                    break
        text = pair.text
        for start, end, typed in sorted(slips, reverse=True):
            text = text[:start] + typed + text[end:]
        return Pair(text, pair.corrected) if HAN_RUN.search(text) else pair

    def _is_an_error(self, slot: Slot, typed: str) -> bool:
        """Return False if what was typed is another word, or occurs so in the clean text."""
        if typed == slot.word or (len(typed) > 1 and typed in self._lexicon.frequency):
            return False
        return not self._bigrams.attest(slot.before, *self._lexicon.words(typed), slot.after)

    # Each kind gives what is typed for the word, or the word itself where the kind does not fit.

    def _missing_character(self, slot: Slot, rng: random.Random) -> str:
        """Drop a character: 应该 as 应. Never a whole word, which often leaves a good sentence."""
        at = rng.randrange(len(slot.word))
        return slot.word[:at] + slot.word[at + 1 :] if len(slot.word) > 1 else slot.word

    def _missing_small_word(self, slot: Slot, rng: random.Random) -> str:
        """Drop a function word: 非常强大的工具 as 非常强大工具."""
        return "" if slot.word in _SMALL_WORDS else slot.word

    def _doubled(self, slot: Slot, rng: random.Random) -> str:
        """Double the word or one of its characters: 可以 as 可以可以, or as 可可以."""
        word, at = slot.word, rng.randrange(len(slot.word))
        return word * 2 if rng.random() < 0.7 else word[: at + 1] + word[at:]

    def _stray_character(self, slot: Slot, rng: random.Random) -> str:
        """Add a character's homophone, or the rest of another word: 程序 as 程序列."""
        word, at, after = slot.word, rng.randrange(len(slot.word)), rng.random() < 0.6
        frequency = self._lexicon.frequency
        if rng.random() < 0.25:
            homophones = self._lexicon.sounding_like(word[at], Sound.SAME)
            choices = {other: frequency[other] for other in homophones}
        else:
            others = self._lexicon.two_character_words(word[at], 0 if after else 1)
            choices = {other[after]: frequency[other] for other in others}
        return word[: at + after] + pick(choices, rng) + word[at + after :] if choices else word

    def _stray_small_word(self, slot: Slot, rng: random.Random) -> str:
        """Add a function word, by preference one that fits here: 软件一定是 as 软件的一定是."""
        following = self._bigrams.following[slot.word]
        choices = {word: n * (0.2 + following[word] ** 0.5) for word, n in _SMALL_WORDS.items()}
        return slot.word + pick(choices, rng)

    def _leftover(self, slot: Slot, rng: random.Random) -> str:
        """Add another word that would have fitted here: 会提高 as 可以会提高."""
        if slot.word not in self._common:
            return slot.word
        fitting = self._bigrams.between(slot.before, slot.after).items()
        choices = {word: weight for word, weight in fitting if word in self._common}
        both = rng.sample([slot.word, pick(choices, rng)], 2) if choices else [slot.word]
        return slot.word if self._bigrams.attest(*both) else "".join(both)

    def _echo(self, slot: Slot, rng: random.Random) -> str:
        """Repeat an earlier word where it also fits: 可以让程序拥有 as 可以让程序可以拥有."""
        earlier = slot.words[max(0, slot.at - _ECHO_REACH) : max(0, slot.at - 1)]
        fitting = [w for w in earlier if w in self._common and self._bigrams.attest(w, slot.word)]
        return rng.choice(fitting) + slot.word if fitting else slot.word

    def _replayed(self, slot: Slot, rng: random.Random) -> str:
        """Type the word as it was mistyped in a real pair."""
        return pick(self._seen[slot.word], rng) if slot.word in self._seen else slot.word

    def _swapped(self, slot: Slot, rng: random.Random) -> str:
        """Swap two characters: 可以 as 以可."""
        word, at = slot.word, rng.randrange(len(slot.word))
        return word[:at] + word[at : at + 2][::-1] + word[at + 2 :]
