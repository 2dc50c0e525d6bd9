"""Completing a corpus that marks only some labels, with a tagger's names for the others.

Leaving the unmarked text open is not enough: with no example of a label, a tagger forgets it.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from itertools import groupby

from chinese_nlp_plugin.decoding.nesting import contains, in_order
from chinese_nlp_plugin.decoding.partial_labels import certain, partial_label
from chinese_nlp_plugin.decoding.tags import OUTSIDE
from chinese_nlp_plugin.results import Entity, Tagging

MIN_CONFIDENCE = 0.5


def completed(gold: Tagging, predicted: Tagging, unmarked: Collection[str]) -> Tagging:
    """``gold``, with the predicted names that have one of the ``unmarked`` labels.

    Where such a name is doubtful or conflicts with the gold, its text gets a partial label.
    """
    names = [name for name in predicted.entities if name.label in unmarked]
    sure = [name for name in names if name.confidence >= MIN_CONFIDENCE and _fits(name, gold)]
    entities = [*gold.entities, *(Entity(e.start, e.end, e.text, e.label) for e in sure)]
    doubtful = _offsets(names) - _offsets(entities)
    for is_doubtful, run in groupby(range(len(gold.text)), doubtful.__contains__):
        if is_doubtful:
            offsets = list(run)
            start, end = offsets[0], offsets[-1] + 1
            label = partial_label(*unmarked, OUTSIDE)
            entities.append(Entity(start, end, gold.text[start:end], label))
    return Tagging(gold.text, tuple(in_order(entities)))


def _fits(name: Entity, gold: Tagging) -> bool:
    """Whether each gold span that the name touches is an entity with the name inside it."""
    touched = [each for each in gold.entities if each.start < name.end and name.start < each.end]
    holding = [each for each in certain(touched) if contains(each, name) and each.text != name.text]
    return holding == touched


def _offsets(entities: Iterable[Entity]) -> set[int]:
    return {at for entity in entities for at in range(entity.start, entity.end)}
