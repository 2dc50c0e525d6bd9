"""The names inside names, to any depth, from a tagger's inner level."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from chinese_nlp_plugin.decoding.emissions import INNER, LabelledSpan, TaggingModel, best_spans
from chinese_nlp_plugin.decoding.viterbi import Scores
from chinese_nlp_plugin.tagging.boundaries import tidy
from chinese_nlp_plugin.tagging.outer import TaggedView, emissions_of

_SHORTEST_PARENT = 3  # An inner name that is shorter holds no name worth a second reading.


class _Parent(NamedTuple):
    number: int  # Of its text.
    name: LabelledSpan
    emissions: Scores  # Of its own characters.


def inner_names(
    model: TaggingModel, tagged: Sequence[TaggedView], names: Sequence[Sequence[LabelledSpan]]
) -> list[list[LabelledSpan]]:
    """Return, for each text, every name that lies inside one of its ``names``.

    The inner level gives the names directly inside a name. To go deeper, each of those is read
    again on its own. The confidence of an inner name includes that of the names around it.
    """
    found: list[list[LabelledSpan]] = [[] for _ in tagged]
    if not any(names) or model.inner_transitions is None:
        return found
    parents = [
        _Parent(number, name, tagged[number].emissions[name.start : name.end])
        for number, outer in enumerate(names)
        for name in outer
    ]
    while parents:
        scores = [parent.emissions[:, INNER] for parent in parents]
        decoded = best_spans(scores, model.tags, model.inner_transitions)
        deeper: list[tuple[int, LabelledSpan]] = []
        for (number, parent, _), spans in zip(parents, decoded, strict=True):
            children = _children(tagged[number].view.text, parent, spans)
            found[number] += children
            deeper += [(number, c) for c in children if c.end - c.start >= _SHORTEST_PARENT]
        texts = [tagged[number].view.text[name.start : name.end] for number, name in deeper]
        alone = emissions_of(model, texts)
        parents = [_Parent(*place, each) for place, each in zip(deeper, alone, strict=True)]
    return found


def _children(text: str, parent: LabelledSpan, spans: Sequence[LabelledSpan]) -> list[LabelledSpan]:
    """Place the spans decoded within ``parent`` in its text, leaving out one that is all of it."""
    return [
        span._replace(confidence=span.confidence * parent.confidence).moved(parent.start)
        for span in tidy(text[parent.start : parent.end], spans)
        if span.end - span.start < parent.end - parent.start
    ]
