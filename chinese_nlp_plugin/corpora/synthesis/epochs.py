"""The training pairs of each epoch: real ones, and clean text with errors made afresh."""

from __future__ import annotations

import multiprocessing
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from chinese_nlp_plugin.text.differences import Pair

if TYPE_CHECKING:
    from multiprocessing.pool import Pool

    from chinese_nlp_plugin.corpora.synthesis.misspellings import ErrorSynthesiser
    from chinese_nlp_plugin.corpora.synthesis.slips import SlipSynthesiser

_SHARD = 500  # Sentences with one random seed, which one process corrupts.
_MOST_SENTENCES_FOR_BIGRAMS = 100_000


class Shard(NamedTuple):
    """Pairs to corrupt, with the rates of their errors for each character."""

    pairs: Sequence[Pair]
    error_rate: float
    slip_rate: float
    seed: str


class Corrupter:
    """Adds wrong characters and slips to all but ``clean_share`` of the sentences."""

    def __init__(self, real: Sequence[Pair], clean: Sequence[str], clean_share: float) -> None:
        self._real, self._clean, self._clean_share = real, clean, clean_share

    # The synthesisers are slow to load, and only training needs them.

    @cached_property
    def _misspellings(self) -> ErrorSynthesiser:
        from chinese_nlp_plugin.corpora.synthesis.misspellings import ErrorSynthesiser

        return ErrorSynthesiser(self._real)

    @cached_property
    def _slips(self) -> SlipSynthesiser:
        from chinese_nlp_plugin.corpora.synthesis.slips import SlipSynthesiser

        return SlipSynthesiser(self._real, self._clean)

    def __call__(self, shard: Shard) -> list[Pair]:
        rng, corrupted = random.Random(shard.seed), []
        for pair in shard.pairs:
            if rng.random() >= self._clean_share:
                if shard.error_rate:
                    pair = self._misspellings.corrupt(pair, shard.error_rate, rng)
                if shard.slip_rate:
                    pair = self._slips.corrupt(pair, shard.slip_rate, rng)
            corrupted.append(pair)
        return corrupted


_worker_corrupter: Corrupter


def _start_worker(corrupter: Corrupter) -> None:
    global _worker_corrupter
    _worker_corrupter = corrupter


def _corrupt_in_worker(shard: Shard) -> list[Pair]:
    return _worker_corrupter(shard)


def _in_turn(pairs: Sequence[Pair], count: int | None, epoch: int, seed: int) -> list[Pair]:
    """Take the epoch's ``count`` pairs from one shuffled cycle, so that all are used in turn."""
    if count is None or not pairs:
        return list(pairs)
    cycle = random.Random(seed).sample(pairs, len(pairs))
    return [cycle[index % len(cycle)] for index in range((epoch - 1) * count, epoch * count)]


@dataclass
class EpochMix:
    """Makes each epoch's pairs from its number and the seed alone, so that training can resume.

    With ``workers``, so many processes make the next epoch while this one is trained on.
    """

    real: Sequence[Pair]
    clean: Sequence[Pair]
    real_per_epoch: int | None
    clean_per_epoch: int | None
    error_rate: float
    real_error_rate: float
    clean_share: float
    seed: int
    slip_rate: float = 0.0
    workers: int = 0

    def __post_init__(self) -> None:
        count = min(len(self.clean), _MOST_SENTENCES_FOR_BIGRAMS)
        sample = [pair.corrected for pair in _in_turn(self.clean, count, 1, self.seed)]
        self._corrupter = Corrupter(self.real, sample, self.clean_share)
        self._under_way: dict[int, multiprocessing.pool.AsyncResult[list[list[Pair]]]] = {}

    @cached_property
    def _pool(self) -> Pool:
        spawning = multiprocessing.get_context("spawn")  # A process with threads must not fork.
        return spawning.Pool(self.workers, _start_worker, (self._corrupter,))

    def _shards(self, epoch: int) -> list[Shard]:
        real = _in_turn(self.real, self.real_per_epoch, epoch, self.seed)
        clean = _in_turn(self.clean, self.clean_per_epoch, epoch, self.seed)
        sources = (real, (self.real_error_rate, 0.0)), (clean, (self.error_rate, self.slip_rate))
        return [
            Shard(pairs[at : at + _SHARD], *rates, seed=f"{self.seed}/{epoch}/{source}/{at}")
            for source, (pairs, rates) in enumerate(sources)
            for at in range(0, len(pairs), _SHARD)
        ]

    def __call__(self, epoch: int) -> list[Pair]:
        if not self.workers:
            return [pair for shard in self._shards(epoch) for pair in self._corrupter(shard)]
        for number in (epoch, epoch + 1):
            if number not in self._under_way:
                shards = self._shards(number)
                self._under_way[number] = self._pool.map_async(_corrupt_in_worker, shards)
        return [pair for shard in self._under_way.pop(epoch).get() for pair in shard]
