"""Writing a table of the package, with a heading that says where it comes from."""

from __future__ import annotations

import inspect
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType


def write_table(
    reader: ModuleType, name: str, heading: str, lines: Iterable[str], script: str
) -> None:
    """Write the file ``name`` beside the module that reads it."""
    origin = f"Built by scripts/build/{Path(script).name}; docs/checks.md credits the sources."
    text = "\n".join([f"# {heading} {origin}", *lines]) + "\n"
    Path(inspect.getfile(reader)).with_name(name).write_bytes(text.encode())
