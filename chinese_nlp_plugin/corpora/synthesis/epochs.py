"""The training pairs of each epoch: real ones, and clean text with errors made afresh."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from chinese_nlp_plugin.text.annotations import Pair

if TYPE_CHECKING:
    from chinese_nlp_plugin.corpora.synthesis.misspellings import ErrorSynthesiser


def _in_turn(pairs: Sequence[Pair], count: int | None, epoch: int, seed: int) -> list[Pair]:
    """The epoch's ``count`` pairs from one shuffled cycle, so that none recurs before it must."""
    if count is None or not pairs:
        return list(pairs)
    cycle = random.Random(seed).sample(pairs, len(pairs))
    return [cycle[index % len(cycle)] for index in range((epoch - 1) * count, epoch * count)]


@dataclass
class EpochMix:
    """An epoch depends on its number and the seed alone, so that training can resume."""

    real: Sequence[Pair]
    clean: Sequence[Pair]
    real_per_epoch: int | None
    clean_per_epoch: int | None
    error_rate: float
    real_error_rate: float
    clean_share: float
    seed: int

    @cached_property
    def _synthesiser(self) -> ErrorSynthesiser:
        from chinese_nlp_plugin.corpora.synthesis.misspellings import (
            ErrorSynthesiser,  # Slow to load.
        )

        return ErrorSynthesiser(self.real)

    def __call__(self, epoch: int) -> list[Pair]:
        rng = random.Random(f"{self.seed}/{epoch}")
        sources = (
            (self.real, self.real_per_epoch, self.real_error_rate),
            (self.clean, self.clean_per_epoch, self.error_rate),
        )
        return [
            self._synthesiser.corrupt(pair, rate, rng)
            if rate and rng.random() >= self.clean_share
            else pair
            for pairs, count, rate in sources
            for pair in _in_turn(pairs, count, epoch, self.seed)
        ]
