"""Showing a file's name, which may hold any bytes, without harm to a terminal or a parser."""

from __future__ import annotations

import os
import re
from pathlib import Path

from chinese_nlp_plugin.text.characters import SURROGATE

# Controls, other line ends, and marks that turn the direction of writing.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def valid_unicode(text: str) -> str:
    r"""Show each byte that did not decode, as in a name in GBK, like ``\xd6``."""
    return SURROGATE.sub(lambda match: f"\\x{ord(match[0]) & 0xFF:02x}", text)


def printable(text: str) -> str:
    """Return the text on one line, with its control characters escaped."""
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], valid_unicode(text))


def from_working_folder(name: str) -> Path:
    """Return the file's real path, which is relative if the file lies in the working folder."""
    # Both are resolved, as the real path of a mapped drive on Windows is that of its share.
    path, folder = (Path(os.path.realpath(each)) for each in (name, Path.cwd()))
    return path.relative_to(folder) if path.is_relative_to(folder) else path


def from_repository(name: str) -> Path:
    """Return the file's path as GitHub wants it: from the top of its repository, if it has one.

    The repository of the working folder comes first, as the file's own may be a submodule.
    """
    from chinese_nlp_plugin.settings.ignoring import repository_of  # It is slow to import.

    path, folder = (Path(os.path.realpath(each)) for each in (name, Path.cwd()))
    for top in map(repository_of, (folder, path.parent)):
        if top and path.is_relative_to(top):
            return path.relative_to(top)
    return from_working_folder(name)
