"""A learned bonus for each candidate, by how it relates to the source character."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from chinese_nlp_plugin.decoding import relations
from chinese_nlp_plugin.decoding.vocabulary import Vocabulary

# Where the bonuses start: by sound (unrelated, near, fuzzy, the same by a rare reading, the same,
# the same with its tone) and by shape (unrelated, alike, very alike).
_BY_SOUND = (-9.0, -4.0, -2.0, -2.5, -0.8, -0.3)
_BY_SHAPE = (-9.0, -4.0, -3.0)
_ITSELF, _RARE = 1.0, -12.0


def _starting_bonuses() -> Tensor:
    both = [
        max(sound, shape) + 0.5 * (min(sound, shape) > -9)
        for sound in _BY_SOUND
        for shape in _BY_SHAPE
    ]
    return torch.tensor([*both, _ITSELF, _RARE])


class ConfusionPrior(nn.Module):
    """``bonus[r] + (W h)[r] / √dim``, for the relation r of candidate to source character.

    The characters' traits are stored with the weights, so that a trained model does not change
    when a pronunciation dictionary does. The full table of relations is derived from them.
    """

    table: Tensor

    def __init__(self, dim: int, size: int) -> None:
        super().__init__()
        self.bonus = nn.Parameter(_starting_bonuses())
        self.from_context = nn.Parameter(torch.zeros(relations.COUNT, dim))
        for name, trait in vars(relations.Traits.blank(size)).items():
            self.register_buffer(name, torch.from_numpy(trait))
        self.register_buffer("table", torch.empty(size, size, dtype=torch.uint8), persistent=False)
        self.register_load_state_dict_post_hook(ConfusionPrior._derive_table)

    def describe(self, vocabulary: Vocabulary) -> None:
        """Look up the sounds and shapes of a new model's characters."""
        traits: Mapping[str, np.ndarray] = vars(relations.Traits.of(vocabulary.symbols))
        self.load_state_dict({k: torch.from_numpy(v) for k, v in traits.items()}, strict=False)

    def _derive_table(self, *_: Any) -> None:
        stored = {name: b.cpu().numpy() for name, b in self.named_buffers() if name != "table"}
        self.table.copy_(torch.from_numpy(relations.Traits(**stored).table()))

    def forward(self, features: Tensor, source: Tensor) -> Tensor:
        """(..., dim) and (...) target ids -> (..., vocabulary)"""
        context = F.linear(features, self.from_context) * features.size(-1) ** -0.5
        return (self.bonus + context).gather(-1, self.table[source].long())
