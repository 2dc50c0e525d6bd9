"""The outermost names of texts of any length."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from chinese_nlp_plugin.decoding.emissions import (
    OUTER,
    LabelledSpan,
    TaggingModel,
    best_spans,
    emit,
    rule_out,
)
from chinese_nlp_plugin.decoding.viterbi import Scores
from chinese_nlp_plugin.tagging.boundaries import tidy
from chinese_nlp_plugin.tagging.layout import BARRIER, View
from chinese_nlp_plugin.text.splitting import windows


class TaggedView(NamedTuple):
    """A view, its emissions as (characters, levels, tags), and the outermost names in it."""

    view: View
    emissions: Scores
    names: list[LabelledSpan]


def tag_views(model: TaggingModel, views: Sequence[View]) -> list[TaggedView]:
    """Run the model on each view, and decode its outer level."""
    emissions = emissions_of(model, [view.for_model() for view in views])
    for view, scores in zip(views, emissions, strict=True):
        for barrier in BARRIER.finditer(view.text):
            rule_out(scores, *barrier.span())
    return list(map(TaggedView, views, emissions, outer_names(model, views, emissions)))


def emissions_of(model: TaggingModel, texts: Sequence[str]) -> list[Scores]:
    """Return the emissions of each text, pieced together from its windows."""
    placed = [(number, window) for number, text in enumerate(texts) for window in windows(text)]
    tokens = [model.source.encode(texts[number][w.start : w.end]) for number, w in placed]
    emitted = emit(model, tokens)
    shape = emitted[0].shape[1:] if emitted else (1, 1)
    joined: list[Scores] = [np.zeros((len(text), *shape)) for text in texts]
    for (number, window), scores in zip(placed, emitted, strict=True):
        kept = scores[window.keep_start - window.start : window.keep_end - window.start]
        joined[number][window.keep_start : window.keep_end] = kept
    return joined


def outer_names(
    model: TaggingModel, views: Sequence[View], emissions: Sequence[Scores]
) -> list[list[LabelledSpan]]:
    """Return the names on the best path through the outer level of each view."""
    placed = [
        (number, *span) for number, view in enumerate(views) for span in _window_groups(view.text)
    ]
    scores = [emissions[number][start:end, OUTER] for number, start, end in placed]
    decoded = best_spans(scores, model.tags, model.transitions)
    names: list[list[LabelledSpan]] = [[] for _ in views]
    for (number, start, _), spans in zip(placed, decoded, strict=True):
        names[number] += [span.moved(start) for span in spans]
    return [tidy(view.text, spans) for view, spans in zip(views, names, strict=True)]


def _window_groups(text: str) -> Iterator[tuple[int, int]]:
    """Yield the span of each group of overlapping windows, which is decoded as one."""
    start = None
    for window in windows(text):
        start = window.start if start is None else start
        if window.keep_end == window.end:
            yield start, window.end
            start = None
