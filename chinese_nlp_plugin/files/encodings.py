"""Choosing the codec for a file's bytes."""

from __future__ import annotations

import codecs

from chinese_nlp_plugin.errors import InputError

BOM = "\ufeff"

# UTF-32 comes first, as its little-endian mark starts with UTF-16's.
_WITH_A_MARK = ("utf-32-le", "utf-32-be", "utf-8", "utf-16-le", "utf-16-be", "gb18030")


class ForeignTextError(InputError):
    """A file is in a legacy encoding of another language, such as Shift-JIS."""


def choose_encoding(data: bytes, name: str, requested: str | None = None) -> str:
    """Return the codec for ``data``, which is the file ``name`` or some whole lines of it.

    The codec leaves a byte-order mark in the text, so that the file can be written back as it was.
    """
    marked = next((codec for codec in _WITH_A_MARK if data.startswith(BOM.encode(codec))), None)
    if requested:
        return _requested_codec(requested, marked)
    if marked:
        return marked
    valid_utf8 = _valid_start(data, "utf-8")
    if valid_utf8 == data and 0 not in data:
        return "utf-8"

    import chardet

    # Source code would drown its few Chinese comments. Only UTF-16 and UTF-32 have NULs.
    lines = (line for line in data.splitlines(keepends=True) if not line.isascii())
    codec = chardet.detect(data if 0 in data else b"".join(lines), compat_names=False)["encoding"]
    if codec is None:
        raise InputError("this is a binary file, not text", name, code="binary")
    if codec == "big5hkscs":  # Windows writes cp950, in which a few marks have other codes.
        return "cp950" if _valid_start(data, "cp950") == data else codec
    if codec in _WITH_A_MARK:
        return codec
    if not valid_utf8.isascii() or valid_utf8 == data:  # Decoding will point at any bad byte.
        return "utf-8"
    advice = "save it as UTF-8, or give --encoding, such as gb18030 or big5"
    cause = f"seems to be {codec}, not a Chinese encoding; {advice}"
    raise ForeignTextError(cause, name, code="encoding")


def bad_byte(
    error: UnicodeDecodeError, encoding: str, name: str, first_line: int = 1
) -> InputError:
    """Return the error for a failure to decode bytes that start at ``first_line`` of a file."""
    before = error.object[: error.start].decode(encoding, "ignore")
    byte = error.object[error.start]
    cause = f"byte 0x{byte:02x} is not valid {encoding}; if need be, give --encoding"
    return InputError(cause, name, first_line + count_line_ends(before), "encoding")


def count_line_ends(text: str) -> int:
    """Return the number of LFs, CRLFs and CRs in the text."""
    return text.count("\n") + text.count("\r") - text.count("\r\n")


def _valid_start(data: bytes, codec: str) -> bytes:
    """Return the bytes before the first that the codec refuses."""
    try:
        data.decode(codec)
    except UnicodeDecodeError as error:
        return data[: error.start]
    return data


def _requested_codec(requested: str, marked: str | None) -> str:
    try:
        codec = codecs.lookup(requested).name
        "".encode(codec)  # Fails for a codec that is not for text, such as base64.
    except LookupError:
        raise InputError(f"--encoding: unknown text encoding {requested!r}") from None
    if codec in ("utf-16", "utf-32"):
        return marked if marked and marked.startswith(codec) else f"{codec}-le"
    return "utf-8" if codec == "utf-8-sig" else codec
