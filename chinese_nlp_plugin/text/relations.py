"""How each character of a vocabulary relates to each other, in sound and in shape."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from chinese_nlp_plugin.text import shapes
from chinese_nlp_plugin.text.characters import in_gb2312, is_han

# A relation is 3 · sound + shape, or one of the last two.
UNRELATED, NEAR, FUZZY, SAME_BY_RARE_READING, SAME, SAME_TONE = range(6)
ALIKE, VERY_ALIKE = 1, 2
ITSELF, RARE, COUNT = 18, 19, 20

_READINGS = 3
_SYLLABLES = 448  # Mandarin has fewer. Syllable 0 is no syllable.


@dataclass(frozen=True)
class Traits:
    """The compact facts from which the table of relations follows."""

    syllables: NDArray[np.int16]  # (characters, readings), the commonest reading first
    tones: NDArray[np.int16]  # (characters,), of the commonest reading
    syllable_relations: NDArray[np.uint8]  # (syllables, syllables)
    look_alikes: NDArray[np.int32]  # (characters, look-alikes), the closest first; -1 for none
    rare: NDArray[np.bool_]  # (characters,): Han, but outside GB2312

    @classmethod
    def blank(cls, size: int) -> Traits:
        """Traits of ``size`` characters that have nothing in common."""
        return cls(
            np.zeros((size, _READINGS), np.int16),
            np.zeros(size, np.int16),
            np.zeros((_SYLLABLES, _SYLLABLES), np.uint8),
            np.full((size, shapes.LOOK_ALIKES), -1, np.int32),
            np.zeros(size, np.bool_),
        )

    @classmethod
    def of(cls, symbols: Sequence[str]) -> Traits:
        """Look the symbols up."""
        from chinese_nlp_plugin.text import sounds  # pypinyin is slow to load; only this needs it.

        traits = cls.blank(len(symbols))
        ids = {symbol: index for index, symbol in enumerate(symbols) if is_han(symbol)}
        numbers: dict[str, int] = {}
        for character, index in ids.items():
            for rank, syllable in enumerate(sounds.readings(character)[:_READINGS]):
                traits.syllables[index, rank] = numbers.setdefault(syllable, len(numbers) + 1)
            if toned := sounds.toned_readings(character):
                traits.tones[index] = int(toned[0][-1]) if toned[0][-1].isdigit() else 5
            for rank, other in enumerate(shapes.look_alikes(character)):
                traits.look_alikes[index, rank] = ids.get(other, -1)
            traits.rare[index] = not in_gb2312(character)
        for a, row in numbers.items():
            for b, column in numbers.items():
                traits.syllable_relations[row, column] = sounds.compare(a, b)
        return traits

    def table(self) -> NDArray[np.uint8]:
        """(source character, candidate) -> relation"""
        first = self.syllables[:, 0]
        # Any reading may give the same syllable, but only the commonest gives a fuzzy or near one.
        to_syllable = self.syllable_relations[first]
        for rank in range(1, _READINGS):
            to_syllable[np.arange(len(first)), self.syllables[:, rank]] = SAME_BY_RARE_READING
        to_syllable[:, 0] = UNRELATED
        table = np.ascontiguousarray(to_syllable.T[first].T)
        for syllable in np.unique(first[first > 0]):
            (same,) = np.nonzero(first == syllable)
            (readers,) = np.nonzero((self.syllables == syllable).any(axis=1))
            table[np.ix_(readers, readers)] = np.maximum(
                table[np.ix_(readers, readers)], SAME_BY_RARE_READING
            )
            same_tone = self.tones[same, None] == self.tones[same]
            table[np.ix_(same, same)] = np.where(same_tone, SAME_TONE, SAME)
        table *= 3

        rows, ranks = np.nonzero(self.look_alikes >= 0)
        columns = self.look_alikes[rows, ranks]
        for shape, chosen in ((ALIKE, ranks >= 4), (VERY_ALIKE, ranks < 4)):
            for pair in ((rows[chosen], columns[chosen]), (columns[chosen], rows[chosen])):
                table[pair] = table[pair] // 3 * 3 + shape
        table[:, self.rare] = RARE
        np.fill_diagonal(table, ITSELF)
        return table
