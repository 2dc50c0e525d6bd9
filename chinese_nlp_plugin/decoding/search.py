"""Searching for a correction as long as its source, in which only Han characters change."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from chinese_nlp_plugin.decoding.batching import Limits
from chinese_nlp_plugin.decoding.viterbi import Scores
from chinese_nlp_plugin.decoding.vocabulary import EOS, Ids, Vocabulary

Mask = NDArray[np.bool_]


class SpellingModel(Protocol):
    """What a runtime offers for correcting."""

    source: Vocabulary
    target: Vocabulary
    limits: Limits

    def encode(self, tokens: Ids) -> Any:
        """(batch, time), padded on the right -> the memory that ``predict`` needs."""

    def predict(
        self, memory: Any, rows: Ids, previous: Ids, where: Mask, k: int
    ) -> tuple[Ids, Scores]:
        """The ``k`` likeliest Han characters, best first, and their log-probabilities.

        ``previous`` is the decoder's input for sentences ``rows`` of the memory. The answer has a
        row for each true element of ``where``.
        """

    def slips(self, memory: Any) -> Scores:
        """The slip head's log-probabilities, (batch, time, labels). Not every model has one."""


class Problem(NamedTuple):
    """A batch to correct. Each array is (batch, time)."""

    tokens: Ids  # The source's ids.
    copy: Ids  # The same characters in the target's ids.
    free: Mask  # Where the output may differ from the copy.


# A search gives the output's ids and their log-probabilities, which are 0 where it had no choice.
Search = Callable[[Problem], tuple[Ids, Scores]]


def _decoder_input(output: Ids) -> Ids:
    """The output one step later, after ``EOS``: what the decoder has seen at each position."""
    return np.concatenate([np.full_like(output[:, :1], EOS), output[:, :-1]], axis=1)


def input_guided(model: SpellingModel, problem: Problem, memory: Any = None) -> tuple[Ids, Scores]:
    """Greedy decoding, in as few passes as the draft allows (after Sun et al. 2021).

    The first draft is the input. A pass predicts every open position from the draft before it.
    Up to and including the first disagreement, that is what greedy decoding would see, so those
    positions are settled. The predictions after it are the next draft.

    ``memory`` is the problem's encoding, if the caller has it already.
    """
    memory = model.encode(problem.tokens) if memory is None else memory
    draft, unsettled = problem.copy.copy(), problem.free.copy()
    log_probs = np.zeros(draft.shape, dtype=np.float32)
    while unsettled.any():
        rows = np.flatnonzero(unsettled.any(axis=1))
        ids, scores = model.predict(memory, rows, _decoder_input(draft[rows]), unsettled[rows], 1)
        disagrees = np.zeros_like(unsettled)
        disagrees[unsettled] = draft[unsettled] != ids[:, 0]
        draft[unsettled], log_probs[unsettled] = ids[:, 0], scores[:, 0]
        earlier_disagreements = disagrees.cumsum(axis=1) - disagrees
        unsettled &= earlier_disagreements > 0
    return draft, log_probs


def beam_search(
    model: SpellingModel, width: int, problem: Problem, memory: Any = None
) -> tuple[Ids, Scores]:
    """Keep the ``width`` best prefixes of each sentence, and return the best whole one."""
    memory = model.encode(problem.tokens) if memory is None else memory
    k = min(width, int(model.target.han_mask().sum()))
    beams = np.repeat(problem.copy[:, None], width, axis=1)  # (batch, width, time)
    log_probs = np.zeros(beams.shape, dtype=np.float32)
    totals = np.full(beams.shape[:2], -np.inf)
    totals[:, 0] = 0  # The beams start alike, so only one of them counts.
    for step in np.flatnonzero(problem.free.any(axis=0)):
        # Extend each beam of each sentence that is free here, by its k best characters.
        rows = np.flatnonzero(problem.free[:, step])
        previous = _decoder_input(beams[rows, :, : step + 1].reshape(-1, step + 1))
        last = np.zeros(previous.shape, dtype=np.bool_)
        last[:, -1] = True
        ids, scores = model.predict(memory, rows.repeat(width), previous, last, k)
        ids, scores = ids.reshape(len(rows), -1), scores.reshape(len(rows), -1)
        extensions = totals[rows].repeat(k, axis=1) + scores  # (rows, width · k)

        # Keep the best extensions, each on a copy of the beam that it extends.
        best = np.argsort(-extensions, axis=1, kind="stable")[:, :width]
        parents = rows[:, None], best // k
        beams[rows], log_probs[rows] = beams[parents], log_probs[parents]
        beams[rows, :, step] = np.take_along_axis(ids, best, axis=1)
        log_probs[rows, :, step] = np.take_along_axis(scores, best, axis=1)
        totals[rows] = np.take_along_axis(extensions, best, axis=1)
    return beams[:, 0], log_probs[:, 0]


def ranked_choices(
    model: SpellingModel, memory: Any, output: Ids, where: Mask, k: int
) -> dict[tuple[int, int], dict[int, float]]:
    """For each (row, position) of ``where``, the ``k`` likeliest ids with their probabilities.

    The decoder is taken to have written ``output`` up to that position.
    """
    rows = np.flatnonzero(where.any(axis=1))
    if not rows.size:
        return {}
    k = min(k, int(model.target.han_mask().sum()))
    ids, scores = model.predict(memory, rows, _decoder_input(output[rows]), where[rows], k)
    answers = zip(np.argwhere(where).tolist(), ids.tolist(), np.exp(scores).tolist(), strict=True)
    return {
        (row, at): dict(zip(choices, probabilities, strict=True))
        for (row, at), choices, probabilities in answers
    }
