"""Correcting with any search and nothing else, as fairseq's commands and validation do."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from chinese_nlp_plugin.decoding.batching import Limits
from chinese_nlp_plugin.decoding.search import Problem, Search
from chinese_nlp_plugin.decoding.viterbi import Scores
from chinese_nlp_plugin.decoding.vocabulary import Vocabulary
from chinese_nlp_plugin.proofreading.checks.spelling.check import WRONG_CHARACTER
from chinese_nlp_plugin.proofreading.model.candidates import Candidate
from chinese_nlp_plugin.proofreading.model.guesses import unranked_guesses
from chinese_nlp_plugin.proofreading.model.pieces import WindowEncoder
from chinese_nlp_plugin.proofreading.selection.selector import Selector
from chinese_nlp_plugin.text.reading import read


class SearchCorrector:
    """Has no reranker, no lists and no tagger, so that it shows the network as it is."""

    def __init__(self, source: Vocabulary, target: Vocabulary, min_confidence: float) -> None:
        self._windows, self._symbols = WindowEncoder(source, target), target.symbols
        self._selector = Selector(min_confidence)

    def correct(
        self, search: Search, texts: Sequence[str], limits: Limits
    ) -> list[tuple[str, Scores]]:
        """Each text corrected, with the log-probability of the search's choice at each place."""

        def solve(problem: Problem) -> zip[tuple[np.ndarray, ...]]:
            output, log_probs = search(problem)
            return zip(output, log_probs, problem.copy, strict=True)

        readings = [read(text) for text in texts]
        found: list[list[Candidate]] = [[] for _ in texts]
        scores = [np.zeros(len(text)) for text in texts]
        for piece, (output, log_probs, copy) in self._windows.solve(readings, solve, limits):
            offsets = readings[piece.number].offsets[piece.window.start : piece.window.end]
            for index in filter(piece.answers_for, range(len(offsets))):
                scores[piece.number][offsets[index]] = log_probs[index]
            changed = np.flatnonzero(output[: len(piece)] != copy[: len(piece)]).tolist()
            for index in filter(piece.answers_for, changed):
                at = piece.window.start + index
                options = {self._symbols[output[index]]: float(np.exp(log_probs[index]))}
                found[piece.number].append(Candidate(at, at + 1, "spelling", options, 0.0, True))
        findings = [
            [guess.as_finding(WRONG_CHARACTER) for guess in guesses]
            for guesses in map(unranked_guesses, readings, found)
        ]
        corrections = self._selector.select(readings, findings)
        return [(each.corrected, row) for each, row in zip(corrections, scores, strict=True)]
