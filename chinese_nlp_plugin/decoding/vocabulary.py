"""The mapping from characters to a model's ids: one code point, one id."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from chinese_nlp_plugin.text.characters import fold, is_han

Ids = NDArray[np.int64]

SPECIALS = ("<s>", "<pad>", "</s>", "<unk>")
BOS, PAD, EOS, UNK = range(4)
MASK_SYMBOL = "<mask>"  # Hides a character. Only a corrector trained with --slips reads it.


class Vocabulary:
    """Symbols in the order of their ids, starting with fairseq's four special symbols."""

    def __init__(self, symbols: Sequence[str]) -> None:
        self.symbols = tuple(symbols)
        self._ids = {symbol: index for index, symbol in enumerate(self.symbols)}

    @classmethod
    def of(cls, characters: Iterable[str]) -> Vocabulary:
        """Build the vocabulary that holds the folded form of each character."""
        folded = {fold(character) for character in set(characters) if not character.isspace()}
        return cls([*SPECIALS, *sorted(folded)])

    def __len__(self) -> int:
        return len(self.symbols)

    def han(self) -> Vocabulary:
        """Return the vocabulary that a corrector may write: only the Han characters."""
        return Vocabulary([*SPECIALS, *filter(is_han, self.symbols)])

    def index(self, symbol: str) -> int:
        """Return the id of exactly this symbol, or ``UNK``."""
        return self._ids.get(symbol, UNK)

    def encode(self, text: str) -> Ids:
        """Return an id for each character, folded if it is unknown as it stands, and ``EOS``."""
        get = self._ids.get
        return np.array([*(get(c) or get(fold(c), UNK) for c in text), EOS], dtype=np.int64)

    def ids_in(self, other: Vocabulary) -> Ids:
        """Return, for each id here, the id of the same symbol in ``other``."""
        return np.array([other.index(symbol) for symbol in self.symbols], dtype=np.int64)

    @cached_property
    def han_mask(self) -> NDArray[np.bool_]:
        """Return, for each id, whether it is a Han character."""
        return np.array([is_han(symbol) for symbol in self.symbols])
