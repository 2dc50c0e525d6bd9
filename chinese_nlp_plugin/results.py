"""What we say about a text. Offsets count code points, and ``end`` is exclusive."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Edit:
    """``text[start:end]``, which reads ``original``, should read ``replacement``.

    An insertion has ``start == end``, and a deletion has an empty ``replacement``. A suspect with
    nothing to propose has ``replacement == original``. ``alternatives`` are other replacements,
    the best first. ``rule`` is the id of the rule that found it, ``kind`` is that rule's family,
    such as ``spelling`` or ``punctuation``, and ``message`` says why the text is wrong.
    An edit is ``safe`` if its kind was measured to be right 99 times in 100 on real documents.
    Only safe edits are written to a file that no one reviews.
    """

    start: int
    end: int
    original: str
    replacement: str
    confidence: float
    kind: str = "spelling"
    alternatives: tuple[str, ...] = ()
    rule: str = ""
    message: str = ""
    safe: bool = False


@dataclass(frozen=True)
class Correction:
    """A text, the same text corrected, and the edits between them in order of position.

    ``suspects`` are worth a look, but have not been applied. They overlap no edit.
    """

    text: str
    corrected: str
    edits: tuple[Edit, ...]
    suspects: tuple[Edit, ...] = ()


@dataclass(frozen=True)
class Entity:
    """A name of type ``label``, standing at ``[start:end]`` of its text.

    ``value`` is the normal form of a date, a sum or an identifier, or the full name that an alias
    stands for. Any other entity has none.
    """

    start: int
    end: int
    text: str
    label: str
    confidence: float = 1.0
    value: str | None = None


@dataclass(frozen=True)
class Tagging:
    """A text and its entities, in order of position."""

    text: str
    entities: tuple[Entity, ...]
