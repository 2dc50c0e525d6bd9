"""What the network proposes for each reading, before it is reranked."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from chinese_nlp_plugin.decoding import search
from chinese_nlp_plugin.decoding.batching import map_batched
from chinese_nlp_plugin.decoding.beam import beam_search
from chinese_nlp_plugin.decoding.search import Problem
from chinese_nlp_plugin.decoding.slip_labels import GAP, SURPLUS
from chinese_nlp_plugin.decoding.slips import Slip, likely_slips
from chinese_nlp_plugin.proofreading.model.masked import MaskedReader, Place
from chinese_nlp_plugin.proofreading.model.windows import WindowEncoder
from chinese_nlp_plugin.storage.answers import Answers
from chinese_nlp_plugin.text.reading import Reading

LEAST_PROBABILITY = 0.02  # Of a candidate. No reranker makes a likely edit of a lesser one.
LEAST_SLIP_PROBABILITY = 0.05  # It is higher, because each gap costs a masked pass.
OPTIONS = 3  # For each place.


class Candidate(NamedTuple):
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
    """Runs the encoder once for each window, for both the decoder and the slip head.

    ``model`` is a ``SpellingModel`` with a ``fingerprint``.
    """

    def __init__(
        self, model: Any, beam: int, answers: Answers | None = None, joins_latin: bool = False
    ) -> None:
        self._model, self._beam, self._answers = model, beam, answers or Answers()
        self._windows = WindowEncoder(model.source, model.target, joins_latin)
        self.masked = MaskedReader(model, self._windows, self._answers)

    def propose(
        self, readings: Sequence[Reading], spelling: bool, slips: bool
    ) -> list[list[Candidate]]:
        """Return each reading's candidates of the kinds that are asked for."""
        windows = list(self._windows.windows(readings))
        network = self._model.fingerprint, self._beam
        shortened = [self._windows.shorten(each.text) for each in windows]
        answers = self._answers.recall(network, [text for text, _ in shortened], self._read)
        found: list[list[Candidate]] = [[] for _ in readings]
        for each, (_, offsets), candidates in zip(windows, shortened, answers, strict=True):
            for first, last, kind, *odds in candidates:
                if each.answers_for(offsets[first]) and (spelling if kind == "spelling" else slips):
                    start, end = (each.window.start + offsets[at] for at in (first, last))
                    found[each.number].append(Candidate(start, end, kind, *odds))
        return self._fill_gaps(readings, found) if slips else found

    def _read(self, windows: list[str]) -> list[list[Candidate]]:
        """Return each window's candidates of every kind, so that it need never be read again."""
        return map_batched(self._read_batch, windows, self._model.limits)

    def _read_batch(self, windows: list[str]) -> list[list[Candidate]]:
        problem = self._windows.problem([self._model.source.encode(text) for text in windows])
        memory = self._model.encode(problem.tokens)
        found = self._wrong_characters(problem, memory)
        if self.masked.available:  # The mask and the slip head are trained together.
            probabilities = np.exp(self._model.slips(memory))
            slips = likely_slips(probabilities, problem.free, LEAST_SLIP_PROBABILITY)
            for candidates, its_slips, text in zip(found, slips, windows, strict=True):
                candidates += (_slip_candidate(slip, text) for slip in its_slips)
        return found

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
                    candidates[index] = gap._replace(options=likely)
        return [[each for each in candidates if each.options] for candidates in found]


def _slip_candidate(slip: Slip, text: str) -> Candidate:
    start, end = slip.start, slip.end
    if slip.label == GAP:
        kind, options = "missing", {}
    elif slip.label == SURPLUS:
        kind, options = "surplus", {"": slip.probability}
    else:
        kind, options = "swapped", {text[start:end][::-1]: slip.probability}
    return Candidate(start, end, kind, options, 1 - slip.probability, slip.probability >= 0.5)
