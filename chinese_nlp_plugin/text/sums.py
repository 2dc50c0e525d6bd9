"""Numbers written in Han characters, and sums of money in capital numerals."""

from __future__ import annotations

import re

CAPITAL_NUMERALS = "零壹贰叁肆伍陆柒捌玖拾佰仟万亿"

# What people write for a capital numeral. None is a numeral, so the value is never in doubt.
MISWRITTEN_NUMERALS = {
    "壹": "壶",
    "贰": "腻",
    "叁": "参",
    "肆": "肄",
    "伍": "武",
    "柒": "染漆",
    "捌": "扒别",
    "玖": "久",
    "拾": "抬",
    "佰": "伯柏",
    "仟": "纤迁",
}

_SUM = re.compile(f"[{CAPITAL_NUMERALS}]{{2,}}(?=[元圆])")


def numerals_in_sums(text: str) -> list[int]:
    """The offset of each capital numeral that is part of a sum of money."""
    return [at for match in _SUM.finditer(text) for at in range(*match.span())]
