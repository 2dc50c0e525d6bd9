"""Marking entities in their text, where one may lie inside another."""

from __future__ import annotations

from collections.abc import Callable

from chinese_nlp_plugin.results import Entity, Tagging
from chinese_nlp_plugin.text.editing import spliced


def marked(
    tagging: Tagging,
    opening: Callable[[Entity], str],
    closing: Callable[[Entity], str],
    plain: Callable[[str], str] = str,
) -> str:
    """Return the text, passed through ``plain``, with each entity opened and closed."""
    marks: list[tuple[int, str]] = []
    still_open: list[Entity] = []
    for entity in tagging.entities:
        while still_open and still_open[-1].end <= entity.start:
            ended = still_open.pop()
            marks.append((ended.end, closing(ended)))
        marks.append((entity.start, opening(entity)))
        still_open.append(entity)
    marks += [(entity.end, closing(entity)) for entity in reversed(still_open)]

    return spliced(tagging.text, ((at, at, mark) for at, mark in marks), plain)
