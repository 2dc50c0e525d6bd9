"""Precision, recall and F1, and the paired bootstrap of a difference in F1."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.int64]  # The last axis is (correct, predicted, gold).

RESAMPLES = 2000


def percent(part: float, whole: float) -> float:
    """Return ``part / whole`` in per cent, or 0 if ``whole`` is 0."""
    return 100 * float(part) / float(whole) if whole else 0.0


def precision_recall_f1(correct: float, predicted: float, gold: float) -> dict[str, float]:
    """Compute the three measures, in per cent."""
    return {
        "precision": percent(correct, predicted),
        "recall": percent(correct, gold),
        "f1": percent(2 * correct, predicted + gold),
    }


def paired_bootstrap(
    ours: Counts, theirs: Counts, seed: int = 1, measure: str = "f1"
) -> dict[str, Any]:
    """Compute our score less theirs, with a 95% interval and a p-value over sentences."""

    def difference(weights: Counts) -> float:
        a, b = (precision_recall_f1(*(weights @ counts))[measure] for counts in (ours, theirs))
        return a - b

    rng, size = np.random.default_rng(seed), len(ours)
    draws = (np.bincount(rng.integers(size, size=size), minlength=size) for _ in range(RESAMPLES))
    differences = np.array([difference(weights) for weights in draws])
    rarer_side = int(min((differences <= 0).sum(), (differences >= 0).sum()))
    return {
        "signature": f"paired-bootstrap|resamples:{RESAMPLES}|seed:{seed}|interval:95%",
        "difference": difference(np.ones(size, dtype=np.int64)),
        "interval": np.percentile(differences, [2.5, 97.5]).tolist(),
        "p_value": min(1.0, 2 * (rarer_side + 1) / (RESAMPLES + 1)),
    }
