"""Errors that blame the input or the installation, and not the program."""

from __future__ import annotations

import importlib.util
import sys
from typing import Any

# What the extras bring that fairseq itself does not: each module's distribution.
_ADDED_TO_FAIRSEQ = {
    "conllu": "conllu",
    "matplotlib": "matplotlib",
    "sklearn": "scikit-learn",
    "torchcrf": "pytorch-crf",
    "transformers": "transformers",
}


class InputError(ValueError):
    """A file, model or argument cannot be used. It prints as one line, ``file:line: cause``.

    ``code`` names the kind of fault, such as ``too-large``, so that the web page can explain it in
    its reader's language.
    """

    def __init__(
        self, cause: str, file: object = None, line: int | None = None, code: str = ""
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = None if file is None else str(file)
        self.line = line
        self.code = code

    def __str__(self) -> str:
        if self.file is None:
            return self.cause
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.cause}"


def check_version(version: object, where: object, newest: int) -> None:
    """Refuse stored data from a later release, whose format is newer than ``newest``."""
    if not isinstance(version, int) or version < 1:
        raise InputError(f"damaged: {version!r} is not a format version", where)
    if version > newest:
        raise InputError(
            f"{where}: format version {version} is newer than this release reads ({newest}); "
            "upgrade chinese_nlp_plugin"
        )


def require(module: str, extra: str) -> Any:
    """Import a module that comes with one of the package's extras, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        missing = isinstance(error, ModuleNotFoundError) and error.name == module
        cause = "" if missing else f" ({first_line(error)})"
        raise InputError(f"this needs {module}{cause}: {_how_to_install(module, extra)}") from None


def _how_to_install(module: str, extra: str) -> str:
    advice = f'in a clone of the project, run pip install ".[{extra}]"'
    if sys.version_info >= (3, 14):
        return f"{advice} with Python 3.10 to 3.13, since fairseq runs on no later one"
    if module in _ADDED_TO_FAIRSEQ and importlib.util.find_spec("fairseq"):
        return f"{advice}, or pip install {_ADDED_TO_FAIRSEQ[module]} to keep your own fairseq"
    return advice


def first_line(error: BaseException) -> str:
    """Return a library's error in one line, with its type."""
    return f"{type(error).__name__}: {error}".strip().splitlines()[0]
