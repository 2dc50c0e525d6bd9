"""Cutting an over-long example into several, with its answers."""

from __future__ import annotations

from dataclasses import replace

from chinese_nlp_plugin.text.annotations import Pair, Tagging
from chinese_nlp_plugin.text.differences import differences
from chinese_nlp_plugin.text.splitting import WINDOW, pieces


def split_pair(pair: Pair, limit: int = WINDOW) -> list[Pair]:
    """Pieces of at most ``limit`` characters, unless one slip is longer. No slip is cut."""
    if len(pair.text) <= limit:
        return [pair] if pair.text else []
    slips = [each for each in differences(pair.text, pair.corrected) if each.kind != "spelling"]
    touched = {at for slip in slips for at in range(slip.start, slip.end + 1)}

    def in_corrected(offset: int) -> int:
        growth = (len(slip.right) - len(slip.wrong) for slip in slips if slip.end < offset)
        return offset + sum(growth) if offset < len(pair.text) else len(pair.corrected)

    return [
        Pair(pair.text[start:end], pair.corrected[in_corrected(start) : in_corrected(end)])
        for start, end in pieces(pair.text, limit, touched - {len(pair.text)})
    ]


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
