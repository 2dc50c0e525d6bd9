"""Telling a list of names from a name that white space has cut in two.

The text is first tagged with every doubtful gap open. The gaps between items that then prove to be
names stay open, and the text is tagged again with the others closed.
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from chinese_nlp_plugin.decoding.emissions import TaggingModel
from chinese_nlp_plugin.tagging.layout import LINE_END, TAB, WIDE_SPACE, Layout
from chinese_nlp_plugin.tagging.outer import TaggedView, tag_views

_ITEM = re.compile(f"[^{WIDE_SPACE}{TAB}{LINE_END}：:。]+")
_MIN_CONFIDENCE = 0.5  # Of a name that counts as evidence of a list.


class _Item(NamedTuple):
    """The text between two gaps."""

    gap: int | None  # The doubtful gap before it, as an offset in the passage.
    after_space: bool
    starts_with_name: bool
    labels: frozenset[str]  # Of the names that make up all of it. Empty if it holds anything else.


def tag_settled(model: TaggingModel, texts: Sequence[str]) -> list[TaggedView]:
    """Tag each text, with each of its doubtful gaps open or closed as its names suggest."""
    layouts = [Layout(text) for text in texts]
    tagged = tag_views(model, [layout.view(layout.gaps) for layout in layouts])
    again = {}
    for number, layout in enumerate(layouts):
        if layout.gaps:
            apart = set(_gaps_of_lists(tagged[number], layout.gaps))
            if apart != layout.gaps:
                again[number] = layout.view(apart)
    for number, retagged in zip(again, tag_views(model, list(again.values())), strict=True):
        tagged[number] = retagged
    return tagged


def _gaps_of_lists(tagged: TaggedView, gaps: Container[int]) -> Iterator[int]:
    """Yield the doubtful gaps that part the items of a list."""
    for group in _item_groups(tagged, gaps):
        mostly_names = 2 * sum(bool(item.labels) for item in group) > len(group)
        for left, right in pairwise(group):
            between_names = bool(left.labels) and right.starts_with_name
            after_person = left.labels == {"PER"} and right.after_space
            if right.gap is not None and (mostly_names or between_names or after_person):
                yield right.gap


def _item_groups(tagged: TaggedView, gaps: Container[int]) -> list[list[_Item]]:
    """Group the items of the text, so that only doubtful gaps lie within a group."""
    view = tagged.view
    names = {name.start: name for name in tagged.names if name.confidence >= _MIN_CONFIDENCE}
    groups: list[list[_Item]] = []
    for match in _ITEM.finditer(view.text):
        start, end = match.span()
        labels, reached = set(), start
        while reached in names:
            labels.add(names[reached].label)
            reached = names[reached].end
        # One character alone is more likely a piece of a name than a name.
        is_names = reached == end and end - start > 1
        follows_gap = start > 0 and view.offsets[start - 1] in gaps
        item = _Item(
            gap=view.offsets[start - 1] if follows_gap else None,
            after_space=view.text[start - 1 : start] == WIDE_SPACE,
            starts_with_name=reached - start > 1,
            labels=frozenset(labels if is_names else ()),
        )
        if follows_gap and groups:
            groups[-1].append(item)
        else:
            groups.append([item])
    return groups
