"""How alike any two characters of a vocabulary are, in sound and in shape.

A relation is a small number, for which the corrector learns how likely such a mistake is.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from chinese_nlp_plugin.text import shapes, sounds
from chinese_nlp_plugin.text.characters import in_gb2312, is_han

# Grades of likeness in sound, and in shape. A relation is `sound * _SHAPES + shape`.
UNRELATED, NEAR, FUZZY, SAME_BY_RARE_READING, SAME, SAME_TONE = range(6)
ALIKE, VERY_ALIKE = 1, 2
_SHAPES = 3
# Two more relations: of a character to itself, and of any other to a rare character.
ITSELF, RARE = 18, 19
COUNT = 20

_VERY_ALIKE_RANKS = 4  # So many of a character's closest look-alikes are very alike.
_NEUTRAL_TONE = 5
_READINGS = 3
_SYLLABLES = 448  # Mandarin has fewer. Syllable 0 is no syllable.


@dataclass(frozen=True)
class Traits:
    """The sounds and look-alikes of a vocabulary, from which the larger table is computed."""

    syllables: NDArray[np.int16]  # (characters, readings), the commonest reading first
    tones: NDArray[np.int16]  # (characters,), of the commonest reading
    syllable_relations: NDArray[np.uint8]  # (syllables, syllables)
    look_alikes: NDArray[np.int32]  # (characters, look-alikes), the closest first; -1 for none
    rare: NDArray[np.bool_]  # (characters,): Han, but outside GB2312

    @classmethod
    def blank(cls, size: int) -> Traits:
        """Return traits for ``size`` characters that have nothing in common."""
        return cls(
            np.zeros((size, _READINGS), np.int16),
            np.zeros(size, np.int16),
            np.zeros((_SYLLABLES, _SYLLABLES), np.uint8),
            np.full((size, shapes.LOOK_ALIKES), -1, np.int32),
            np.zeros(size, np.bool_),
        )

    @classmethod
    def of(cls, symbols: Sequence[str]) -> Traits:
        """Look up the traits of a vocabulary. Symbols that are not Han characters have none."""
        traits = cls.blank(len(symbols))
        ids = {symbol: index for index, symbol in enumerate(symbols) if is_han(symbol)}
        syllable_ids: dict[str, int] = {}
        for character, index in ids.items():
            for rank, syllable in enumerate(sounds.readings(character)[:_READINGS]):
                syllable_ids.setdefault(syllable, len(syllable_ids) + 1)
                traits.syllables[index, rank] = syllable_ids[syllable]
            if toned := sounds.toned_readings(character):
                tone = toned[0][-1]  # The 3 of hao3.
                traits.tones[index] = int(tone) if tone.isdigit() else _NEUTRAL_TONE
            for rank, other in enumerate(shapes.look_alikes(character)):
                traits.look_alikes[index, rank] = ids.get(other, -1)
            traits.rare[index] = not in_gb2312(character)
        for a, row in syllable_ids.items():
            for b, column in syllable_ids.items():
                traits.syllable_relations[row, column] = sounds.compare(a, b)
        return traits

    def table(self) -> NDArray[np.uint8]:
        """Compute the relation of each written character (a row) to each candidate (a column)."""
        table = self._sound_grades()
        table *= _SHAPES
        self._add_shape_grades(table)
        table[:, self.rare] = RARE
        np.fill_diagonal(table, ITSELF)
        return table

    def _sound_grades(self) -> NDArray[np.uint8]:
        """Grade each pair of characters by sound. Only commonest readings can be near or fuzzy."""
        commonest = self.syllables[:, 0]
        grades = self.syllable_relations[commonest].take(commonest, axis=1)
        grades[:, commonest == 0] = UNRELATED
        for syllable in np.unique(commonest[commonest > 0]):
            can_be_read_so = np.flatnonzero((self.syllables == syllable).any(axis=1))
            sharing = np.ix_(can_be_read_so, can_be_read_so)
            grades[sharing] = np.maximum(grades[sharing], SAME_BY_RARE_READING)

            usually_read_so = np.flatnonzero(commonest == syllable)
            tones = self.tones[usually_read_so]
            same_tone = tones[:, None] == tones[None, :]
            grades[np.ix_(usually_read_so, usually_read_so)] = np.where(same_tone, SAME_TONE, SAME)
        return grades

    def _add_shape_grades(self, table: NDArray[np.uint8]) -> None:
        """Add each pair's grade in shape: the closer of those that the two give each other."""
        characters, ranks = np.nonzero(self.look_alikes >= 0)
        look_alikes = self.look_alikes[characters, ranks]
        is_close = ranks < _VERY_ALIKE_RANKS
        for grade, chosen in ((ALIKE, ~is_close), (VERY_ALIKE, is_close)):
            one, other = characters[chosen], look_alikes[chosen]
            for cells in ((one, other), (other, one)):
                sound = table[cells] // _SHAPES
                table[cells] = sound * _SHAPES + grade
