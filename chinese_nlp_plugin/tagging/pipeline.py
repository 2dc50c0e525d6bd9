"""Texts to their entities: the steps of this package, in order."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from chinese_nlp_plugin.decoding.emissions import LabelledSpan, TaggingModel
from chinese_nlp_plugin.decoding.nesting import disjoint, in_order, longest_first, uncrossed
from chinese_nlp_plugin.results import Entity, Tagging
from chinese_nlp_plugin.tagging.dictionary import Dictionary
from chinese_nlp_plugin.tagging.inner import inner_names
from chinese_nlp_plugin.tagging.layout import View
from chinese_nlp_plugin.tagging.lists import tag_settled
from chinese_nlp_plugin.tagging.merging import around_known, holding_known
from chinese_nlp_plugin.tagging.outer import TaggedView


def find_entities(
    model: TaggingModel,
    texts: Sequence[str],
    *,
    nested: bool = False,
    dictionary: Dictionary | None = None,
) -> list[Tagging]:
    """Tag each text. With ``nested``, the names inside names are given too."""
    tagged = tag_settled(model, texts)
    return entities_of(model, tagged, nested=nested, dictionary=dictionary)


def entities_of(
    model: TaggingModel,
    tagged: Sequence[TaggedView],
    *,
    nested: bool,
    dictionary: Dictionary | None,
) -> list[Tagging]:
    """Add the dictionary's names and the inner names to the outer names that the model found."""
    matches = [longest_first(dictionary.find(each.view)) if dictionary else [] for each in tagged]
    known = [list(disjoint(spans)) for spans in matches]
    tagged = around_known(model, tagged, known)

    # Where two names cannot both stand, the earlier one in this order does: the dictionary's, the
    # model's outer names, its inner names.
    if nested:
        outer = [
            list(uncrossed([*names, *spans, *each.names]))
            for names, spans, each in zip(known, matches, tagged, strict=True)
        ]
        inner = inner_names(model, tagged, outer)
        kept = [uncrossed(first + last) for first, last in zip(outer, inner, strict=True)]
    else:
        displaced = list(map(holding_known, (each.names for each in tagged), known))
        inner = inner_names(model, tagged, displaced)
        kept = [
            disjoint([*names, *each.names, *inside])
            for names, each, inside in zip(known, tagged, inner, strict=True)
        ]
    return [_in_passage(each.view, names) for each, names in zip(tagged, kept, strict=True)]


def _in_passage(view: View, names: Iterable[LabelledSpan]) -> Tagging:
    """Return the names of a view, as entities of the passage that it shows."""
    entities = []
    for name in in_order(names):
        start, end = view.span_in_passage(name.start, name.end)
        confidence = round(name.confidence, 4)
        entities.append(Entity(start, end, view.passage[start:end], name.label, confidence))
    return Tagging(view.passage, tuple(entities))
