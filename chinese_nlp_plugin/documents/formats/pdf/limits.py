"""Limits on the size of a PDF."""

from __future__ import annotations

import re
import zlib
from contextlib import suppress

from chinese_nlp_plugin.errors import InputError

MAX_PAGES = 10_000
MAX_CHARACTERS = 10_000_000
MAX_STREAM_BYTES = 32 << 20  # PDFium takes some 30 times the memory of a page's drawing commands.
MAX_UNPACKED_BYTES = 512 << 20

_STREAM = re.compile(rb">>\s{0,8}stream\r?\n")
_NOT_DRAWING = re.compile(rb"/(?:Image|EmbeddedFile|Length1|CIDFontType0C|OpenType)\b")
_LONGEST_DICTIONARY = 2_000


def check_count(name: str, count: int, limit: int, things: str) -> None:
    """Refuse a file that has more than ``limit`` of some things."""
    if count > limit:
        cause = f"it has more {things} than the limit of {limit:,}"
        raise InputError(cause, name, code="too-large")


def check_streams(name: str, data: bytes) -> None:
    """Refuse deflated streams that are too large. PDFium would unpack them with no limit."""
    total = end = 0
    while stream := _STREAM.search(data, end):
        start = stream.end()
        dictionary = data[max(end, start - _LONGEST_DICTIONARY) : start].rpartition(b"obj")[2]
        if (end := data.find(b"endstream", start)) < 0:
            end = len(data)
        if _NOT_DRAWING.search(dictionary):
            continue
        with suppress(zlib.error):
            size = len(zlib.decompressobj().decompress(data[start:end], MAX_STREAM_BYTES + 1))
            total += size
            check_count(name, size, MAX_STREAM_BYTES, "bytes in one unpacked stream")
            check_count(name, total, MAX_UNPACKED_BYTES, "bytes in its unpacked streams")
