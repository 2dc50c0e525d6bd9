"""Spelling scores: the papers' strict definition, and the official SIGHAN scorer's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from chinese_nlp_plugin.metrics.f1 import Counts, percent, precision_recall_f1
from chinese_nlp_plugin.text.differences import Difference, Pair, differences

Changes = dict[tuple[int, int], str]

SIGNATURES = {
    "strict": "level:sentence|precision-over:all-changed-sentences",
    "official": "level:sentence|false-positives:clean-sentences-only",
    "character": "level:character|precision-over:all-changed-characters",
}
KINDS = ("spelling", "missing", "surplus", "swapped", "other")

_OVERLAP_BATCH = 500  # Sentences. sacrebleu holds all n-grams of what it is given at once.


def changes(text: str, corrected: str) -> Changes:
    """Map each span that differs to its replacement, by characters where lengths allow.

    Texts of one length are compared by position, as in the papers. Others are aligned first.
    """
    if len(text) == len(corrected):
        found = list(_by_character(Difference(0, text, corrected)))
    else:
        found = []
        for difference in differences(text, corrected):
            keeps_length = len(difference.wrong) == len(difference.right)
            found += _by_character(difference) if keeps_length else [difference]
    return {(difference.start, difference.end): difference.right for difference in found}


def _by_character(difference: Difference) -> Iterator[Difference]:
    """Split a difference with sides of equal length into one for each changed character."""
    for offset, (old, new) in enumerate(zip(difference.wrong, difference.right, strict=True)):
        if old != new:
            yield Difference(difference.start + offset, old, new)


def _count(gold: Changes, predicted: Changes, definition: str, level: str) -> tuple[int, int, int]:
    """Count one sentence's correct, predicted and gold items."""
    wanted: set[object] = set(gold if level == "detection" else gold.items())
    given: set[object] = set(predicted if level == "detection" else predicted.items())
    if definition == "character":
        return len(wanted & given), len(given), len(wanted)
    correct = bool(wanted) and wanted == given
    counted = bool(given) and (definition == "strict" or correct or not wanted)
    return correct, counted, bool(wanted)


def _compared(gold: Sequence[Pair], predicted: Sequence[str]) -> list[tuple[Changes, Changes]]:
    """Return, for each sentence, the gold changes and the predicted ones."""
    return [
        (changes(pair.text, pair.corrected), changes(pair.text, output))
        for pair, output in zip(gold, predicted, strict=True)
    ]


def _counts(compared: Sequence[tuple[Changes, Changes]], definition: str, level: str) -> Counts:
    rows = [_count(wanted, made, definition, level) for wanted, made in compared]
    return np.array(rows, dtype=np.int64).reshape(-1, 3)


def sentence_counts(
    gold: Sequence[Pair],
    predicted: Sequence[str],
    definition: str = "strict",
    level: str = "correction",
) -> Counts:
    """Count each sentence's correct, predicted and gold items: strict correction by default."""
    return _counts(_compared(gold, predicted), definition, level)


def false_alarms(gold: Sequence[Pair], predicted: Sequence[str]) -> tuple[int, int]:
    """Return how many clean sentences were changed, and how many clean ones there are."""
    changed = [
        output != pair.text
        for pair, output in zip(gold, predicted, strict=True)
        if pair.text == pair.corrected
    ]
    return sum(changed), len(changed)


def _errors(text: str, corrected: str) -> set[Difference]:
    """Return the errors that ``corrected`` mends. Each wrong character counts as one."""
    errors: set[Difference] = set()
    for difference in differences(text, corrected) if text != corrected else ():
        errors.update(_by_character(difference) if difference.kind == "spelling" else [difference])
    return errors


def recall_by_kind(gold: Sequence[Pair], predicted: Sequence[str]) -> dict[str, dict[str, float]]:
    """Return, for each kind of gold error, its count and the share corrected exactly."""
    present, corrected = Counter[str](), Counter[str]()
    for pair, output in zip(gold, predicted, strict=True):
        wanted = _errors(pair.text, pair.corrected)
        present.update(error.kind for error in wanted)
        corrected.update(error.kind for error in wanted & _errors(pair.text, output))
    return {
        kind: {"recall": percent(corrected[kind], present[kind]), "support": present[kind]}
        for kind in KINDS
        if present[kind]
    }


def _overlap(metric: Any, gold: Sequence[Pair], predicted: Sequence[str]) -> dict[str, Any]:
    """Compute one of sacrebleu's metrics for the corpus, batch by batch to save memory."""
    sums = []
    for start in range(0, len(gold), _OVERLAP_BATCH):
        batch = slice(start, start + _OVERLAP_BATCH)
        references = [[pair.corrected for pair in gold[batch]]]
        statistics = metric._extract_corpus_statistics(predicted[batch], references)
        sums.append(np.sum(statistics, axis=0).tolist())
    value = metric._aggregate_and_compute(sums).score
    return {"score": value, "signature": str(metric.get_signature())}


def score(gold: Sequence[Pair], predicted: Sequence[str]) -> dict[str, Any]:
    """Compute every spelling score in per cent, each with the signature of its definition."""
    from sacrebleu.metrics import BLEU, CHRF

    alarms, clean = false_alarms(gold, predicted)
    scores: dict[str, Any] = {"sentences": len(gold), "false_positive_rate": percent(alarms, clean)}
    compared = _compared(gold, predicted)
    for definition, signature in SIGNATURES.items():
        scores[definition] = {"signature": f"spelling|{definition}|{signature}"}
        for level in ("detection", "correction"):
            totals = _counts(compared, definition, level).sum(axis=0)
            scores[definition][level] = figures = precision_recall_f1(*totals)
            if definition != "character":
                figures["accuracy"] = percent(totals[0] + clean - alarms, len(gold))
    if any("\0" in pair.text for pair in gold):  # Answers by position come without their text.
        return scores
    scores["chrf"] = _overlap(CHRF(), gold, predicted)
    scores["bleu"] = _overlap(BLEU(tokenize="zh"), gold, predicted)
    scores["kinds"] = recall_by_kind(gold, predicted)
    return scores
