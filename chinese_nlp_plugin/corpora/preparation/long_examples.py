"""Cutting a long example into windows, each with its own corrections or entities."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import replace

from chinese_nlp_plugin.decoding.partial_labels import certain
from chinese_nlp_plugin.results import Entity, Tagging
from chinese_nlp_plugin.text.differences import Pair, differences
from chinese_nlp_plugin.text.splitting import WINDOW, training_spans


def split_pair(pair: Pair, limit: int = WINDOW) -> list[Pair]:
    """Cut a pair into windows of at most ``limit`` characters, but never inside a slip."""
    if len(pair.text) <= limit:
        return [pair] if pair.text else []
    slips = [each for each in differences(pair.text, pair.corrected) if each.kind != "spelling"]
    touched = {at for slip in slips for at in range(slip.start, slip.end + 1)}

    def in_corrected(offset: int) -> int:
        growth = (len(slip.right) - len(slip.wrong) for slip in slips if slip.end < offset)
        return offset + sum(growth) if offset < len(pair.text) else len(pair.corrected)

    return [
        Pair(pair.text[start:end], pair.corrected[in_corrected(start) : in_corrected(end)])
        for start, end in training_spans(pair.text, limit, touched - {len(pair.text)})
    ]


def split_tagging(tagging: Tagging, limit: int = WINDOW) -> list[Tagging]:
    """Cut a tagged text into windows of at most ``limit`` characters, unless an entity is longer.

    No entity is cut, but a span with a partial label may be.
    """
    text = tagging.text
    if len(text) <= limit:
        return [tagging] if text else []
    inside = {at for each in certain(tagging.entities) for at in range(each.start + 1, each.end)}
    spans = list(training_spans(text, limit, inside))
    starts = [start for start, _ in spans]
    entities: list[list[Entity]] = [[] for _ in spans]
    for entity in tagging.entities:
        first, last = (bisect_right(starts, at) - 1 for at in (entity.start, entity.end - 1))
        for number in range(first, last + 1):
            shift, window_end = spans[number]
            start, end = max(entity.start, shift), min(entity.end, window_end)
            moved = replace(entity, start=start - shift, end=end - shift, text=text[start:end])
            entities[number].append(moved)
    return [
        Tagging(text[start:end], tuple(found))
        for (start, end), found in zip(spans, entities, strict=True)
    ]
