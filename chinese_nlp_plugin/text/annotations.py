"""What we say about a text. Offsets count code points, and ``end`` is exclusive."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Edit:
    """``text[start:end]``, which reads ``original``, should read ``replacement``.

    An insertion has ``start == end``, and a deletion has an empty ``replacement``. ``kind`` is
    ``spelling``, ``missing``, ``surplus``, ``swapped``, ``punctuation``, ``name`` or ``rule``.
    ``alternatives`` are other replacements, the best first.
    """

    start: int
    end: int
    original: str
    replacement: str
    confidence: float
    kind: str = field(default="spelling", compare=False)
    alternatives: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Correction:
    """A text, the same text corrected, and the edits between them in order of position.

    ``suspects`` are worth a look, but have not been applied. They overlap no edit.
    """

    text: str
    corrected: str
    edits: tuple[Edit, ...]
    suspects: tuple[Edit, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Entity:
    """A name of type ``label``, standing at ``[start:end]`` of its text."""

    start: int
    end: int
    text: str
    label: str
    confidence: float = 1.0


@dataclass(frozen=True)
class Tagging:
    """A text and its entities, in order of position."""

    text: str
    entities: tuple[Entity, ...]


@dataclass(frozen=True)
class Pair:
    """A sentence of a spelling corpus: as it was written, and as it should be."""

    text: str
    corrected: str


def apply_edits(text: str, edits: Iterable[Edit]) -> Correction:
    """Make the edits, which must not overlap, and leave every other character as it is."""
    ordered = tuple(sorted(edits, key=lambda edit: (edit.start, edit.end)))
    parts: list[str] = []
    position = 0
    for edit in ordered:
        parts += text[position : edit.start], edit.replacement
        position = edit.end
    return Correction(text, "".join(parts) + text[position:], ordered)
