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
    from chinese_nlp_plugin.corpora.synthesis.slips import SlipSynthesiser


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
    slip_rate: float = 0.0

    @cached_property
    def _synthesisers(self) -> tuple[ErrorSynthesiser, SlipSynthesiser]:
        # These are slow to load, and only training needs them.
        from chinese_nlp_plugin.corpora.synthesis.misspellings import ErrorSynthesiser
        from chinese_nlp_plugin.corpora.synthesis.slips import SlipSynthesiser

        return ErrorSynthesiser(self.real), SlipSynthesiser()

    def _corrupt(self, pair: Pair, error_rate: float, slip_rate: float, rng: random.Random) -> Pair:
        if not (error_rate or slip_rate) or rng.random() < self.clean_share:
            return pair
        misspellings, slips = self._synthesisers
        pair = misspellings.corrupt(pair, error_rate, rng)
        return slips.corrupt(pair, slip_rate, rng) if slip_rate else pair

    def __call__(self, epoch: int) -> list[Pair]:
        rng = random.Random(f"{self.seed}/{epoch}")
        real = _in_turn(self.real, self.real_per_epoch, epoch, self.seed)
        clean = _in_turn(self.clean, self.clean_per_epoch, epoch, self.seed)
        return [
            *(self._corrupt(pair, self.real_error_rate, 0.0, rng) for pair in real),
            *(self._corrupt(pair, self.error_rate, self.slip_rate, rng) for pair in clean),
        ]
