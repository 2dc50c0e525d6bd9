"""Joining a model's names with the entities that are certain: values, and mentions of aliases."""

from __future__ import annotations

from collections.abc import Sequence

from chinese_nlp_plugin.decoding.nesting import (
    contains,
    disjoint,
    families,
    in_order,
    longest_first,
    uncrossed,
)
from chinese_nlp_plugin.results import Entity
from chinese_nlp_plugin.tagging.dictionary import Dictionary


def overlaid(
    names: Sequence[Entity], certain: Sequence[Entity], nested: bool, dictionary: Dictionary | None
) -> list[Entity]:
    """Return the entities of both kinds that can stand together, in order.

    A certain entity displaces a name that it crosses or repeats, unless the dictionary lists that
    name. Where one entity holds another, flat output has the longer, or else the listed one.
    """
    if not certain:
        return list(names)
    listed = [name for name in names if dictionary and dictionary.lists(name.text)]
    certain = list(disjoint(longest_first(certain)))
    certain_at = {at: each for each in certain for at in range(each.start, each.end)}
    kept: list[Entity] = []
    for outer, inside in families(names):
        at_ends = [certain_at[at] for at in (outer.start, outer.end - 1) if at in certain_at]
        if all(contains(outer, each) or contains(each, outer) for each in at_ends):
            kept += outer, *inside
    # The sort is stable, so of two with one span the certain one comes first.
    ranked = [*listed, *longest_first([*certain, *kept])]
    return in_order(uncrossed(ranked) if nested else disjoint(ranked))
