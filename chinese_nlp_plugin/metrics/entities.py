"""Entity scores: an entity is right if both its span and its type are.

Nested entities count like any other. Where the gold labels are partial, a prediction is not judged.
"""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import Any

import numpy as np

from chinese_nlp_plugin.decoding.nesting import outermost
from chinese_nlp_plugin.decoding.partial_labels import certain, is_partial
from chinese_nlp_plugin.metrics.f1 import Counts, precision_recall_f1
from chinese_nlp_plugin.results import Entity, Tagging

SIGNATURE = "entities|match:exact-span-and-type|average:micro"


def _keys(entities: Sequence[Entity], label: str | None) -> set[tuple[int, int, str]]:
    return {(e.start, e.end, e.label) for e in entities if label in (None, e.label)}


def _judged(gold: Tagging, predicted: Tagging) -> Sequence[Entity]:
    """Return the predicted entities, without those that lie inside a partial gold label."""
    partial = [span for span in gold.entities if is_partial(span.label)]
    if not partial:
        return predicted.entities
    outer_partial = set(partial).intersection(outermost(gold.entities))
    open_to_inner = {at for span in partial for at in range(span.start, span.end)}
    open_to_outer = {at for span in outer_partial for at in range(span.start, span.end)}
    outer, judged = set(outermost(predicted.entities)), []
    for entity in predicted.entities:
        is_open = open_to_outer if entity in outer else open_to_inner
        if not is_open.issuperset(range(entity.start, entity.end)):
            judged.append(entity)
    return judged


def sentence_counts(
    gold: Sequence[Tagging], predicted: Sequence[Tagging], label: str | None = None
) -> Counts:
    """Count each sentence's correct, predicted and gold entities: of one label, or of all."""
    rows = []
    for theirs, ours in zip(gold, predicted, strict=True):
        wanted = _keys(certain(theirs.entities), label)
        correct = wanted & _keys(ours.entities, label)
        given = correct | _keys(certain(_judged(theirs, ours)), label)
        rows.append((len(correct), len(given), len(wanted)))
    return np.array(rows, dtype=np.int64).reshape(-1, 3)


def labels_in(taggings: Sequence[Tagging]) -> set[str]:
    """Return the labels that occur in the sentences, partial ones aside."""
    return {entity.label for tagging in taggings for entity in certain(tagging.entities)}


def without_labels(taggings: Sequence[Tagging], labels: Container[str]) -> list[Tagging]:
    """Return the sentences without the entities that have these labels."""
    return [
        Tagging(each.text, tuple(entity for entity in each.entities if entity.label not in labels))
        for each in taggings
    ]


def _figures(counts: Counts) -> dict[str, float]:
    totals = counts.sum(axis=0)
    return {**precision_recall_f1(*totals), "support": int(totals[2])}


def _flat(taggings: Sequence[Tagging]) -> list[Tagging]:
    return [Tagging(tagging.text, outermost(tagging.entities)) for tagging in taggings]


def score(gold: Sequence[Tagging], predicted: Sequence[Tagging]) -> dict[str, Any]:
    """Compute precision, recall and F1 in per cent: over all entities, and for each type.

    If either side has nested entities, ``outermost`` gives the figures without them.
    """
    both = [*gold, *predicted]
    labels = sorted(labels_in(both))
    scores = {
        "signature": SIGNATURE,
        "sentences": len(gold),
        "micro": _figures(sentence_counts(gold, predicted)),
        "types": {label: _figures(sentence_counts(gold, predicted, label)) for label in labels},
    }
    if any(len(outermost(tagging.entities)) < len(tagging.entities) for tagging in both):
        scores["outermost"] = _figures(sentence_counts(_flat(gold), _flat(predicted)))
    return scores
