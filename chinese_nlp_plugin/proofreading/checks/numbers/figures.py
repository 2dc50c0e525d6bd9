"""Reading and writing numbers, in Arabic and in Han numerals, and looking at what is near them."""

from __future__ import annotations

import re

DIGITS = "〇一二三四五六七八九"
ZEROS = "〇零○ＯOΟО0o"  # With the circle and the letters that are typed for 〇.
NUMERALS = f"{DIGITS}零两十廿卅百千万亿"
# From 1 to 99 in Han numerals.
SMALL_HAN = "(?:(?:[二三四五六七八九]?十|[廿卅])[一二三四五六七八九]?|[一二三四五六七八九])"
# A number of a date or a time. 九十月 and 九十点 are "nine or ten".
SMALL = rf"(?!九十[月点时日号])(?:\d{{1,2}}|{SMALL_HAN})"
DASH = "(?:[～~〜—–－-]|——)"

_VALUES = {**dict.fromkeys(ZEROS, 0), **{digit: n for n, digit in enumerate(DIGITS)}, "两": 2}
_POWERS = {"十": 10, "百": 100, "千": 1000}


def integer(number: str) -> int:
    """The value of ``2024``, ``二〇二四`` or ``三百零五``. One in Han numerals is below 10,000."""
    if number.isdecimal():
        return int(number)
    total = digits = 0
    for character in number.replace("廿", "二十").replace("卅", "三十"):
        if character in _POWERS:
            total, digits = total + (digits or 1) * _POWERS[character], 0
        else:
            digits = 10 * digits + _VALUES[character]
    return total + digits


def in_han(number: int) -> str:
    """A number from 1 to 99 in Han numerals."""
    tens, ones = divmod(number, 10)
    return DIGITS[tens] * (tens > 1) + "十" * (tens > 0) + DIGITS[ones] * (ones > 0)


def is_preceded(match: re.Match[str], pattern: str, reach: int = 8) -> bool:
    """Whether the pattern occurs within reach before the match, whose start is its ``$``."""
    start = match.start()
    return re.search(pattern, match.string[max(0, start - reach) : start]) is not None


def is_followed(match: re.Match[str], pattern: str) -> bool:
    """Whether the pattern matches where the match ends."""
    return re.compile(pattern).match(match.string, match.end()) is not None


def sentence_around(match: re.Match[str], reach: int = 40) -> str:
    """The sentence of the match, as far as it is within reach."""
    text, (start, end) = match.string, match.span()
    before = re.split("[。！？\n]", text[max(0, start - reach) : start])[-1]
    return before + match[0] + re.split("[。！？\n]", text[end : end + reach])[0]
