"""Weighing each of the network's candidates against word counts, before it is shown.

Three logistic regressions turn evidence into a confidence. ``spelling`` and ``slips`` use what is
free. ``masked`` adds a pass of the network, for wrong spellings that are still in the balance.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from chinese_nlp_plugin.proofreading.candidates import Candidate
from chinese_nlp_plugin.proofreading.evidence import (
    Evidence,
    counted_evidence,
    likeness_evidence,
    masked_evidence,
    sentence_evidence,
)
from chinese_nlp_plugin.proofreading.findings import Finding
from chinese_nlp_plugin.proofreading.hypotheses import Hypothesis, rival_hypotheses
from chinese_nlp_plugin.proofreading.masked import MaskedReader
from chinese_nlp_plugin.text.hashed_counts import Arrays
from chinese_nlp_plugin.text.reading import Reading
from chinese_nlp_plugin.text.word_counts import WordCounts

Weights = Mapping[str, float]

REGRESSIONS = ("spelling", "slips", "masked")
IN_THE_BALANCE = (0.3, 0.85)


@dataclass
class Verdict:
    """A hypothesis, and the confidence in it so far."""

    hypothesis: Hypothesis
    evidence: Evidence
    confidence: float = 0.0

    @property
    def regression(self) -> str:
        return "spelling" if self.hypothesis.kind == "spelling" else "slips"

    def weigh(self, weights: Weights) -> None:
        score = sum(weights.get(name, 0.0) * value for name, value in self.evidence.items())
        self.confidence = 0.5 + 0.5 * math.tanh(score / 2)  # The logistic function.

    @property
    def deserves_a_masked_pass(self) -> bool:
        least, most = IN_THE_BALANCE
        return self.regression == "spelling" and least <= self.confidence <= most


def verdicts_on(
    reading: Reading, candidates: Sequence[Candidate], counts: WordCounts
) -> list[list[Verdict]]:
    """For each doubtful place, its rival hypotheses with their evidence, not yet weighed."""

    def verdict_on(hypothesis: Hypothesis) -> Verdict:
        evidence = counted_evidence(hypothesis, counts, reading.is_traditional(hypothesis.start))
        evidence |= likeness_evidence(hypothesis) | sentence_evidence(hypothesis, candidates)
        return Verdict(hypothesis, evidence)

    places = rival_hypotheses(reading.text, candidates, counts)
    return [[verdict_on(hypothesis) for hypothesis in rivals] for rivals in places]


def add_masked_evidence(verdicts: Sequence[Verdict], reader: MaskedReader) -> None:
    found = masked_evidence([verdict.hypothesis for verdict in verdicts], reader)
    for verdict, evidence in zip(verdicts, found, strict=True):
        verdict.evidence |= evidence


def pack_weights(weights: Mapping[str, Weights]) -> Arrays:
    """The arrays that, with those of the counts, make a ``SecondLook``."""
    return {
        f"{regression}/{name}": np.array([value])
        for regression, named in weights.items()
        for name, value in named.items()
    }


class SecondLook:
    """Made from the arrays of a model folder's ``second_look.safetensors``."""

    def __init__(self, arrays: Arrays, reader: MaskedReader) -> None:
        self.counts, self._reader = WordCounts(arrays), reader
        self._weights: dict[str, dict[str, float]] = {name: {} for name in REGRESSIONS}
        for key, value in sorted(arrays.items()):
            regression, _, name = key.partition("/")
            if name:
                self._weights[regression][name] = float(value[0])

    def findings(
        self, readings: Sequence[Reading], candidates: Sequence[Sequence[Candidate]]
    ) -> list[list[Finding]]:
        """For each reading, the best hypothesis for each doubtful place."""
        places_of = [
            verdicts_on(reading, found, self.counts) if found else []
            for reading, found in zip(readings, candidates, strict=True)
        ]
        verdicts = [verdict for places in places_of for rivals in places for verdict in rivals]
        for verdict in verdicts:
            verdict.weigh(self._weights[verdict.regression])
        if self._weights["masked"]:
            in_the_balance = [verdict for verdict in verdicts if verdict.deserves_a_masked_pass]
            add_masked_evidence(in_the_balance, self._reader)
            for verdict in in_the_balance:
                verdict.weigh(self._weights["masked"])
        return [
            [finding for rivals in places for finding in _findings(reading, rivals)]
            for reading, places in zip(readings, places_of, strict=True)
        ]


def _findings(reading: Reading, rivals: Sequence[Verdict]) -> Iterator[Finding]:
    """The best of the rivals: one finding for a slip, or one for each wrong character."""
    ranked = sorted(rivals, key=lambda verdict: -verdict.confidence)
    best, confidence = ranked[0].hypothesis, ranked[0].confidence
    start, end = best.start, best.end
    written = [reading.in_script(start, end, v.hypothesis.replacement, best.text) for v in ranked]
    if best.kind != "spelling":
        yield Finding(start, end, tuple(written), confidence, best.kind, guessed=True)
        return
    for at in best.changed_offsets():
        characters = tuple(replacement[at - start] for replacement in written)
        yield Finding(at, at + 1, characters, confidence, best.kind, word=start, guessed=True)
