"""What the corrector would write at a place if it could not see what stands there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from chinese_nlp_plugin.decoding import search
from chinese_nlp_plugin.decoding.batching import map_batched
from chinese_nlp_plugin.decoding.vocabulary import MASK_SYMBOL, UNK, Ids
from chinese_nlp_plugin.proofreading.model.pieces import WindowEncoder
from chinese_nlp_plugin.storage.answers import Answers

CONTEXT = 12  # Characters read on each side of the place.


class Place(NamedTuple):
    """``text[start:end]``, which one mask replaces. It is empty for a missing character."""

    text: str
    start: int
    end: int

    def sides(self) -> tuple[str, str]:
        """Return what the network reads before the mask, and after it."""
        before = self.text[max(0, self.start - CONTEXT) : self.start]
        return before, self.text[self.end : self.end + CONTEXT]


class MaskedReader:
    """Only a model that was trained with ``--slips`` knows the mask: see ``available``."""

    def __init__(self, model: Any, windows: WindowEncoder, answers: Answers) -> None:
        self._model, self._windows, self._answers = model, windows, answers
        self._mask = model.source.index(MASK_SYMBOL)
        self.available = self._mask != UNK

    def _tokens(self, before: str, after: str) -> Ids:
        tokens = self._model.source.encode(f"{before} {after}")
        tokens[len(before)] = self._mask
        return tokens

    def fillings(self, places: Sequence[Place], count: int) -> list[dict[str, float]]:
        """For each place, its ``count`` likeliest characters with their probabilities."""
        model = self._model

        def fill(batch: list[Ids]) -> Iterator[dict[str, float]]:
            problem = self._windows.problem(batch)
            memory, hidden = model.encode(problem.tokens), np.equal(problem.tokens, self._mask)
            ranked = search.ranked_choices(model, memory, problem.copy, hidden, count)
            for choices in ranked.values():
                yield {model.target.symbols[choice]: p for choice, p in choices.items()}

        def fill_all(sides: list[tuple[str, str]]) -> list[dict[str, float]]:
            return map_batched(fill, [self._tokens(*each) for each in sides], model.limits)

        network = model.fingerprint, "masked", count
        return self._answers.recall(network, [place.sides() for place in places], fill_all)
