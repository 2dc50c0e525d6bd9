"""Cutting an over-long example into several, with its answers."""

from __future__ import annotations

from dataclasses import replace

from chinese_nlp_plugin.text.annotations import Pair, Tagging
from chinese_nlp_plugin.text.splitting import WINDOW, pieces


def split_pair(pair: Pair, limit: int = WINDOW) -> list[Pair]:
    """Pieces of at most ``limit`` characters."""
    return [Pair(pair.text[a:b], pair.corrected[a:b]) for a, b in pieces(pair.text, limit)]


def split_tagging(tagging: Tagging, limit: int = WINDOW) -> list[Tagging]:
    """Pieces of at most ``limit`` characters, unless one entity is longer. No entity is cut."""
    inside = {at for entity in tagging.entities for at in range(entity.start + 1, entity.end)}
    return [
        Tagging(
            tagging.text[a:b],
            tuple(
                replace(entity, start=entity.start - a, end=entity.end - a)
                for entity in tagging.entities
                if a <= entity.start < b
            ),
        )
        for a, b in pieces(tagging.text, limit, inside)
    ]
