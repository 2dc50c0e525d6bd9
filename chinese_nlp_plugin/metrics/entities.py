"""Entity scores: an entity is right if both its span and its type are."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from chinese_nlp_plugin.metrics.f1 import Counts, precision_recall_f1
from chinese_nlp_plugin.text.annotations import Tagging

SIGNATURE = "entities|match:exact-span-and-type|average:micro"


def sentence_counts(
    gold: Sequence[Tagging], predicted: Sequence[Tagging], label: str | None = None
) -> Counts:
    """(sentences, 3), for one label or for all."""

    def spans(tagging: Tagging) -> set[tuple[int, int, str]]:
        return {(e.start, e.end, e.label) for e in tagging.entities if label in (None, e.label)}

    both = zip(map(spans, gold), map(spans, predicted), strict=True)
    rows = [(len(wanted & given), len(given), len(wanted)) for wanted, given in both]
    return np.array(rows, dtype=np.int64).reshape(-1, 3)


def score(gold: Sequence[Tagging], predicted: Sequence[Tagging]) -> dict[str, Any]:
    """Precision, recall and F1 in per cent: over all entities, and for each type."""

    def figures(label: str | None) -> dict[str, float]:
        totals = sentence_counts(gold, predicted, label).sum(axis=0)
        return {**precision_recall_f1(*totals), "support": int(totals[2])}

    labels = sorted({e.label for tagging in (*gold, *predicted) for e in tagging.entities})
    return {
        "signature": SIGNATURE,
        "sentences": len(gold),
        "micro": figures(None),
        "types": {label: figures(label) for label in labels},
    }
