"""Errors that blame the input or the installation, and not the program."""

from __future__ import annotations

import importlib
from typing import Any


class InputError(ValueError):
    """A file, model or argument cannot be used. The message is one line that says why."""


def check_version(version: object, where: object, newest: int) -> None:
    """Refuse stored data from a later release, whose format is newer than ``newest``."""
    if not isinstance(version, int) or version < 1:
        raise InputError(f"{where}: damaged: {version!r} is not a format version")
    if version > newest:
        raise InputError(
            f"{where}: format version {version} is newer than this release reads ({newest}); "
            "upgrade chinese_nlp_plugin"
        )


def require(module: str, extra: str) -> Any:
    """Import a module that comes with one of the package's extras."""
    try:
        return importlib.import_module(module)
    except ImportError:
        raise InputError(
            f'this needs {module}: in a clone of the project, run pip install ".[{extra}]"'
        ) from None
