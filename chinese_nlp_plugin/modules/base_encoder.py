"""A pretrained BERT, as the torch networks take it."""

from __future__ import annotations

from functools import cached_property

import torch
from torch import Tensor

from chinese_nlp_plugin.decoding.vocabulary import Vocabulary
from chinese_nlp_plugin.storage.base_files import DEFAULT_BASE, BaseFiles

__all__ = ["DEFAULT_BASE", "BaseEncoder"]


class BaseEncoder(BaseFiles):
    """A base's files, with its arrays as tensors."""

    @cached_property
    def weights(self) -> dict[str, Tensor]:
        """The base's weights, by name."""
        return {name: torch.from_numpy(array) for name, array in self.arrays.items()}

    def rows(self, vocabulary: Vocabulary) -> Tensor:
        """Return the row of each symbol of ``vocabulary`` in the base's embeddings."""
        return torch.from_numpy(self.row_numbers(vocabulary))
