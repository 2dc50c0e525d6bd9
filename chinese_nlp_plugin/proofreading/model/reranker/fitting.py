"""Fitting a reranker's regressions on sentences that the network has not been trained on.

The mix of pairs and clean text decides how likely an error is thought to be, and so what a
confidence means.

Real pairs have few slips of some kinds, so more may be planted in clean text. Planted slips have
an intercept of their own. So they help to weigh the evidence, but the real ones alone decide how
likely a slip is.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from chinese_nlp_plugin.proofreading.model.candidates import Proposer
from chinese_nlp_plugin.proofreading.model.masked import MaskedReader
from chinese_nlp_plugin.proofreading.model.reranker import reranker
from chinese_nlp_plugin.proofreading.model.reranker.hypotheses import Hypothesis
from chinese_nlp_plugin.proofreading.model.reranker.reranker import Assessment
from chinese_nlp_plugin.proofreading.model.reranker.terms import DocumentTerms
from chinese_nlp_plugin.proofreading.model.reranker.weights import Coefficients
from chinese_nlp_plugin.storage.word_counts import WordCounts
from chinese_nlp_plugin.text.differences import Pair
from chinese_nlp_plugin.text.reading import read

Floats = NDArray[np.float64]

_NEWTON_STEPS = 25


class Labelled(NamedTuple):
    """A hypothesis with its evidence, and whether it is right."""

    assessment: Assessment
    is_right: bool


def _is_right(hypothesis: Hypothesis, text: str, gold: str) -> bool:
    """Return whether all that the hypothesis changes brings the text closer to the gold."""
    mended = text[: hypothesis.start] + hypothesis.replacement + text[hypothesis.end :]
    gain = Levenshtein.distance(text, gold) - Levenshtein.distance(mended, gold)
    return gain == Levenshtein.distance(text, mended)


def labelled_hypotheses(
    pairs: Sequence[Pair], document: Sequence[str], proposer: Proposer, counts: WordCounts
) -> Iterator[Labelled]:
    """Yield the network's hypotheses for sentences of a document, which may be empty."""
    readings, terms = [read(pair.text) for pair in pairs], DocumentTerms(document, counts)
    proposed = proposer.propose(readings, spelling=True, slips=proposer.masked.available)
    for pair, reading, candidates in zip(pairs, readings, proposed, strict=True):
        gold, note = read(pair.corrected).text, terms.note(0, pair.text)
        for rivals in reranker.assess(reading, candidates, counts, note):
            for each in rivals:
                yield Labelled(each, _is_right(each.hypothesis, reading.text, gold))


def planted_slips(pairs: Sequence[Pair], proposer: Proposer, counts: WordCounts) -> list[Labelled]:
    """Return the hypotheses of slips in pairs with synthetic slips, marked as planted."""
    labelled = labelled_hypotheses(pairs, (), proposer, counts)
    slips = [each for each in labelled if each.assessment.regression == "slips"]
    for assessment, _ in slips:
        assessment.evidence["planted"] = 1.0
    return slips


def logistic_regression(X: Floats, y: Floats) -> Floats:
    """Minimise the log loss of ``sigmoid(X w)`` plus ``|w|² / 2`` by Newton's method."""
    w = np.zeros(X.shape[1])
    for _ in range(_NEWTON_STEPS):
        p = 0.5 + 0.5 * np.tanh(X @ w / 2)
        gradient, hessian = X.T @ (p - y) + w, (X.T * (p * (1 - p))) @ X + np.eye(len(w))
        w -= np.linalg.solve(hessian, gradient)
    return w


def _fit_one(examples: Sequence[Labelled]) -> Coefficients:
    """Return a weight for each name of evidence. Each kind of error has its own intercept."""
    y = np.array([is_right for _, is_right in examples], dtype=float)
    if len(set(y)) < 2:
        return {"logit": 1.0}  # With nothing to learn from, the network's probability stands.
    evidence = [assessment.evidence for assessment, _ in examples]
    names = sorted({name for each in evidence for name in each})
    X = np.array([[each.get(name, 0.0) for name in names] for each in evidence])
    return dict(zip(names, logistic_regression(X, y).tolist(), strict=True))


def fit(examples: Sequence[Labelled], reader: MaskedReader) -> dict[str, Coefficients]:
    """Return the weights of each regression."""
    weights = {
        name: _fit_one([each for each in examples if each.assessment.regression == name])
        for name in ("spelling", "slips")
    }
    for assessment, _ in examples:
        assessment.weigh(weights[assessment.regression])
    if reader.available:
        undecided = [each for each in examples if each.assessment.deserves_a_masked_pass]
        reranker.add_masked_evidence([assessment for assessment, _ in undecided], reader)
        weights["masked"] = _fit_one(undecided)
    return weights
