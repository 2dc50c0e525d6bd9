"""What the corrector would write at a place if it could not see what stands there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from chinese_nlp_plugin.decoding import search
from chinese_nlp_plugin.decoding.batching import map_batched
from chinese_nlp_plugin.decoding.vocabulary import MASK_SYMBOL, UNK, Ids
from chinese_nlp_plugin.proofreading.model.windows import WindowEncoder
from chinese_nlp_plugin.storage.answers import Answers

CONTEXT = 12  # Characters read on each side of the place.


class Place(NamedTuple):
    """``text[start:end]``, which one mask replaces. It is empty for a missing character."""

    text: str
    start: int
    end: int


class MaskedReader:
    """Fills masked places. It is ``available`` for a model that was trained with ``--slips``."""

    def __init__(self, model: Any, windows: WindowEncoder, answers: Answers) -> None:
        self._model, self._windows, self._answers = model, windows, answers
        self._mask = model.source.index(MASK_SYMBOL)
        self.available = self._mask != UNK

    def _sides(self, place: Place) -> tuple[str, str]:
        """Return what the network reads before the mask, and after it."""
        text, start, end = place
        before, after = text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT]
        return self._windows.shorten(before)[0], self._windows.shorten(after)[0]

    def _tokens(self, before: str, after: str) -> Ids:
        tokens = self._model.source.encode(f"{before} {after}")
        tokens[len(before)] = self._mask
        return tokens

    def fillings(self, places: Sequence[Place], count: int) -> list[dict[str, float]]:
        """Return each place's ``count`` likeliest characters, with their probabilities."""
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
        return self._answers.recall(network, list(map(self._sides, places)), fill_all)
