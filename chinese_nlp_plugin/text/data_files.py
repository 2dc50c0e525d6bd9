"""Reading the tables that come with this package, and with OpenCC."""

from __future__ import annotations

from functools import cache
from importlib import resources


def read_table(package: str, name: str) -> list[list[str]]:
    """Return the rows of a packaged file, split at white space. ``#`` starts a comment line."""
    text = (resources.files(package) / name).read_text(encoding="utf-8")
    return [line.split() for line in text.splitlines() if line and not line.startswith("#")]


@cache
def character_table(name: str) -> dict[str, tuple[str, ...]]:
    """Return what each entry of a table of OpenCC's may convert to, the usual choice first."""
    rows = read_table("opencc", f"dictionary/{name}.txt")
    return {row[0]: tuple(row[1:]) for row in rows if row}
