"""A fairseq dictionary through which any text passes without loss."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch
from fairseq.data import Dictionary
from torch import Tensor

from chinese_nlp_plugin.decoding.vocabulary import EOS

# fairseq's commands hand a task nothing but ids. So outside the model, a character's id is its
# code point plus this, which lies past any vocabulary.
ESCAPE = 1 << 21


def escape(text: str) -> Tensor:
    """Return an id for each code point of ``text``, and then ``EOS``."""
    return torch.tensor([*(ESCAPE + ord(character) for character in text), EOS])


def unescape(tokens: Tensor) -> str:
    """Return the text that ``escape`` was given."""
    return "".join(chr(token - ESCAPE) for token in tokens.tolist() if token >= ESCAPE)


class TextDictionary(Dictionary):
    """Holds a model's symbols, and prints escaped ids as the text that they spell."""

    def assign(self, symbols: Sequence[str]) -> None:
        """Replace the symbols in place: ``fairseq-generate`` takes this object before any model."""
        self.symbols, self.count = list(symbols), [1] * len(symbols)
        self.indices = {symbol: index for index, symbol in enumerate(symbols)}

    def encode_line(self, line: str, *args: Any, **kwargs: Any) -> Tensor:
        """Return the line's lossless ids. fairseq's hub interface reads its input through this."""
        return escape(line)

    def string(self, tensor: Tensor, *args: Any, **kwargs: Any) -> str:
        if tensor.dim() == 1 and bool((tensor >= ESCAPE).any()):
            return unescape(tensor)
        return str(super().string(tensor, *args, **kwargs))
