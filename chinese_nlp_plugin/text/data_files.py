"""The tables that come with the package, each beside the module that reads it."""

from __future__ import annotations

from importlib import resources


def read_table(package: str, name: str) -> list[list[str]]:
    """The rows of a file in a package, split at white space. ``#`` starts a line of comment."""
    text = (resources.files(package) / name).read_text(encoding="utf-8")
    return [line.split() for line in text.splitlines() if line and not line.startswith("#")]
