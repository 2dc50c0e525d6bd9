"""The names of inputs, as a user gives them and as reports show them."""

from __future__ import annotations

import glob
import os

TEXT, STDIN = "<text>", "<stdin>"  # The names of inputs that are not files.
STDIN_ARGUMENT = "-"
LOCK_FILE = "~$"  # Word keeps ~$report.docx beside a document that is open.


def is_file(name: str) -> bool:
    """Return whether an input is a file, and not standard input or ``--text``."""
    return name not in (TEXT, STDIN)


def expand_wildcards(name: str) -> list[str]:
    """Return the paths that ``*``, ``**`` and ``?`` match. Windows' shells leave that to us.

    A path that exists, or that matches nothing, stands for itself.
    """
    if os.path.lexists(name):
        return [name]
    matches = sorted(glob.glob(name.replace("[", "[[]"), recursive=True))
    return [path for path in matches if not os.path.basename(path).startswith(LOCK_FILE)] or [name]
