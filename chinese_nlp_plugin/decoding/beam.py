"""Beam search that runs the decoder only where the answer can still change.

It returns what a plain beam search returns, with far fewer steps of the decoder:

- A prefix only gets less likely as it grows. One that is already less likely than the whole greedy
  output cannot beat that output, and is dropped.
- A hypothesis has a draft of the characters to come. One pass of the decoder predicts many of its
  positions, and those predictions are cached for as long as the hypothesis follows its draft.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from chinese_nlp_plugin.decoding.search import Problem, SpellingModel, decoder_input, input_guided
from chinese_nlp_plugin.decoding.viterbi import Scores
from chinese_nlp_plugin.decoding.vocabulary import Ids

# Neither of these changes the search's result, only its speed.
LOOK_AHEAD = 16  # The positions that one pass of the decoder predicts for a hypothesis.
ROUNDING = 0.25  # In int8 or bf16, two passes give one output slightly different log-probabilities.


class _Hypothesis(NamedTuple):
    total: float
    log_probs: tuple[float, ...]  # Of the free positions so far.
    draft: Ids  # The characters so far, and then a guess at the rest.
    cache: dict[int, tuple[Ids, Scores]]  # The best characters at positions of this draft.

    def extended(self, step: int, character: int, log_prob: float) -> _Hypothesis:
        draft, cache = self.draft, self.cache
        if character != draft[step]:
            draft, cache = draft.copy(), {}
            draft[step] = character
        return _Hypothesis(self.total + log_prob, (*self.log_probs, log_prob), draft, cache)


_Beams = dict[int, list[_Hypothesis]]  # For rows of the batch, their hypotheses, the best first.


def beam_search(
    model: SpellingModel, width: int, problem: Problem, memory: Any = None
) -> tuple[Ids, Scores]:
    """Keep the ``width`` best prefixes of each sentence, and return the best whole one."""
    memory = model.encode(problem.tokens) if memory is None else memory
    output, log_probs = input_guided(model, problem, memory)
    search = _PrunedSearch(model, width, problem, memory, output)

    # An output that is likelier than all others together leads the beam at every step.
    totals = enumerate(log_probs.sum(axis=1).tolist())
    floors = {row: total - ROUNDING for row, total in totals if total <= math.log(0.5)}
    beams = search.run(floors)
    # Prefixes that end badly can crowd the greedy one out of the beam. The floor was then too high.
    beams |= search.run({row: -math.inf for row, beam in beams.items() if not beam})

    for row, (best, *_) in beams.items():
        output[row], log_probs[row, problem.free[row]] = best.draft, best.log_probs
    return output, log_probs


@dataclass(frozen=True)
class _PrunedSearch:
    model: SpellingModel
    width: int
    problem: Problem
    memory: Any
    greedy: Ids

    def run(self, floors: dict[int, float]) -> _Beams:
        """Return the last beam of each of these rows, without the hypotheses below its floor."""
        beams = {row: [_Hypothesis(0.0, (), self.greedy[row], {})] for row in floors}
        for step, free in enumerate(self.problem.free.T):
            choosing = {row: beam for row, beam in beams.items() if free[row]}
            self._fill_caches(choosing, step)
            for row, beam in choosing.items():
                extensions = _extensions(beam, step, floors[row])
                best = heapq.nlargest(self.width, extensions, key=lambda each: each[0])
                beams[row] = [parent.extended(step, *choice) for _, parent, choice in best]
        return beams

    def _fill_caches(self, beams: _Beams, step: int) -> None:
        """Run the decoder for those hypotheses that have no prediction at ``step``."""
        uncached = [(row, h) for row, beam in beams.items() for h in beam if step not in h.cache]
        if not uncached:
            return
        rows = np.array([row for row, _ in uncached])
        drafts = np.stack([hypothesis.draft[: step + LOOK_AHEAD] for _, hypothesis in uncached])
        where = self.problem.free[rows, : step + LOOK_AHEAD]
        where[:, :step] = False
        k = min(self.width, int(self.model.target.han_mask.sum()))
        answers = self.model.predict(self.memory, rows, decoder_input(drafts), where, k)
        for (index, at), ids, scores in zip(np.argwhere(where).tolist(), *answers, strict=True):
            uncached[index][1].cache[at] = ids, scores


def _extensions(
    beam: list[_Hypothesis], step: int, floor: float
) -> Iterator[tuple[float, _Hypothesis, tuple[int, float]]]:
    """Yield each extension that reaches the floor: its total, its parent, and its choice."""
    for parent in beam:
        ids, scores = parent.cache[step]
        for character, log_prob in zip(ids.tolist(), scores.tolist(), strict=True):
            if parent.total + log_prob >= floor:
                yield parent.total + log_prob, parent, (character, log_prob)
