"""Choosing the codec for a file's bytes."""

from __future__ import annotations

import codecs

from chinese_nlp_plugin.errors import InputError

BOM = "\ufeff"

# UTF-32 comes first, as its little-endian mark starts with UTF-16's.
_MARKED = ("utf-32-le", "utf-32-be", "utf-8", "utf-16-le", "utf-16-be", "gb18030")
# The codec for each of the library's answers. cp950 is Big5 as Windows writes it.
_BIG5 = {"big5": "cp950", "cp950": "cp950", "big5hkscs": "big5hkscs"}
_CHINESE = _BIG5 | dict.fromkeys(("gb18030", "gbk", "gb2312"), "gb18030")
_RIVALS = {*_CHINESE, "cp949", "euc_jis_2004"}  # Their bytes are often valid in one another.
_FEWEST_CHARACTERS = 8  # Beyond ASCII. With fewer, GB18030 can pass for Big5.


class ForeignTextError(InputError):
    """A file seems to be in another language's legacy encoding, or may be in several."""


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
    """The library's answer, if it is a Chinese or a Unicode encoding. Any other is refused."""
    from charset_normalizer import from_bytes

    has_nul = 0 in data  # As every line break of UTF-16 has, and no text in a legacy encoding.
    # The library reads a few pieces of what it is given, and lines of ASCII tell it nothing.
    lines = (line for line in data.splitlines(keepends=True) if not line.isascii())
    matches = list(from_bytes(data if has_nul else b"".join(lines)))
    codec = matches[0].encoding if matches else "utf_8"
    if has_nul and not codec.startswith(("utf_16", "utf_32")):
        raise InputError(f"{name}: this is a binary file, not text")
    if has_nul or codec == "utf_8":
        return codecs.lookup(codec).name
    advice = "save it as UTF-8, or give --encoding, such as gb18030 or big5"
    if codec not in _CHINESE:
        raise ForeignTextError(f"{name}: seems to be {codec}, not a Chinese encoding; {advice}")
    best, *others = matches
    if sum(not character.isascii() for character in str(best)) < _FEWEST_CHARACTERS:
        raise ForeignTextError(f"{name}: could be {codec}, but is too short to tell; {advice}")
    for other in others:
        is_as_likely = other.chaos <= best.chaos and other.coherence >= best.coherence
        if is_as_likely and other.encoding in _RIVALS and not {codec, other.encoding} <= {*_BIG5}:
            raise ForeignTextError(f"{name}: could be {codec} or {other.encoding}; {advice}")
    return _CHINESE[codec]
