"""Which characters look alike. ``scripts/build/shapes.py`` computes the tables from glyphs."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from importlib import resources

LOOK_ALIKES = 12


@cache
def _table(name: str) -> dict[str, str]:
    rows = (resources.files(__package__) / name).read_text(encoding="utf-8").split()
    return {row[0]: row[1:] for row in rows}


def look_alikes(character: str) -> str:
    """Return up to ``LOOK_ALIKES`` characters that resemble this one, the closest first."""
    return _table("shapes.txt").get(character, "")


def look_alike(one: str, other: str) -> bool:
    """Whether either character is among the look-alikes of the other."""
    return one in look_alikes(other) or other in look_alikes(one)


def twins() -> Mapping[str, str]:
    """Map each rare character that can hardly be told from a common one to that one."""
    return _table("twins.txt")
