"""Texts of any length, to their entities."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Protocol

import numpy as np

from chinese_nlp_plugin.decoding.batching import Limits, map_batched, pad
from chinese_nlp_plugin.decoding.viterbi import Marginals, Scores, Transitions, finite, viterbi
from chinese_nlp_plugin.text import scripts
from chinese_nlp_plugin.text.annotations import Entity, Tagging
from chinese_nlp_plugin.text.splitting import Window, windows
from chinese_nlp_plugin.text.tags import to_spans
from chinese_nlp_plugin.text.vocabulary import PAD, Ids, Vocabulary

Span = tuple[int, int, str, float]


class TaggingModel(Protocol):
    """What a runtime offers for tagging."""

    source: Vocabulary
    tags: list[str]
    transitions: Transitions
    limits: Limits

    def emissions(self, tokens: Ids) -> Scores:
        """(batch, characters + EOS), padded on the right -> (batch, characters, tags)"""


def _passages(text: str) -> Iterator[list[Window]]:
    """Runs of overlapping windows. An entity may cross a seam within a run, but not between."""
    run: list[Window] = []
    for window in windows(text):
        run.append(window)
        if window.keep_end == window.end:
            yield run
            run = []


def _decode(model: TaggingModel, passages: list[Scores]) -> Iterator[list[Span]]:
    emissions, lengths = finite(pad(passages, 0)), np.array([len(p) for p in passages])
    marginals = Marginals(emissions, lengths, model.transitions)
    for row, path in enumerate(viterbi(emissions, lengths, model.transitions)):
        spans = []
        for start, end, label in to_spans([model.tags[tag] for tag in path[: lengths[row]]]):
            begin, inside = model.tags.index(f"B-{label}"), model.tags.index(f"I-{label}")
            spans.append((start, end, label, marginals.entity(row, start, end, begin, inside)))
        yield spans


def find_entities(
    model: TaggingModel, texts: Sequence[str], limits: Limits | None = None
) -> list[Tagging]:
    """Tag each text. The emissions of overlapping windows are joined before Viterbi runs."""
    runs = [(number, run) for number, text in enumerate(texts) for run in _passages(text)]
    tokens = [
        model.source.encode(scripts.as_simplified(texts[number][window.start : window.end]))
        for number, run in runs
        for window in run
    ]
    emitted = iter(
        map_batched(lambda batch: model.emissions(pad(batch, PAD)), tokens, limits or model.limits)
    )
    joined = [
        np.concatenate(
            [
                scores[window.keep_start - window.start : window.keep_end - window.start]
                for window, scores in zip(run, islice(emitted, len(run)), strict=True)
            ]
        )
        for _, run in runs
    ]
    decoded = map_batched(lambda batch: _decode(model, batch), joined, Limits(tokens=8192))

    found: list[list[Entity]] = [[] for _ in texts]
    for (number, run), spans in zip(runs, decoded, strict=True):
        for start, end, label, confidence in spans:
            start, end = run[0].start + start, run[0].start + end
            name = texts[number][start:end]
            if any(map(str.isalnum, name)):  # Spaces and marks alone name nothing.
                found[number].append(Entity(start, end, name, label, round(confidence, 4)))
    return [Tagging(text, tuple(entities)) for text, entities in zip(texts, found, strict=True)]
