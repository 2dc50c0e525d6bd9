"""Making edits in a text."""

from __future__ import annotations

from collections.abc import Iterable

from chinese_nlp_plugin.results import Correction, Edit


def apply_edits(text: str, edits: Iterable[Edit]) -> Correction:
    """Make the edits, which must not overlap, and leave every other character as it is."""
    ordered = tuple(sorted(edits, key=lambda edit: (edit.start, edit.end)))
    parts: list[str] = []
    position = 0
    for edit in ordered:
        parts += text[position : edit.start], edit.replacement
        position = edit.end
    return Correction(text, "".join(parts) + text[position:], ordered)
