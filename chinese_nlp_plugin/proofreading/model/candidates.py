"""What the network proposes for each reading, before it is reranked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from chinese_nlp_plugin.decoding import search
from chinese_nlp_plugin.decoding.beam import beam_search
from chinese_nlp_plugin.decoding.search import Problem, SpellingModel
from chinese_nlp_plugin.decoding.slip_labels import GAP, SURPLUS
from chinese_nlp_plugin.decoding.slips import Slip, likely_slips
from chinese_nlp_plugin.proofreading.model.masked import MaskedReader, Place
from chinese_nlp_plugin.proofreading.model.pieces import WindowEncoder
from chinese_nlp_plugin.text.reading import Reading

LEAST_PROBABILITY = 0.02  # Of a candidate. No reranker makes a likely edit of a lesser one.
LEAST_SLIP_PROBABILITY = 0.05  # It is higher, because each gap costs a masked pass.
OPTIONS = 3  # For each place.


@dataclass(frozen=True)
class Candidate:
    """A place of ``reading.text`` that may be wrong.

    ``options`` are Simplified replacements with their probabilities, the best first. ``kept`` is
    the probability that the place is right. ``chosen`` says that the first option beat it.
    """

    start: int
    end: int
    kind: str
    options: dict[str, float]
    kept: float
    chosen: bool


class Proposer:
    """Runs the encoder once for each piece, for both the decoder and the slip head."""

    def __init__(self, model: SpellingModel, beam: int) -> None:
        self._model, self._beam = model, beam
        self._windows = WindowEncoder(model.source, model.target)
        self.masked = MaskedReader(model, self._windows)

    def propose(
        self, readings: Sequence[Reading], spelling: bool, slips: bool
    ) -> list[list[Candidate]]:
        """For each reading, its candidates of the kinds asked for."""
        found: list[list[Candidate]] = [[] for _ in readings]
        solver = partial(self._solve, spelling=spelling, slips=slips)
        for piece, (wrong, slipped) in self._windows.solve(readings, solver, self._model.limits):
            shift, text = piece.window.start, readings[piece.number].text
            for candidate in wrong:
                if piece.answers_for(candidate.start):
                    moved = replace(candidate, start=candidate.start + shift)
                    found[piece.number].append(replace(moved, end=candidate.end + shift))
            for slip in slipped:
                if piece.answers_for(slip.start):
                    found[piece.number].append(_slip_candidate(slip, shift, text))
        return self._fill_gaps(readings, found) if slips else found

    def _solve(
        self, problem: Problem, spelling: bool, slips: bool
    ) -> Iterator[tuple[list[Candidate], list[Slip]]]:
        memory = self._model.encode(problem.tokens)
        nothing: list[Any] = [[] for _ in problem.tokens]
        wrong = self._wrong_characters(problem, memory) if spelling else nothing
        slipped = nothing
        if slips:
            probabilities = np.exp(self._model.slips(memory))
            slipped = likely_slips(probabilities, problem.free, LEAST_SLIP_PROBABILITY)
        return zip(wrong, slipped, strict=True)

    def _wrong_characters(self, problem: Problem, memory: Any) -> list[list[Candidate]]:
        """Search, and then rank the choices wherever the search changed or doubted the source."""
        model = self._model
        if self._beam == 1:
            output, log_probs = search.input_guided(model, problem, memory)
        else:
            output, log_probs = beam_search(model, self._beam, problem, memory)
        doubtful = (output != problem.copy) | (np.exp(log_probs) < 1 - LEAST_PROBABILITY)
        found: list[list[Candidate]] = [[] for _ in output]
        ranked = search.ranked_choices(model, memory, output, doubtful, OPTIONS + 1)
        for (row, at), choices in ranked.items():
            written, copy = int(output[row, at]), int(problem.copy[row, at])
            choices = {written: float(np.exp(log_probs[row, at]))} | {
                choice: probability
                for choice, probability in choices.items()
                if choice != written and (choice == copy or probability >= LEAST_PROBABILITY)
            }
            kept = choices.pop(copy, 0.0)
            options = {model.target.symbols[choice]: p for choice, p in choices.items()}
            if options:
                found[row].append(Candidate(at, at + 1, "spelling", options, kept, written != copy))
        return found

    def _fill_gaps(
        self, readings: Sequence[Reading], found: list[list[Candidate]]
    ) -> list[list[Candidate]]:
        """Give each gap its options, by a masked pass. A gap that nothing fills is dropped."""
        gaps = [
            Place(reading.text, candidate.start, candidate.end)
            for reading, candidates in zip(readings, found, strict=True)
            for candidate in candidates
            if candidate.kind == "missing"
        ]
        fillings = iter(self.masked.fillings(gaps, OPTIONS))
        for candidates in found:
            for index, gap in enumerate(candidates):
                if gap.kind == "missing":
                    options = {c: (1 - gap.kept) * p for c, p in next(fillings).items()}
                    likely = {c: p for c, p in options.items() if p >= LEAST_PROBABILITY}
                    candidates[index] = replace(gap, options=likely)
        return [[each for each in candidates if each.options] for candidates in found]


def _slip_candidate(slip: Slip, shift: int, text: str) -> Candidate:
    start, end = slip.start + shift, slip.end + shift
    if slip.label == GAP:
        kind, options = "missing", {}
    elif slip.label == SURPLUS:
        kind, options = "surplus", {"": slip.probability}
    else:
        kind, options = "swapped", {text[start:end][::-1]: slip.probability}
    return Candidate(start, end, kind, options, 1 - slip.probability, slip.probability >= 0.5)
