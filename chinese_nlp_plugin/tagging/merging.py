"""Making a model's names agree with those of the user's dictionary, which always win."""

from __future__ import annotations

from collections.abc import Sequence

from chinese_nlp_plugin.decoding.emissions import LabelledSpan, TaggingModel, rule_out
from chinese_nlp_plugin.decoding.nesting import contains
from chinese_nlp_plugin.tagging.outer import TaggedView, outer_names


def around_known(
    model: TaggingModel, tagged: Sequence[TaggedView], known: Sequence[Sequence[LabelledSpan]]
) -> list[TaggedView]:
    """Decode again each text in which a name of the model's crosses a known name.

    The known name is then ruled out, so that the model finds the best names on either side of it.
    """
    again = {}
    for number, (each, names) in enumerate(zip(tagged, known, strict=True)):
        if crossed := _crossed(names, each.names):
            again[number] = each.emissions.copy()
            for name in crossed:
                rule_out(again[number], name.start, name.end)
    views = [tagged[number].view for number in again]
    settled = list(tagged)
    for number, names in zip(again, outer_names(model, views, list(again.values())), strict=True):
        settled[number] = tagged[number]._replace(names=names)
    return settled


def _crossed(known: Sequence[LabelledSpan], found: Sequence[LabelledSpan]) -> list[LabelledSpan]:
    """Return the known names that a found one overlaps, with neither holding the other."""
    found_at = _by_position(found) if known else {}
    crossed = []
    for name in known:
        at_ends = [found_at[at] for at in (name.start, name.end - 1) if at in found_at]
        if any(not contains(other, name) and not contains(name, other) for other in at_ends):
            crossed.append(name)
    return crossed


def holding_known(
    found: Sequence[LabelledSpan], known: Sequence[LabelledSpan]
) -> list[LabelledSpan]:
    """Return the found names that hold a shorter known name, and so give way to it."""
    found_at = _by_position(found) if known else {}
    holding = {}
    for name in known:
        outer = found_at.get(name.start)
        if outer and contains(outer, name) and not contains(name, outer):
            holding[outer.start] = outer
    return list(holding.values())


def _by_position(names: Sequence[LabelledSpan]) -> dict[int, LabelledSpan]:
    return {at: name for name in names for at in range(name.start, name.end)}
