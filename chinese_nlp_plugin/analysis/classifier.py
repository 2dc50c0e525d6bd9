"""Measures how well a linear classifier can solve a task from each layer's vectors."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import RidgeClassifier
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from chinese_nlp_plugin.decoding.viterbi import Scores

FOLDS = 5
WIDEST_MARGIN = 5.0  # With a wider one, a task's data is too thin to rank layers by.


@dataclass(frozen=True)
class Accuracies:
    """Each layer's balanced accuracy in per cent. The lists are empty for too few examples."""

    classes: dict[str, int]
    real: list[float]
    shuffled: list[float]

    @property
    def margin(self) -> float:
        """Half the 95% interval of an accuracy on these classes, in the worst case."""
        variance = sum(0.25 / count for count in self.classes.values())
        return 196 * math.sqrt(variance) / len(self.classes) if self.classes else math.inf

    @property
    def thin(self) -> bool:
        return not self.real or self.margin > WIDEST_MARGIN


def _accuracy(vectors: Scores, labels: Sequence[str], seed: int) -> float:
    # The penalty is the number of features, each of which has unit variance. It is never tuned.
    ridge = RidgeClassifier(alpha=vectors.shape[1], class_weight="balanced")
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=seed)
    predicted = cross_val_predict(make_pipeline(StandardScaler(), ridge), vectors, labels, cv=folds)
    return 100 * float(balanced_accuracy_score(labels, predicted))


def accuracies(vectors: Sequence[Scores], labels: Sequence[str], seed: int) -> Accuracies:
    """Cross-validate on a (layers, dim) array for each example, and on shuffled labels."""
    classes = dict(sorted(Counter(labels).items()))
    if len(classes) < 2 or min(classes.values()) < FOLDS:
        return Accuracies(classes, [], [])
    layers = np.stack(vectors, axis=1)
    control = np.random.default_rng(seed).permutation(labels).tolist()
    real, shuffled = ([_accuracy(x, y, seed) for x in layers] for y in (labels, control))
    return Accuracies(classes, real, shuffled)
