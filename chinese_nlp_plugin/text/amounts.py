"""Amounts such as 3.5万元, and how far each may have been rounded."""

from __future__ import annotations

import re
from typing import NamedTuple

from chinese_nlp_plugin.text.numerals import NUMERALS, value_of

_COUNTED = "人次|[人名个家户所座辆台件起项次条张只头艘架间例宗册部场篇支套]"
_MEASURED = (
    "%|[美欧港日]?元|(?:平方|立方)?(?:公里|千米|米)|[厘毫]米|公[斤顷]|千[克瓦]时?|[吨亩斤克升天岁分秒]钟?"
    "|小时|[A-Za-z]{1,3}"
)
# 一千五 is 1500, so a number in Han numerals has a digit at its end only after 十 or 零.
_NUMBER = (
    r"\d{1,3}(?:,\d{3}){1,4}(?:\.\d{1,4})?|\d{1,12}(?:\.\d{1,4})?"
    "|(?:[一二两三四五六七八九]?[十百千]零?){1,3}(?:(?<=[十零])[一二三四五六七八九])?"
    "|[一二两三四五六七八九]"
)
# A share of the value: no one writes 3亿 for 3.4亿 and then computes with it.
_MOST_ROUNDING = 0.02


class Amount(NamedTuple):
    """``step`` is the worth of its last digit, and ``scale`` that of its 万 or 亿."""

    value: float
    step: float
    scale: float
    unit: str

    @property
    def error(self) -> float:
        """By how much the true value may differ."""
        if self.step == 1 and re.fullmatch(_COUNTED, self.unit):
            return 0.0
        return min(self.step / 2, self.value * _MOST_ROUNDING)


def pattern(name: str, other_units: str = "") -> str:
    """Return the pattern of an amount, whose groups have names that start with ``name``."""
    return (
        rf"(?<![\d.,负{NUMERALS}-])(?P<{name}>(?P<{name}_number>{_NUMBER}) ?"
        rf"(?P<{name}_scale>[百千]?万亿?|[百千]?亿)?"
        rf"(?P<{name}_unit>{other_units}{_MEASURED}|{_COUNTED})?)(?![\d{NUMERALS}]|[.,]\d)"
    )


def read(match: re.Match[str], name: str) -> Amount:
    """Return the amount that ``pattern(name)`` has matched."""
    number = match[f"{name}_number"].replace(",", "")
    scale = value_of(match[f"{name}_scale"] or "1")
    value = float(number) if number[0].isdecimal() else value_of(number)
    step = 10.0 ** -len(number.partition(".")[2])
    return Amount(value * scale, step * scale, scale, match[f"{name}_unit"] or "")
