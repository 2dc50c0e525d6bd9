"""Opening a file as the document that its name, or the user, says it is."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import partial
from pathlib import PurePath
from typing import Any, cast

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.table import (
    BY_LANGUAGE_ID,
    BY_SUFFIX,
    NO_READER,
    SAVE_AS,
    TEXT,
    Format,
    Source,
)
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import DecodedText, StrPath, decode, read_bytes

MAX_TEXT_BYTES = 32 << 20  # For a format that has no limit of its own.


def suffix_of(name: StrPath) -> str:
    """Return a file's extension with its dot, in lower case."""
    return PurePath(name).suffix.lower()


def choose_format(name: StrPath, language: str | None = None) -> Format:
    """Return the format for a file's extension, or else for an editor's language id.

    Editors call whatever they do not know plain text, so that counts only without an extension.
    A file with no reader is read as plain text, but never written.
    """
    suffix = suffix_of(name)
    by_language = BY_LANGUAGE_ID.get(language or "", NO_READER)
    return BY_SUFFIX.get(suffix, NO_READER if suffix and by_language is TEXT else by_language)


def max_bytes(format: Format) -> int:
    """Return the size of the largest file that is read."""
    return format.max_mebibytes << 20 if format.max_mebibytes else MAX_TEXT_BYTES


def check_readable(name: str, format: Format) -> None:
    """Refuse a file that has no reader and is known not to be text."""
    if format is NO_READER and (suffix := suffix_of(name)) in SAVE_AS:
        cause = f"{suffix} files cannot be read; save it as {SAVE_AS[suffix]}"
        raise InputError(cause, name, code="no-reader")


def read_document(
    path: StrPath, encoding: str | None = None, *, format: Format | None = None, **options: Any
) -> Document:
    """Open a file on disk, as ``open_document`` does. One that is too large is not read."""
    name = os.fspath(path)
    format = format or choose_format(name)
    if os.path.isfile(name):
        _check_size(name, os.path.getsize(name), format)
    return open_document(name, read_bytes(name), encoding, format=format, **options)


def open_document(
    name: str,
    data: bytes,
    encoding: str | None = None,
    *,
    format: Format | None = None,
    join_lines: bool = True,
    switches: bool = True,
    fields: Sequence[str] = (),
) -> Document:
    """Open a file's bytes.

    Args:
        format: by default, the one that the extension names.
        join_lines: without it, each line of plain text is a passage.
        switches: without it, all prose is read, whatever the comments say.
        fields: the columns or keys to read in a data file. By default, all.
    """
    format = format or choose_format(name)
    check_readable(name, format)
    _check_size(name, len(data), format)
    decoded = partial(decode, data, name, encoding)
    return format.read(Source(name, data, decoded, join_lines, switches, fields))


def open_text(
    name: str, text: str, *, format: Format | None = None, **options: Any
) -> TextDocument:
    """Open a string, such as an editor's buffer, with the options of ``open_document``.

    Offsets count from its first character.
    """
    format = format or choose_format(name)
    if not format.is_text:
        raise InputError(f"the format {format.name} is not text, and needs a file", name)
    data = text.encode("utf-8", "surrogatepass")
    decoded = DecodedText(name, text, "utf-8", has_bom=False, data=data)
    return cast(TextDocument, format.read(Source(name, data, lambda: decoded, **options)))


def _check_size(name: str, size: int, format: Format) -> None:
    if size > (limit := max_bytes(format)):
        cause = f"the file is larger than the limit of {limit >> 20} MiB"
        raise InputError(cause, name, code="too-large")
