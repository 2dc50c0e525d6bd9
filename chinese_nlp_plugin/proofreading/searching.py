"""Correcting with the network alone, as fairseq's commands and validation do."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from chinese_nlp_plugin.decoding.batching import Limits
from chinese_nlp_plugin.decoding.search import Problem, SpellingModel, input_guided
from chinese_nlp_plugin.decoding.viterbi import Scores
from chinese_nlp_plugin.decoding.vocabulary import Ids, Vocabulary
from chinese_nlp_plugin.proofreading import registry
from chinese_nlp_plugin.proofreading.contract import Finding, Subject
from chinese_nlp_plugin.proofreading.model.candidates import Candidate, Proposer
from chinese_nlp_plugin.proofreading.model.unranked import unranked_findings
from chinese_nlp_plugin.proofreading.model.windows import EncodedWindow, WindowEncoder
from chinese_nlp_plugin.proofreading.selection.placing import edits_of
from chinese_nlp_plugin.proofreading.selection.selector import Selector
from chinese_nlp_plugin.text.editing import apply_edits
from chinese_nlp_plugin.text.reading import Reading, read


class Output(NamedTuple):
    """A search's answer for one window: the target's ids, and the log-probability of each."""

    ids: Ids
    log_probs: Scores


class Hypothesis(NamedTuple):
    """A corrected text, and the log-probability of the search's choice at each character."""

    text: str
    log_probs: Scores


RankedSearch = Callable[[Problem], list[list[Output]]]  # Each row's outputs, the best first.


def greedy(model: SpellingModel) -> RankedSearch:
    """Return the input-guided search, which finds one output for each row."""
    return lambda problem: [[row] for row in map(Output, *input_guided(model, problem))]


class _Path(NamedTuple):
    """One choice of outputs for some windows of a reading."""

    changes: tuple[Candidate, ...]
    log_probs: Scores  # For each character of the passage. It is 0 outside those windows.

    def joined(self, other: _Path) -> _Path:
        return _Path(self.changes + other.changes, self.log_probs + other.log_probs)


class SearchCorrector:
    """Corrects with no reranker, word list or name tagger, and so shows the network as it is."""

    def __init__(self, source: Vocabulary, target: Vocabulary, min_confidence: float) -> None:
        self._windows, self._symbols = WindowEncoder(source, target), target.symbols
        self._selector = Selector(min_confidence)

    def mend_slips(self, model: SpellingModel, texts: Sequence[str]) -> list[str]:
        """Return the texts with their slips mended, where a mend is likelier right than wrong."""
        readings = [read(text) for text in texts]
        proposed = Proposer(model, beam=1).propose(readings, spelling=False, slips=True)
        (check,) = (check for check in registry.CHECKS if check.name == "slips")
        findings = [
            check.find(Subject(reading, ask=partial(unranked_findings, reading, candidates)))
            for reading, candidates in zip(readings, proposed, strict=True)
        ]
        selector = Selector(max(self._selector.min_confidence, 0.5))
        return [each.corrected for each in selector.select(readings, findings)]

    def correct(
        self, search: RankedSearch, texts: Sequence[str], limits: Limits, count: int = 1
    ) -> list[list[Hypothesis]]:
        """Return up to ``count`` distinct hypotheses for each text.

        The first is the search's best, with only the edits that pass the guards and the threshold.
        The others are the search's outputs as it found them, the likeliest first.
        """
        readings = [read(text) for text in texts]
        paths = self._best_paths(search, readings, limits, count)
        best = [_findings(reading, each[0]) for reading, each in zip(readings, paths, strict=True)]
        selected = self._selector.select(readings, best)
        hypotheses = []
        for reading, ranked, first in zip(readings, paths, selected, strict=True):
            distinct = {first.corrected: ranked[0].log_probs}
            for path in ranked:
                if len(distinct) < count:
                    distinct.setdefault(self._unfiltered(reading, path), path.log_probs)
            hypotheses.append([Hypothesis(*each) for each in distinct.items()])
        return hypotheses

    def _best_paths(
        self, search: RankedSearch, readings: Sequence[Reading], limits: Limits, count: int
    ) -> list[list[_Path]]:
        """Search each window, and keep the ``count`` likeliest combinations for each reading."""

        def solve(problem: Problem) -> Iterator[tuple[list[Output], Ids]]:
            return zip(search(problem), problem.copy, strict=True)

        paths = [[_Path((), np.zeros(len(reading.passage)))] for reading in readings]
        for window, (outputs, copy) in self._windows.solve(readings, solve, limits):
            reading = readings[window.number]
            choices = [self._path(reading, window, output, copy) for output in outputs[:count]]
            joined = (path.joined(choice) for path in paths[window.number] for choice in choices)
            paths[window.number] = heapq.nlargest(count, joined, lambda path: path.log_probs.sum())
        return paths

    def _path(self, reading: Reading, window: EncodedWindow, output: Output, copy: Ids) -> _Path:
        """Place one window's output in its reading."""
        changes, log_probs = [], np.zeros(len(reading.passage))
        for index in filter(window.answers_for, range(len(window) - 1)):
            at, written = window.window.start + index, output.ids[index]
            log_probs[reading.offsets[at]] = output.log_probs[index]
            if written != copy[index]:
                options = {self._symbols[written]: float(np.exp(output.log_probs[index]))}
                changes.append(Candidate(at, at + 1, "spelling", options, 0.0, True))
        return _Path(tuple(changes), log_probs)

    def _unfiltered(self, reading: Reading, path: _Path) -> str:
        """Return the passage with every change of the path made."""
        language = self._selector.language
        findings = _findings(reading, path)
        edits = [edit for finding in findings for edit in edits_of(reading, finding, language)]
        return apply_edits(reading.passage, edits).corrected


def _findings(reading: Reading, path: _Path) -> list[Finding]:
    return list(unranked_findings(reading, path.changes, registry.rules()["spelling/character"]))
