"""Holding back edits inside names, which no dictionary can call misspelled."""

from __future__ import annotations

from collections.abc import Sequence

from chinese_nlp_plugin.decoding.entities import TaggingModel, find_entities
from chinese_nlp_plugin.text.annotations import Edit, apply_edits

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


def _in_names(
    tagger: TaggingModel, texts: Sequence[str], edits: Sequence[Sequence[Edit]]
) -> list[list[Edit]]:
    """For each text, those of its edits that lie in a name."""
    spans = [(number, *span) for number, found in enumerate(edits) for span in _surroundings(found)]
    taggings = find_entities(tagger, [texts[number][start:end] for number, start, end, _ in spans])
    found: list[list[Edit]] = [[] for _ in texts]
    for (number, start, _, inside), tagging in zip(spans, taggings, strict=True):
        named = {
            start + offset
            for name in tagging.entities
            if name.label in PROTECTED and name.confidence >= MIN_CONFIDENCE
            for offset in range(name.start, name.end)
        }
        found[number] += (edit for edit in inside if edit.start in named)
    return found


def outside_names(
    tagger: TaggingModel, texts: Sequence[str], edits: Sequence[Sequence[Edit]]
) -> list[list[Edit]]:
    """For each text, its edits less those that turn one name into another.

    A misspelled word often looks like a name to the tagger, but no longer once it is corrected.
    The edits must be in order, and must not change the length.
    """
    corrected = [apply_edits(*pair).corrected for pair in zip(texts, edits, strict=True)]
    held = map(set, _in_names(tagger, corrected, _in_names(tagger, texts, edits)))
    return [
        [edit for edit in found if edit not in names]
        for found, names in zip(edits, held, strict=True)
    ]
