"""Finding the guesses that fall in people's names, which no dictionary can call misspelled."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from chinese_nlp_plugin.decoding.entities import TaggingModel
from chinese_nlp_plugin.tagging.entities import find_entities
from chinese_nlp_plugin.text.annotations import Entity

CONTEXT = 10  # The tagger reads this many characters on each side of a change, not the whole text.
MIN_CONFIDENCE = 0.5


class Change(NamedTuple):
    """``text[start:end]`` would become ``replacement``."""

    text: str
    start: int
    end: int
    replacement: str


class _Excerpt(NamedTuple):
    before: str
    middle: str
    after: str


def _is_a_person(entity: Entity) -> bool:
    return entity.label == "PER" and entity.confidence >= MIN_CONFIDENCE


def _in_names(tagger: TaggingModel, excerpts: Sequence[_Excerpt]) -> list[bool]:
    """For each excerpt, whether a name overlaps its middle, or encloses an empty one."""
    taggings = find_entities(tagger, ["".join(excerpt) for excerpt in excerpts])
    verdicts = []
    for excerpt, tagging in zip(excerpts, taggings, strict=True):
        start, end = len(excerpt.before), len(excerpt.before) + len(excerpt.middle)
        people = filter(_is_a_person, tagging.entities)
        verdicts.append(any(name.start < end and start < name.end for name in people))
    return verdicts


def renamings(tagger: TaggingModel, changes: Sequence[Change]) -> list[bool]:
    """For each change, whether it would turn one name into another.

    A misspelled word often looks like a name to the tagger, but no longer once it is corrected.
    """
    as_written = [
        _Excerpt(text[max(0, start - CONTEXT) : start], text[start:end], text[end : end + CONTEXT])
        for text, start, end, _ in changes
    ]
    verdicts = _in_names(tagger, as_written)
    # Taking a character off the edge of a name leaves no name around the place to look for.
    doubtful = [at for at, change in enumerate(changes) if verdicts[at] and change.replacement]
    corrected = [as_written[at]._replace(middle=changes[at].replacement) for at in doubtful]
    for at, still_a_name in zip(doubtful, _in_names(tagger, corrected), strict=True):
        verdicts[at] = still_a_name
    return verdicts
