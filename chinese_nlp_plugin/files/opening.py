"""Opening a file that the user named."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterable

from chinese_nlp_plugin.errors import InputError

StrPath = str | os.PathLike[str]


def cause_of(error: OSError) -> str:
    """Return the system's message, with a hint on Windows, where an open file is only "denied"."""
    cause = error.strerror or str(error)
    may_be_open = sys.platform == "win32" and isinstance(error, PermissionError)
    if may_be_open and os.path.isfile(error.filename or ""):
        return f"{cause}; if it is open in Word or another program, close it and try again"
    return cause


def open_input(path: StrPath) -> io.BufferedReader:
    """Open a file for reading bytes. A failure is an ``InputError``."""
    try:
        return open(path, "rb")
    except OSError as error:
        is_pattern = not {"*", "?"}.isdisjoint(str(path)) and not os.path.lexists(path)
        cause = "no file matches" if is_pattern else cause_of(error)
        raise InputError(cause, path, code="unreadable") from None


def read_bytes(path: StrPath) -> bytes:
    """Return the whole contents of the file."""
    with open_input(path) as stream:
        return stream.read()


def is_among(file: StrPath | int, files: Iterable[os.stat_result]) -> bool:
    """Whether a path or an open descriptor is one of these files, under whatever name."""
    try:
        status = os.stat(file)
    except OSError:
        return False
    return any(os.path.samestat(status, other) for other in files)
