"""Reading and writing whole numbers in Arabic, Han, capital and circled numerals."""

from __future__ import annotations

ONE_TO_NINE = "一二三四五六七八九"
DIGITS = f"〇{ONE_TO_NINE}"
ZEROS = "〇零○ＯOΟО0o"  # With the circle and the letters that are typed for 〇.
NUMERALS = f"{DIGITS}零两十廿卅百千万亿"
CAPITALS = "壹貳參肆伍陸柒捌玖拾"  # As they number the items of a list in Traditional text.
CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"
# The pattern of a number from 1 to 99 in Han numerals.
SMALL_HAN = f"(?:(?:[二三四五六七八九]?十|[廿卅])[{ONE_TO_NINE}]?|[{ONE_TO_NINE}])"

TO_ASCII = str.maketrans("０１２３４５６７８９．％", "0123456789.%")
TO_FULL_WIDTH = {narrow: wide for wide, narrow in TO_ASCII.items()}

_POWERS = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}
_PLAIN = str.maketrans(
    "壹贰貳两兩叁參肆伍陆陸柒捌玖拾佰仟萬億", "一二二二二三三四五六六七八九十百千万亿"
) | str.maketrans({"廿": "二十", "卅": "三十"} | dict.fromkeys(ZEROS, "〇"))


def value_of(numeral: str) -> int:
    """Return the value of 2024, 二〇二四, 三百零五, 壹拾贰万伍仟 or ⑫."""
    if numeral.isdecimal():
        return int(numeral)
    if numeral in CIRCLED:
        return CIRCLED.index(numeral) + 1
    total = digits = 0
    for character in numeral.translate(_PLAIN):
        if power := _POWERS.get(character):
            lower = total % power  # 万 multiplies all of 三千二百.
            total, digits = total - lower + (lower + digits or 1) * power, 0
        else:
            digits = 10 * digits + DIGITS.index(character)
    return total + digits


def in_han(value: int) -> str:
    """Write a number from 1 to 9,999 in Han numerals."""
    written = ""
    for name, power in ("千", 1000), ("百", 100), ("十", 10), ("", 1):
        if digit := value // power % 10:
            written += DIGITS[digit] + name
        elif written and not written.endswith("零"):
            written += "零"
    written = written.rstrip("零")
    return written[1:] if written.startswith("一十") else written


def written_like(value: int, numeral: str) -> str:
    """Write the value in the system of ``numeral``, or in digits if that has no sign for it."""
    if numeral.isdecimal():
        digits = str(value).zfill(len(numeral) if int(numeral[0]) == 0 else 1)
        return digits if numeral.isascii() else digits.translate(TO_FULL_WIDTH)
    for symbols in (CIRCLED, CAPITALS):
        if numeral in symbols:
            return symbols[value - 1 : value] or str(value)
    return in_han(value)
