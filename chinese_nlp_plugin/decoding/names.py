"""Holding back edits inside names, which no dictionary can call misspelled."""

from __future__ import annotations

from collections.abc import Sequence

from chinese_nlp_plugin.decoding.entities import TaggingModel, find_entities
from chinese_nlp_plugin.text.annotations import Edit

CONTEXT = 10  # The tagger reads this many characters on each side of an edit, not the whole text.
PROTECTED = frozenset({"PER"})
MIN_CONFIDENCE = 0.5


def _surroundings(edits: Sequence[Edit]) -> list[tuple[int, int, list[Edit]]]:
    """Spans round the edits, joined where they touch, each with its edits."""
    spans: list[tuple[int, int, list[Edit]]] = []
    for edit in edits:
        start, inside = max(0, edit.start - CONTEXT), list[Edit]()
        if spans and start <= spans[-1][1]:
            start, _, inside = spans.pop()
        inside.append(edit)
        spans.append((start, edit.end + CONTEXT, inside))
    return spans


def outside_names(
    tagger: TaggingModel, texts: Sequence[str], edits: Sequence[Sequence[Edit]]
) -> list[list[Edit]]:
    """For each text, those of its edits that lie in no name. They must be in order."""
    spans = [(number, *span) for number, found in enumerate(edits) for span in _surroundings(found)]
    taggings = find_entities(tagger, [texts[number][start:end] for number, start, end, _ in spans])
    kept: list[list[Edit]] = [[] for _ in texts]
    for (number, start, _, inside), tagging in zip(spans, taggings, strict=True):
        in_names = {
            start + offset
            for name in tagging.entities
            if name.label in PROTECTED and name.confidence >= MIN_CONFIDENCE
            for offset in range(name.start, name.end)
        }
        kept[number] += (edit for edit in inside if edit.start not in in_names)
    return kept
