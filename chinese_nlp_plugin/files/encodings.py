"""Choosing the codec for a file's bytes."""

from __future__ import annotations

import codecs

from chinese_nlp_plugin.errors import InputError

BOM = "\ufeff"

# UTF-32 comes first, as its little-endian mark starts with UTF-16's.
_MARKED = ("utf-32-le", "utf-32-be", "utf-8", "utf-16-le", "utf-16-be", "gb18030")
_CHINESE = ["gb18030", "cp950"]  # cp950 is Big5 as Windows writes it.
_UTF16 = ["utf_16_le", "utf_16_be"]
_ENOUGH_TO_JUDGE = 200  # Bytes. charset-normalizer skips its tests on less, so less is repeated.
_MOST_CHAOS = 0.6  # Its default refuses a list of names for their uncommon characters.


class ForeignTextError(InputError):
    """A file seems to be in a legacy encoding of another language than Chinese."""


def choose_encoding(data: bytes, name: str, requested: str | None = None) -> str:
    """The codec for ``data``, which is the file ``name`` or some whole characters at its start.

    The codec leaves a byte-order mark in the text. Bytes that fit no encoding count as damaged
    UTF-8, so that decoding them points at the first bad one.
    """
    marked = next((codec for codec in _MARKED if data.startswith(BOM.encode(codec))), None)
    if requested:
        return _requested_codec(requested, marked)
    if marked:
        return marked
    return "utf-8" if _is_utf8(data) else _guess(data, name)


def bad_byte(error: UnicodeDecodeError, encoding: str) -> str:
    """What to tell the user about a failure to decode."""
    byte = error.object[error.start]
    return f"byte 0x{byte:02x} is not valid {encoding}; if need be, give --encoding"


def _requested_codec(requested: str, marked: str | None) -> str:
    try:
        codec = codecs.lookup(requested).name
        "".encode(codec)  # Fails for a codec that is not for text, such as base64.
    except LookupError:
        raise InputError(f"--encoding: unknown text encoding {requested!r}") from None
    if codec in ("utf-16", "utf-32"):
        return marked if marked and marked.startswith(codec) else f"{codec}-le"
    return "utf-8" if codec == "utf-8-sig" else codec


def _is_utf8(data: bytes) -> bool:
    """Whether the bytes are valid UTF-8, with no more NULs than a text may hold by accident."""
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return False
    return data.count(0) <= 1 + len(data) // 100


def _guess(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    has_nul = 0 in data  # As every line break of UTF-16 has.
    sample = data * (1 + _ENOUGH_TO_JUDGE // len(data))
    candidates = _CHINESE + _UTF16 if has_nul else _CHINESE
    matches = list(from_bytes(sample, cp_isolation=candidates, threshold=_MOST_CHAOS))
    if not matches:
        if has_nul:
            raise InputError(f"{name}: this is a binary file, not text")
        return "utf-8"
    best, *others = matches
    if others and (best.chaos, best.coherence) == (others[0].chaos, others[0].coherence):
        either = f"{best.encoding} or {others[0].encoding}"
        raise InputError(f"{name}: could be {either}; say which with --encoding")
    return codecs.lookup(best.encoding).name
