"""Errors that blame the input or the installation, and not the program."""

from __future__ import annotations

import importlib
from typing import Any


class InputError(ValueError):
    """A file, model or argument cannot be used. The message is one line that says why."""


def require(module: str, extra: str) -> Any:
    """Import a module that comes with one of the package's extras."""
    try:
        return importlib.import_module(module)
    except ImportError:
        raise InputError(
            f'this needs {module}: in a clone of the project, run pip install ".[{extra}]"'
        ) from None
