"""The best path through a linear-chain CRF, and the probability of a span on it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chinese_nlp_plugin.decoding.vocabulary import Ids

Scores = NDArray[np.floating]


class Transitions(NamedTuple):
    """Scores for starting with a tag, for stepping [from, to], and for ending. May be -inf."""

    start: Scores
    step: Scores
    end: Scores


def finite(emissions: Scores) -> Scores:
    """Clip the emissions, so that none can outweigh an impossible transition."""
    return np.nan_to_num(emissions.astype(np.float64)).clip(-1e6, 1e6)


def viterbi(emissions: Scores, lengths: Ids, transitions: Transitions) -> Ids:
    """(batch, time, tags) -> the best tags, (batch, time). Those past a length mean nothing."""
    batch, time, tags = emissions.shape
    best = transitions.start + emissions[:, 0]
    came_from = np.empty((time, batch, tags), dtype=np.int32)
    for t in range(1, time):
        going = (t < lengths)[:, None]
        steps = best[:, :, None] + transitions.step  # (batch, from, to)
        came_from[t] = np.where(going, steps.argmax(axis=1), np.arange(tags))
        best = np.where(going, steps.max(axis=1) + emissions[:, t], best)
    path = np.empty((batch, time), dtype=np.int64)
    path[:, -1] = (best + transitions.end).argmax(axis=1)
    for t in range(time - 1, 0, -1):
        path[:, t - 1] = came_from[t, np.arange(batch), path[:, t]]
    return path


class Marginals:
    """The forward and backward sums of a batch, in log space."""

    def __init__(self, emissions: Scores, lengths: Ids, transitions: Transitions) -> None:
        self._emissions, self._lengths, self._transitions = emissions, lengths, transitions
        total = np.logaddexp.reduce
        # alpha[t] sums the paths up to and including t; beta[t] sums those after t.
        self._alpha = alpha = np.empty_like(emissions)
        self._beta = beta = np.empty_like(emissions)
        alpha[:, 0], beta[:, -1] = transitions.start + emissions[:, 0], transitions.end
        for t in range(1, emissions.shape[1]):
            alpha[:, t] = total(alpha[:, t - 1, :, None] + transitions.step, 1) + emissions[:, t]
        for t in range(emissions.shape[1] - 1, 0, -1):
            after = total(transitions.step + (emissions[:, t] + beta[:, t])[:, None, :], 2)
            beta[:, t - 1] = np.where((t < lengths)[:, None], after, transitions.end)
        self._log_z = total(alpha[:, 0] + beta[:, 0], 1)

    def path(self, tags: Ids) -> Scores:
        """Return the probability of each row's path. ``tags`` is (batch, time)."""
        start, step, end = self._transitions
        scores = np.take_along_axis(self._emissions, tags[..., None], 2)[..., 0]
        scores[:, 1:] += step[tags[:, :-1], tags[:, 1:]]
        total = scores.sum(1, where=np.arange(tags.shape[1]) < self._lengths[:, None])
        last = tags[np.arange(len(tags)), self._lengths - 1]
        return np.exp(start[tags[:, 0]] + total + end[last] - self._log_z)

    def entity(self, row: int, start: int, end: int, begin: int, inside: int) -> float:
        """Return the probability that ``[start:end]`` is exactly one entity with these tags."""
        emissions, step = self._emissions[row], self._transitions.step
        score, last = self._alpha[row, start, begin], begin
        for t in range(start + 1, end):
            score, last = score + step[last, inside] + emissions[t, inside], inside
        if end == self._lengths[row]:
            score += self._transitions.end[last]
        else:
            onwards = step[last] + emissions[end] + self._beta[row, end]
            score += np.logaddexp.reduce(np.delete(onwards, inside))
        return min(1.0, float(np.exp(score - self._log_z[row])))
