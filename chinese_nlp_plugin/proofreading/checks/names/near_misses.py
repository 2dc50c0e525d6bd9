"""Finding the places where a text is one like character away from a name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from chinese_nlp_plugin.text.characters import is_han
from chinese_nlp_plugin.text.shapes import look_alike
from chinese_nlp_plugin.text.sounds import Sound, closest, ranked_syllables

LONGEST = 16  # No near miss is looked for of a longer name.

# How often a name is written with a like character in place of one of its own, roughly.
_SAME_SOUND, _FUZZY_SOUND, _SAME_SHAPE = 4e-3, 6e-4, 3e-4
_NUMERALS = "一二三四五六七八九十百千万"
_BLANK = "\0"


@lru_cache(maxsize=65536)
def chance_of_typo(meant: str, written: str) -> float:
    """The chance that one character is written for another: 0 unless they sound or look alike.

    A rare character stands far down an input method's list, so it is seldom a slip.
    """
    if meant in _NUMERALS and written in _NUMERALS:  # 木卫二 and 木卫三 are two moons.
        return 0.0
    sounds = ranked_syllables().get(meant, {})
    chances = [0.0]
    for syllable, rank in ranked_syllables().get(written, {}).items():
        if syllable in sounds:
            chances.append(_SAME_SOUND / rank)
        elif closest([syllable], sounds) == Sound.FUZZY:
            chances.append(_FUZZY_SOUND / rank)
        elif look_alike(meant, written):
            chances.append(_SAME_SHAPE / rank)
    return max(chances)


@dataclass(frozen=True)
class NearMiss:
    """``name`` would stand at ``start`` of the text, but for the character at ``wrong``."""

    name: str
    start: int
    wrong: int

    @property
    def end(self) -> int:
        return self.start + len(self.name)

    @property
    def meant(self) -> str:
        """The name's own character for the wrong place."""
        return self.name[self.wrong - self.start]


def without(word: str, index: int) -> str:
    """The word with a blank in place of one character."""
    return word[:index] + _BLANK + word[index + 1 :]


class NameIndex:
    """Finds near misses in a time that does not grow with the number of names."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = frozenset(name for name in names if 2 <= len(name) <= LONGEST)
        # For a name with one character blanked, the characters that fill the blank.
        self._fillers: dict[str, str] = {}
        self._lengths_by_first: dict[str, set[int]] = defaultdict(set)
        self._lengths_by_second: dict[str, set[int]] = defaultdict(set)
        for name in sorted(self.names):
            self._lengths_by_first[name[0]].add(len(name))
            self._lengths_by_second[name[1]].add(len(name))
            for index, character in enumerate(name):
                if is_han(character):
                    key = without(name, index)
                    self._fillers[key] = self._fillers.get(key, "") + character

    def _places(self, text: str, start: int) -> Iterator[tuple[int, int]]:
        """Each length of name that may start here, with each index at which it may be wrong."""
        for length in self._lengths_by_second.get(text[start + 1], ()):
            yield length, 0
        for length in self._lengths_by_first.get(text[start], ()):
            for index in range(1, length):
                yield length, index

    def near_misses(self, text: str) -> Iterator[NearMiss]:
        """Every near miss in the text. One of the names is never a near miss of another."""
        for start in range(len(text) - 1 if self.names else 0):
            for length, index in self._places(text, start):
                written = text[start : start + length]
                if len(written) < length or written in self.names:
                    continue
                for meant in self._fillers.get(without(written, index), ""):
                    if chance_of_typo(meant, written[index]):
                        name = written[:index] + meant + written[index + 1 :]
                        yield NearMiss(name, start, start + index)
