"""Weighing each of the network's candidates against word counts and its document.

Three logistic regressions turn evidence into a confidence. ``spelling`` and ``slips`` need no
more of the network. ``masked`` reads the place again under a mask, for wrong spellings that the
first regression leaves undecided.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain

from chinese_nlp_plugin.proofreading.contract import Finding, Rule
from chinese_nlp_plugin.proofreading.model.candidates import Candidate
from chinese_nlp_plugin.proofreading.model.masked import MaskedReader
from chinese_nlp_plugin.proofreading.model.reranker.evidence import (
    Evidence,
    counted_evidence,
    document_evidence,
    likeness_evidence,
    masked_evidence,
    sentence_evidence,
)
from chinese_nlp_plugin.proofreading.model.reranker.hypotheses import Hypothesis, rival_hypotheses
from chinese_nlp_plugin.proofreading.model.reranker.safety import is_safe
from chinese_nlp_plugin.proofreading.model.reranker.terms import Terms
from chinese_nlp_plugin.proofreading.model.reranker.weights import Coefficients, unpack_weights
from chinese_nlp_plugin.storage.hashed_counts import Arrays
from chinese_nlp_plugin.storage.word_counts import WordCounts
from chinese_nlp_plugin.text.reading import Reading

IN_THE_BALANCE = (0.3, 0.85)


@dataclass
class Assessment:
    """A hypothesis, and the confidence in it so far."""

    hypothesis: Hypothesis
    evidence: Evidence
    confidence: float = 0.0
    safe: bool = False

    @property
    def regression(self) -> str:
        return "spelling" if self.hypothesis.kind == "spelling" else "slips"

    def weigh(self, weights: Coefficients) -> None:
        score = sum(weights.get(name, 0.0) * value for name, value in self.evidence.items())
        self.confidence = 0.5 + 0.5 * math.tanh(score / 2)  # The logistic function.

    @property
    def deserves_a_masked_pass(self) -> bool:
        least, most = IN_THE_BALANCE
        return self.regression == "spelling" and least <= self.confidence <= most


def assess(
    reading: Reading, candidates: Sequence[Candidate], counts: WordCounts, terms: Terms | None
) -> list[list[Assessment]]:
    """Return each doubtful place's rival hypotheses with their evidence, not yet weighed."""

    def assessment_on(hypothesis: Hypothesis) -> Assessment:
        evidence = counted_evidence(hypothesis, counts, reading.is_traditional(hypothesis.start))
        evidence |= likeness_evidence(hypothesis) | sentence_evidence(hypothesis, candidates)
        return Assessment(hypothesis, evidence | document_evidence(hypothesis, counts, terms))

    places = rival_hypotheses(reading.text, candidates, counts)
    return [[assessment_on(hypothesis) for hypothesis in rivals] for rivals in places]


def add_masked_evidence(assessments: Sequence[Assessment], reader: MaskedReader) -> None:
    found = masked_evidence([assessment.hypothesis for assessment in assessments], reader)
    for assessment, evidence in zip(assessments, found, strict=True):
        assessment.evidence |= evidence


class Reranker:
    """Ranks hypotheses. ``arrays`` are a model folder's ``RERANKER``; errors call it ``name``.

    ``min_safe`` is the folder's ``min_safe_confidence``.
    """

    def __init__(
        self, arrays: Arrays, name: object = "the reranker", min_safe: float | None = None
    ) -> None:
        self._min_safe = math.inf if min_safe is None else min_safe
        self.counts, self._weights = WordCounts(arrays), unpack_weights(arrays, name)
        self.weighs_terms = "old keyness" in self._weights["spelling"]

    def rank(
        self,
        readings: Sequence[Reading],
        candidates: Sequence[Sequence[Candidate]],
        terms: Sequence[Terms | None],
        reader: MaskedReader,
    ) -> list[list[list[Assessment]]]:
        """Return the rival hypotheses for each doubtful place of each reading, the best first."""
        places_of = [
            assess(reading, found, self.counts, its_terms) if found else []
            for reading, found, its_terms in zip(readings, candidates, terms, strict=True)
        ]
        assessments = [each for places in places_of for rivals in places for each in rivals]
        for assessment in assessments:
            assessment.weigh(self._weights[assessment.regression])
        if self._weights["masked"]:
            in_the_balance = [each for each in assessments if each.deserves_a_masked_pass]
            add_masked_evidence(in_the_balance, reader)
            for assessment in in_the_balance:
                assessment.weigh(self._weights["masked"])
        for reading, places in zip(readings, places_of, strict=True):
            for each in chain.from_iterable(places):
                each.safe = self._is_safe(reading, each)
        return [[_ranked(rivals) for rivals in places] for places in places_of]

    def _is_safe(self, reading: Reading, assessment: Assessment) -> bool:
        hypothesis, confidence = assessment.hypothesis, assessment.confidence
        traditional = reading.is_traditional(hypothesis.start)
        return is_safe(hypothesis, confidence, self._min_safe, self.counts, traditional)


def _ranked(rivals: Sequence[Assessment]) -> list[Assessment]:
    """Sort rivals by confidence, but never put first one that mends half a word.

    If the best leaves no word, as 使的 for 是的 does, a rival that changes more and makes one takes
    its place and its confidence.
    """
    best, *others = ranked = sorted(rivals, key=lambda each: -each.confidence)
    if not best.evidence["new word length"]:
        for whole in others:
            changes_more = whole.evidence.get("changes", 0) > best.evidence.get("changes", 0)
            if changes_more and whole.evidence["new word length"]:
                whole.confidence = best.confidence
                return [whole, *(each for each in others if each is not whole)]
    return ranked


def ranked_findings(
    reading: Reading, places: Sequence[Sequence[Assessment]], rule: Rule
) -> Iterator[Finding]:
    """Yield the best hypotheses of the rule's kind: a finding for each slip or wrong character."""
    for rivals in places:
        best, confidence = rivals[0].hypothesis, rivals[0].confidence
        if best.kind != rule.kind.name:
            continue
        start, end = best.start, best.end
        written = [
            reading.in_script(start, end, each.hypothesis.replacement, best.text) for each in rivals
        ]
        safe = rule.safe and rivals[0].safe
        finding = partial(Finding, rule, confidence=confidence, guessed=True, safe=safe)
        if best.kind != "spelling":
            yield finding(start, end, tuple(written))
            continue
        for at in best.changed_offsets():
            characters = tuple(replacement[at - start] for replacement in written)
            yield finding(at, at + 1, characters, group=start)
