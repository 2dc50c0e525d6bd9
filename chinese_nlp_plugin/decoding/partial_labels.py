"""Spans whose labels a corpus gives only in part.

Such a span has a label that starts with ``?`` and lists what its characters may be:

- ``?LOC``: one place, or several in a row.
- ``?LOC|O``: places, or no entity, in any arrangement.
- ``?``: anything. Laid exactly over an entity, it says that the names inside that are not marked.
"""

from __future__ import annotations

from collections.abc import Iterable

from chinese_nlp_plugin.decoding.tags import OUTSIDE
from chinese_nlp_plugin.results import Entity

UNKNOWN = "?"


def is_partial(label: str) -> bool:
    """Whether the label leaves a choice."""
    return label.startswith(UNKNOWN)


def partial_label(*choices: str) -> str:
    """Return the label that allows these labels, of which ``O`` may be one."""
    return UNKNOWN + "|".join(choices)


def allows(label: str, tag: str) -> bool:
    """Whether a character under a partial label may have the BIO tag."""
    choice = OUTSIDE if tag == OUTSIDE else tag[2:]
    return label == UNKNOWN or choice in label.removeprefix(UNKNOWN).split("|")


def certain(entities: Iterable[Entity]) -> list[Entity]:
    """Return the entities whose labels are not partial."""
    return [entity for entity in entities if not is_partial(entity.label)]
