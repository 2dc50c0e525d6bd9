"""OpenCC's character tables, which its converter does not expose."""

from __future__ import annotations

from functools import cache
from importlib import resources


@cache
def character_table(name: str) -> dict[str, tuple[str, ...]]:
    """Return what each entry of a table may convert to, the usual choice first."""
    table = resources.files("opencc") / "dictionary" / f"{name}.txt"
    rows = (line.split() for line in table.read_text(encoding="utf-8").splitlines())
    return {row[0]: tuple(row[1:]) for row in rows if row}
