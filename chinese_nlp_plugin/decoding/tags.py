"""Entities as tags, one for each character, and back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from chinese_nlp_plugin.decoding.nesting import levels, outermost
from chinese_nlp_plugin.results import Tagging

OUTSIDE = "O"
LEVEL_MARK = "|"  # Joins the tags of one character in nested entities: B-ORG|B-LOC.


def tag_set(labels: Iterable[str]) -> list[str]:
    """Return ``O``, and then ``B-`` and ``I-`` for each label."""
    return [OUTSIDE, *(f"{prefix}-{label}" for label in sorted(set(labels)) for prefix in "BI")]


def labels_of(tags: Iterable[str]) -> set[str]:
    """Return the labels of the entities that these tags can mark."""
    return {tag[2:] for tag in tags if tag != OUTSIDE}


def may_follow(previous: str, tag: str) -> bool:
    """Whether BIO allows the step. The start of a sentence counts as ``O``."""
    return not tag.startswith("I-") or (previous != OUTSIDE and previous[2:] == tag[2:])


def to_tags(tagging: Tagging) -> list[str]:
    """Return the BIO tag of each character. Only the outermost entities count."""
    tags = [OUTSIDE] * len(tagging.text)
    for entity in outermost(tagging.entities):
        inside = [f"I-{entity.label}"] * (entity.end - entity.start - 1)
        tags[entity.start : entity.end] = [f"B-{entity.label}", *inside]
    return tags


def to_nested_tags(tagging: Tagging) -> list[str]:
    """Return each character's tag in every entity that holds it, from the outside in."""
    outer, *inner_levels = levels(tagging)
    tags = to_tags(outer)
    for level in inner_levels:
        for at, tag in enumerate(to_tags(level)):
            if tag != OUTSIDE:
                tags[at] += LEVEL_MARK + tag
    return tags


def to_spans(tags: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """Yield ``(start, end, label)`` for each ``B-`` tag and the matching ``I-`` tags after it."""
    for start, tag in enumerate(tags):
        if tag.startswith("B-"):
            end, inside = start + 1, f"I-{tag[2:]}"
            while end < len(tags) and tags[end] == inside:
                end += 1
            yield start, end, tag[2:]
