"""Words and characters by their pinyin, with frequencies: what an input method chooses from."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache

from pypinyin import lazy_pinyin
from pypinyin.constants import PHRASES_DICT

from chinese_nlp_plugin.text import sounds
from chinese_nlp_plugin.text.characters import HAN_RUN, in_gb2312
from chinese_nlp_plugin.text.lexicon import new_tokenizer
from chinese_nlp_plugin.text.sounds import Sound

Syllables = tuple[str, ...]
Site = tuple[int, str]  # An offset, and the word or character that stands there.

_MIN_FREQUENCY = 8  # Below this, jieba's dictionary is mostly fragments and names.


def pick(choices: Mapping[str, float], rng: random.Random) -> str:
    """Draw one of the keys, by its weight."""
    return rng.choices(list(choices), list(choices.values()))[0]


@cache
def _in_pinyin(phrase: str) -> Syllables:
    return tuple(lazy_pinyin([phrase]))


@cache
def spell(word: str) -> Syllables:
    """Return the pinyin syllables of a word of Han characters."""
    if len(word) == 1:
        return sounds.readings(word)[:1]
    if word in PHRASES_DICT:
        return _in_pinyin(word)
    # pypinyin would read it character by character too, but slowly, since it remembers none.
    return tuple(syllable for character in word for syllable in _in_pinyin(character))


class PinyinIndex:
    """jieba's dictionary, indexed by sound."""

    def __init__(self) -> None:
        self._segmenter = new_tokenizer()
        # Of each word, and of each character in all words.
        self.frequency: Counter[str] = Counter()
        for word, count in self._segmenter.FREQ.items():
            if count >= _MIN_FREQUENCY and HAN_RUN.fullmatch(word) and all(map(in_gb2312, word)):
                for part in {word, *word} if len(word) <= 4 else word:
                    self.frequency[part] += count
        self._by_sound: dict[Syllables, list[str]] = defaultdict(list)
        self._by_character: dict[Site, list[str]] = defaultdict(list)
        for word in sorted(self.frequency):
            self._by_sound[spell(word)].append(word)
            for site in enumerate(word) if len(word) == 2 else ():
                self._by_character[site].append(word)
        self._syllables = [key[0] for key in self._by_sound if len(key) == 1]
        self._alike = cache(self._find_alike)

    def words(self, text: str) -> list[str]:
        """Segment the text into dictionary words and single characters."""
        return list(self._segmenter.cut(text, HMM=False))

    def han_words(self, text: str) -> list[Site]:
        """Return the text's words of Han characters, each with its offset."""
        tokens = self._segmenter.tokenize(text, HMM=False)
        return [(start, word) for word, start, _ in tokens if HAN_RUN.fullmatch(word)]

    def two_character_words(self, character: str, offset: int) -> list[str]:
        """Return the words of two characters that have this character at this offset."""
        return self._by_character.get((offset, character), [])

    def _find_alike(self, syllable: str, likeness: Sound) -> list[str]:
        return [other for other in self._syllables if sounds.compare(syllable, other) == likeness]

    def sounding_like(self, word: str, likeness: Sound) -> Iterator[str]:
        """Yield other words with the same syllables, or with one fuzzy or near syllable."""
        typed = spell(word)
        keys = [typed]
        if likeness != Sound.SAME:
            keys = [
                (*typed[:index], other, *typed[index + 1 :])
                for index, syllable in enumerate(typed)
                for other in self._alike(syllable, likeness)
            ]
        for key in keys:
            yield from (w for w in self._by_sound.get(key, ()) if w != word and len(w) == len(word))


@cache
def lexicon() -> PinyinIndex:
    """Return the shared index. Building it takes seconds."""
    return PinyinIndex()
