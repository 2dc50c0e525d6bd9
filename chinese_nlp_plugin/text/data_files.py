"""The tables that come with the package, each beside the module that reads it."""

from __future__ import annotations

from importlib import resources


def read_table(package: str, name: str) -> list[list[str]]:
    """Return the rows of a packaged file, split at white space. ``#`` starts a comment line."""
    text = (resources.files(package) / name).read_text(encoding="utf-8")
    return [line.split() for line in text.splitlines() if line and not line.startswith("#")]
