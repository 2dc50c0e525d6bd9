"""Finding the changes that fall in people's names, which no dictionary can call misspelled."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from chinese_nlp_plugin.results import Entity
from chinese_nlp_plugin.text.name_odds import shares
from chinese_nlp_plugin.text.sums import is_plainly_in_a_sum

if TYPE_CHECKING:
    from chinese_nlp_plugin.decoding.emissions import TaggingModel

CONTEXT = 10  # The tagger reads this many characters on each side of a change, not the whole text.
MIN_CONFIDENCE = 0.5

_TITLE = re.compile("先生|女士|小姐|太太|夫人|教授|博士|院士|同志")


class Change(NamedTuple):
    """``text[start:end]`` would become ``replacement``. Both are Simplified.

    ``written`` is the text in its own script.
    """

    text: str
    start: int
    end: int
    replacement: str
    written: str = ""


class _Excerpt(NamedTuple):
    before: str
    middle: str
    after: str


def _is_a_person(entity: Entity) -> bool:
    return entity.label == "PER" and entity.confidence >= MIN_CONFIDENCE


def _excerpt(change: Change) -> _Excerpt:
    text, start, end = change[:3]
    before, after = text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT]
    return _Excerpt(before, text[start:end], after)


def _names_met(tagger: TaggingModel, excerpts: Sequence[_Excerpt]) -> list[list[Entity]]:
    """Return the people's names that overlap each excerpt's middle, or enclose an empty one."""
    from chinese_nlp_plugin.tagging.pipeline import find_entities  # --help does without numpy.

    taggings = find_entities(tagger, ["".join(excerpt) for excerpt in excerpts])
    found = []
    for excerpt, tagging in zip(excerpts, taggings, strict=True):
        start, end = len(excerpt.before), len(excerpt.before) + len(excerpt.middle)
        people = filter(_is_a_person, tagging.entities)
        found.append([name for name in people if name.start < end and start < name.end])
    return found


def _is_before_a_title(change: Change) -> bool:
    """Return whether a change of Traditional form lies in a name before a title such as 小姐.

    The tagger misses many names that are also words, such as 白云.
    """
    text, start, end = change[:3]
    title = _TITLE.search(text, end, end + 4)
    if title is None or change.replacement != text[start:end]:
        return False
    starts = range(max(0, title.start() - 3), start + 1)
    return any(text[at] in shares()["surname"] for at in starts)


def _still_names(
    tagger: TaggingModel, changes: Sequence[Change], in_names: Sequence[bool]
) -> list[bool]:
    """Return for each change whether its place is in a name both before and after it is made.

    A misspelled word often looks like a name to the tagger, but no longer once it is corrected.
    """
    verdicts = list(in_names)
    # Taking a character off the edge of a name leaves no name around the place to look for.
    doubtful = [at for at, change in enumerate(changes) if verdicts[at] and change.replacement]
    corrected = [_excerpt(changes[at])._replace(middle=changes[at].replacement) for at in doubtful]
    for at, names in zip(doubtful, _names_met(tagger, corrected), strict=True):
        verdicts[at] = bool(names)
    return verdicts


def renamings(tagger: TaggingModel, changes: Sequence[Change]) -> list[bool]:
    """Return for each change whether it would turn one name into another."""
    met = _names_met(tagger, [_excerpt(change) for change in changes])
    in_names = [
        bool(names) and not is_plainly_in_a_sum(change.text, change.start)  # As 陆佰元整 is.
        for change, names in zip(changes, met, strict=True)
    ]
    verdicts = _still_names(tagger, changes, in_names)
    return [held or _is_before_a_title(each) for held, each in zip(verdicts, changes, strict=True)]


def parts_of_names(tagger: TaggingModel, changes: Sequence[Change]) -> list[bool]:
    """Return for each change whether it alters only some characters of a person's name."""
    excerpts = [_excerpt(change) for change in changes]
    in_part = [
        any(name.text not in excerpt.middle for name in names)
        for excerpt, names in zip(excerpts, _names_met(tagger, excerpts), strict=True)
    ]
    return _still_names(tagger, changes, in_part)
