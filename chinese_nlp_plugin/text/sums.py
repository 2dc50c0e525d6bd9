"""Numbers written in Han characters, and sums of money in capital numerals."""

from __future__ import annotations

import re
from collections.abc import Iterator

from chinese_nlp_plugin.text.characters import HAN

_DIGITS = "壹贰叁肆伍陆柒捌玖"
CAPITAL_NUMERALS = f"零{_DIGITS}拾佰仟万亿"

# What people write for a capital numeral, by its sound or its look. None of these is a numeral
# or stands for two, so the value is never in doubt.
MISWRITTEN_NUMERALS = {
    "壹": "壶",
    "贰": "腻",
    "叁": "参",
    "肆": "肄",
    "伍": "武",
    "陆": "路",
    "柒": "染漆",
    "捌": "扒别",
    "玖": "久",
    "拾": "抬",
    "佰": "伯柏",
    "仟": "纤迁阡忏任",
}
_MEANT = {wrong: right for right, wrongs in MISWRITTEN_NUMERALS.items() for wrong in wrongs}

_SUM = re.compile(f"[{CAPITAL_NUMERALS}]{{2,}}(?=[元圆])")
_SPOILED = f"[{CAPITAL_NUMERALS}{''.join(_MEANT)}]"
_SPOILED_SUM = re.compile(f"(?<!{_SPOILED}){_SPOILED}{{2,40}}(?=[元圆])")
_GROUP = f"(?:[{_DIGITS}]仟)?(?:零?[{_DIGITS}]佰)?(?:零?[{_DIGITS}]?拾)?(?:零?[{_DIGITS}])?"
_WELL_FORMED = re.compile(f"(?=[{_DIGITS}拾])(?:{_GROUP}亿)?(?:{_GROUP}万)?{_GROUP}")
# Signs of money. Without one, 武伯元 is someone's name.
_MONEY_BEFORE = re.compile(
    "(?:[币¥￥款费价额]|[押现租定订奖资本酬约证偿]金|大写|[合共总]计|支付|工资)"
    "[为是共计：:（）() ]{0,4}$"
)
_MONEY_AFTER = re.compile(
    f"[元圆](?:[整正](?![{HAN}])|零?[{_DIGITS}][角分]| ?[（(] ?(?:[¥￥]|小写))"
)
_LONGEST_NAME = 3  # Characters before its final 元, as in 欧阳伯元.

_NUMERAL = f"[0-9０-９〇一二两三四五六七八九十百千{CAPITAL_NUMERALS}]"
_UNITS = "元圆块角年月日号岁个名次倍届期条款米吨斤"
# A lone 一 is mostly no number, nor are these two words.
_NUMBER = re.compile(f"{_NUMERAL}{{2,}}|(?<=第){_NUMERAL}|(?!一){_NUMERAL}(?=[{_UNITS}])|\\d")
_NOT_NUMBERS = ("万一", "一一")
_PLAIN = str.maketrans("０１２３４５６７８９〇", "0123456789零")


def numerals_in_sums(text: str) -> list[int]:
    """Return the offset of each capital numeral that is part of a sum of money."""
    return [at for match in _SUM.finditer(text) for at in range(*match.span())]


def is_plainly_in_a_sum(text: str, at: int) -> bool:
    """Whether the character is a numeral of a sum that no one could take for a name."""
    for match in _SPOILED_SUM.finditer(text, max(0, at - 40), at + 41):
        if match.start() <= at < match.end():
            is_after_currency = text.endswith(("币", "¥", "￥"), 0, match.start())
            return is_after_currency or _MONEY_AFTER.match(text, match.end()) is not None
    return False


def _is_money(text: str, start: int, end: int) -> bool:
    """Whether the numerals have a word of money beside them, or are too many for a name."""
    if _MONEY_BEFORE.search(text, max(0, start - 8), start) or _MONEY_AFTER.match(text, end):
        return True
    return end - start > _LONGEST_NAME and any(c in CAPITAL_NUMERALS for c in text[start:end])


def miswritten_numerals(text: str, written: str) -> Iterator[tuple[int, str]]:
    """Yield the offset of each wrong character in a sum, and the capital numeral meant.

    ``text`` is ``written`` in Simplified characters. A sum is mended only if it has a sign of
    money, is ill-formed as it stands, and is well-formed once mended.
    """
    for match in _SPOILED_SUM.finditer(text):
        start, end = match.span()
        # A word may end just before the sum: 分别拾万元 is not 捌拾万元.
        while start < end and text[start] in _MEANT and _WELL_FORMED.match(text, start + 1, end):
            start += 1
        mended = "".join(_MEANT.get(character, character) for character in text[start:end])
        if _is_money(text, start, end) and _WELL_FORMED.fullmatch(mended):
            for at in range(start, end):
                if text[at] in _MEANT and written[at] != "參":  # Taiwan writes 參 for 叁.
                    yield at, _MEANT[text[at]]


def changes_a_number(text: str, start: int, end: int, replacement: str) -> bool:
    """Whether replacing ``text[start:end]`` would make, remove or change a number."""
    before, after = text[max(0, start - 3) : start], text[end : end + 3]

    def numbers(middle: str) -> list[str]:
        found = _NUMBER.findall(before + middle + after)
        return [number for number in found if number not in _NOT_NUMBERS]

    one_numeral_for_another = re.fullmatch(f"{_NUMERAL}{{2}}", text[start:end] + replacement)
    return bool(one_numeral_for_another) or numbers(text[start:end]) != numbers(replacement)


def changes_part_of_a_number(text: str, start: int, end: int, replacement: str) -> bool:
    """Whether the change alters a number that reaches beyond it, as 3个 to 三个 does in 13个.

    Another form of the same digit, as 〇 is of 零, alters nothing.
    """
    first = max(0, start - 3)
    if not any(
        at and re.fullmatch(f"{_NUMERAL}{{2}}", text[at - 1 : at + 1]) for at in (start, end)
    ):
        return False
    near, replacement = text[first : end + 3].translate(_PLAIN), replacement.translate(_PLAIN)
    start, end = start - first, end - first
    return near[start:end] != replacement and changes_a_number(near, start, end, replacement)
