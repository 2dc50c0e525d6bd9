"""Searching for a correction as long as its source, in which only Han characters change."""

from __future__ import annotations

from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from chinese_nlp_plugin.decoding.batching import Limits
from chinese_nlp_plugin.decoding.viterbi import Scores
from chinese_nlp_plugin.decoding.vocabulary import EOS, Ids, Vocabulary

Mask = NDArray[np.bool_]


class SpellingModel(Protocol):
    """The interface through which a runtime offers a corrector's network."""

    source: Vocabulary
    target: Vocabulary
    limits: Limits

    def encode(self, tokens: Ids) -> Any:
        """(batch, time), padded on the right -> the memory that ``predict`` needs."""

    def predict(
        self, memory: Any, rows: Ids, previous: Ids, where: Mask, k: int
    ) -> tuple[Ids, Scores]:
        """Return the ``k`` likeliest Han characters, best first, and their log-probabilities.

        ``previous`` is the decoder's input for sentences ``rows`` of the memory. The answer has a
        row for each true element of ``where``.
        """

    def slips(self, memory: Any) -> Scores:
        """Return the slip head's log-probabilities, (batch, time, labels), if the model has one."""


class Problem(NamedTuple):
    """A batch to correct. Each array is (batch, time)."""

    tokens: Ids  # The source's ids.
    copy: Ids  # The same characters in the target's ids.
    free: Mask  # Where the output may differ from the copy.


def decoder_input(output: Ids) -> Ids:
    """Shift the output one step to the right, behind ``EOS``, as the decoder takes it."""
    return np.concatenate([np.full_like(output[:, :1], EOS), output[:, :-1]], axis=1)


def input_guided(model: SpellingModel, problem: Problem, memory: Any = None) -> tuple[Ids, Scores]:
    """Greedy decoding, in as few passes as the draft allows (after Sun et al. 2021).

    The first draft is the input. A pass predicts every open position from the draft before it.
    Up to and including the first disagreement, that is what greedy decoding would see, so those
    positions are settled. The predictions after it are the next draft.

    ``memory`` is the problem's encoding, if the caller has it already. Returns the output's ids
    and their log-probabilities, which are 0 where there was no choice.
    """
    memory = model.encode(problem.tokens) if memory is None else memory
    draft, unsettled = problem.copy.copy(), problem.free.copy()
    log_probs = np.zeros(draft.shape, dtype=np.float32)
    while unsettled.any():
        rows = np.flatnonzero(unsettled.any(axis=1))
        ids, scores = model.predict(memory, rows, decoder_input(draft[rows]), unsettled[rows], 1)
        disagrees = np.zeros_like(unsettled)
        disagrees[unsettled] = draft[unsettled] != ids[:, 0]
        draft[unsettled], log_probs[unsettled] = ids[:, 0], scores[:, 0]
        earlier_disagreements = disagrees.cumsum(axis=1) - disagrees
        unsettled &= earlier_disagreements > 0
    return draft, log_probs


def ranked_choices(
    model: SpellingModel, memory: Any, output: Ids, where: Mask, k: int
) -> dict[tuple[int, int], dict[int, float]]:
    """Return the ``k`` likeliest ids and their probabilities at each place in ``where``.

    The decoder is taken to have written ``output`` up to that position.
    """
    rows = np.flatnonzero(where.any(axis=1))
    if not rows.size:
        return {}
    k = min(k, int(model.target.han_mask.sum()))
    ids, scores = model.predict(memory, rows, decoder_input(output[rows]), where[rows], k)
    answers = zip(np.argwhere(where).tolist(), ids.tolist(), np.exp(scores).tolist(), strict=True)
    return {
        (row, at): dict(zip(choices, probabilities, strict=True))
        for (row, at), choices, probabilities in answers
    }
