"""Opening a file that the user named."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable

from chinese_nlp_plugin.errors import InputError

StrPath = str | os.PathLike[str]


def open_input(path: StrPath) -> io.BufferedReader:
    """The file, open for reading bytes. A failure to open it is an ``InputError``."""
    try:
        return open(path, "rb")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def read_bytes(path: StrPath) -> bytes:
    """The whole contents of the file."""
    with open_input(path) as stream:
        return stream.read()


def is_among(file: StrPath | int, files: Iterable[os.stat_result]) -> bool:
    """Whether a path or an open descriptor is one of these files, under whatever name."""
    try:
        status = os.stat(file)
    except OSError:
        return False
    return any(os.path.samestat(status, other) for other in files)
