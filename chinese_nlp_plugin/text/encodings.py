"""Recognising the encoding of Chinese text.

General detectors guess on short input. A wrong guess would damage a file under ``--write``, so
this one weighs only the encodings that Chinese text comes in, and refuses when it is not sure.
"""

from __future__ import annotations

import codecs
import re
import unicodedata

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.text.characters import is_common, is_han

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    "\ufeff".encode("gb18030"): "gb18030",
}
_CANDIDATES = {
    "gb18030": "GB18030",
    "cp950": "Big5",
    "utf-16-le": "UTF-16LE",
    "utf-16-be": "UTF-16BE",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\ufffe\uffff]")
_PUNCTUATION = re.compile("[·\u2010-\u2027\u3000-\u301f\uff01-\uff5e]")


def marked_encoding(sample: bytes) -> str | None:
    """The encoding that a leading byte-order mark announces."""
    return next((name for mark, name in _MARKS.items() if sample.startswith(mark)), None)


def resolve(encoding: str, sample: bytes) -> str:
    """The codec for an encoding that the user named. It leaves a byte-order mark in the text."""
    try:
        name = codecs.lookup(encoding).name
        "".encode(name)
    except LookupError:
        raise InputError(f"--encoding: unknown text encoding {encoding!r}") from None
    if name in ("utf-16", "utf-32"):
        marked = marked_encoding(sample) or ""
        return marked if marked.startswith(name) else f"{name}-le"
    return "utf-8" if name == "utf-8-sig" else name


def _decode(sample: bytes, encoding: str, complete: bool) -> str:
    return codecs.getincrementaldecoder(encoding)("replace").decode(sample, complete)


def _is_utf8(text: str) -> bool:
    """Whether text decoded as UTF-8 is that, if perhaps with a few damaged bytes."""
    if _CONTROL.search(text):
        return False
    wide = [c for c in text if not c.isascii()]
    if damaged := wide.count("\ufffd"):
        return 2 * damaged <= sum(map(is_han, wide)) or 10 * damaged <= len(wide)
    if any(c < "\u0250" or c >= "\u0800" for c in wide) or " " in text:
        return True
    # A short GB18030 text can be valid UTF-8 by chance: 学习 reads as Cyrillic and Greek.
    return len({unicodedata.name(c, "? ").split()[0] for c in wide}) <= 1


def _oddities(text: str) -> tuple[int, int]:
    """How many characters would be odd in Chinese text, and how many are not ASCII."""
    wide = [c for c in text if not c.isascii()]
    usual = sum(is_common(c) if is_han(c) else bool(_PUNCTUATION.match(c)) for c in wide)
    return len(wide) - usual + 4 * text.count("\ufffd"), len(wide)


def detect(sample: bytes, name: str, complete: bool = True) -> str:
    """The encoding of ``sample``, which is the whole of file ``name`` if ``complete``."""
    if marked := marked_encoding(sample):
        return marked
    as_utf8 = _decode(sample, "utf-8", complete)
    if _is_utf8(as_utf8) or ("\ufffd".encode() in sample and _is_strict_utf8(sample, complete)):
        return "utf-8"
    readings = []
    for encoding in _CANDIDATES:
        text = _decode(sample, encoding, complete)
        odd, wide = _oddities(text)
        if not _CONTROL.search(text) and 3 * odd <= wide:
            readings.append((odd, wide, encoding))
    readings.sort()
    if not readings:
        if _CONTROL.search(as_utf8):
            raise InputError(f"{name}: this is a binary file, not text")
        raise InputError(f"{name}: not UTF-8, UTF-16, GB18030 or Big5; name it with --encoding")
    if len(readings) > 1 and readings[1][0] < 2 * readings[0][0] + 2:
        first, second = (_CANDIDATES[reading[2]] for reading in readings[:2])
        raise InputError(f"{name}: could be {first} or {second}; say which with --encoding")
    return readings[0][2]


def _is_strict_utf8(sample: bytes, complete: bool) -> bool:
    try:
        return not _CONTROL.search(codecs.getincrementaldecoder("utf-8")().decode(sample, complete))
    except UnicodeDecodeError:
        return False
