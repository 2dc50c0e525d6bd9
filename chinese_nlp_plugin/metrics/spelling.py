"""Spelling scores: the papers' strict definition, and the official SIGHAN scorer's."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any

import numpy as np

from chinese_nlp_plugin.metrics.f1 import Counts, percent, precision_recall_f1
from chinese_nlp_plugin.text.annotations import Pair

Changes = dict[tuple[int, int], str]

SIGNATURES = {
    "strict": "level:sentence|precision-over:all-changed-sentences",
    "official": "level:sentence|false-positives:clean-sentences-only",
    "character": "level:character|precision-over:all-changed-characters",
}


def changes(text: str, corrected: str) -> Changes:
    """What replaces each span that differs. Texts of one length are compared by position."""
    if len(text) == len(corrected):
        columns = enumerate(zip(text, corrected, strict=True))
        return {(at, at + 1): new for at, (old, new) in columns if old != new}
    steps = SequenceMatcher(None, text, corrected, autojunk=False).get_opcodes()
    return {(a, b): corrected[c:d] for kind, a, b, c, d in steps if kind != "equal"}


def _count(gold: Changes, predicted: Changes, definition: str, level: str) -> tuple[int, int, int]:
    wanted: set[object] = set(gold if level == "detection" else gold.items())
    given: set[object] = set(predicted if level == "detection" else predicted.items())
    if definition == "character":
        return len(wanted & given), len(given), len(wanted)
    correct = bool(wanted) and wanted == given
    counted = bool(given) and (definition == "strict" or correct or not wanted)
    return correct, counted, bool(wanted)


def sentence_counts(
    gold: Sequence[Pair],
    predicted: Sequence[str],
    definition: str = "strict",
    level: str = "correction",
) -> Counts:
    """(sentences, 3). The defaults give the headline: strict sentence correction."""
    rows = [
        _count(changes(pair.text, pair.corrected), changes(pair.text, output), definition, level)
        for pair, output in zip(gold, predicted, strict=True)
    ]
    return np.array(rows, dtype=np.int64).reshape(-1, 3)


def false_alarms(gold: Sequence[Pair], predicted: Sequence[str]) -> tuple[int, int]:
    """How many clean sentences were changed, and how many are clean."""
    changed = [o != p.text for p, o in zip(gold, predicted, strict=True) if p.text == p.corrected]
    return sum(changed), len(changed)


def score(gold: Sequence[Pair], predicted: Sequence[str]) -> dict[str, Any]:
    """Every spelling figure, in per cent, each with the signature of its definition."""
    from sacrebleu.metrics import BLEU, CHRF

    alarms, clean = false_alarms(gold, predicted)
    scores: dict[str, Any] = {"sentences": len(gold), "false_positive_rate": percent(alarms, clean)}
    for definition, signature in SIGNATURES.items():
        scores[definition] = {"signature": f"spelling|{definition}|{signature}"}
        for level in ("detection", "correction"):
            totals = sentence_counts(gold, predicted, definition, level).sum(axis=0)
            scores[definition][level] = figures = precision_recall_f1(*totals)
            if definition != "character":
                figures["accuracy"] = percent(totals[0] + clean - alarms, len(gold))
    if any("\0" in pair.text for pair in gold):  # Answers by position come without their text.
        return scores
    references = [[pair.corrected for pair in gold]]
    for name, metric in (("chrf", CHRF()), ("bleu", BLEU(tokenize="zh"))):
        value = metric.corpus_score(predicted, references).score
        scores[name] = {"score": value, "signature": str(metric.get_signature())}
    return scores
