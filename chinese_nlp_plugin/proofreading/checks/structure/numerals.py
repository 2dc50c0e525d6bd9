"""Reading and writing the number of an item, in each of the systems that lists use."""

from __future__ import annotations

DIGITS, CAPITALS = "一二三四五六七八九", "壹貳參肆伍陸柒捌玖拾"
CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"

_UNITS = {"千": 1000, "百": 100, "十": 10}
_FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


def value_of(numeral: str) -> int:
    """The value of 12, 十二, ⑫ or 貳."""
    if numeral.isdecimal():
        return int(numeral)
    for symbols in (CIRCLED, CAPITALS):
        if numeral in symbols:
            return symbols.index(numeral) + 1
    total = digit = 0
    for character in numeral:
        if character in _UNITS:
            total, digit = total + (digit or 1) * _UNITS[character], 0
        else:
            digit = DIGITS.find(character) + 1
    return total + digit


def _in_han(value: int) -> str:
    written = ""
    for name, unit in (*_UNITS.items(), ("", 1)):
        digit = value // unit % 10
        if digit:
            written += DIGITS[digit - 1] + name
        elif written and not written.endswith("零"):
            written += "零"
    written = written.rstrip("零")
    return written[1:] if written.startswith("一十") else written


def written_like(value: int, numeral: str) -> str:
    """The value in the system of ``numeral``, or in digits if that system has no sign for it."""
    if numeral.isdecimal():
        digits = str(value).zfill(len(numeral) if int(numeral[0]) == 0 else 1)
        return digits if numeral.isascii() else digits.translate(_FULL_WIDTH)
    for symbols in (CIRCLED, CAPITALS):
        if numeral in symbols:
            return symbols[value - 1 : value] or str(value)
    return _in_han(value)
