"""Times of day that do not exist."""

from __future__ import annotations

import re
from collections.abc import Iterator

from chinese_nlp_plugin.proofreading.checks.numbers import rules
from chinese_nlp_plugin.proofreading.checks.numbers.surroundings import (
    is_followed,
    is_preceded,
)
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.dates import PART_OF_A_DAY, TIME
from chinese_nlp_plugin.text.numerals import NUMERALS, value_of
from chinese_nlp_plugin.wording import Wording

_MORNING = "(?:上午|早上|早晨|清晨|凌晨) ?$"
_A_DAY = rf"(?:{PART_OF_A_DAY}|[\d{NUMERALS}] ?日) ?$"
_AS_A_SCORE = "[战击]|[险大完力获小]胜|不敌|[惜告]?负|领先|落后"


def _why_impossible(match: re.Match[str]) -> Wording | None:
    hour, minute = value_of(match["hour"]), value_of(match["minute"] or match["digits"] or "0")
    # 25:23 may be a score, 30点 a rise of an index, and 48时30分 a duration.
    is_of_a_day = is_preceded(match, _A_DAY)
    if minute > 59 and (is_of_a_day or (match["minute"] and match["hour"].isdecimal())):
        return Wording("分钟数最大是59。", "Minutes run to 59.")
    if is_of_a_day and hour > 24:
        return Wording("一天只有24小时。", "A day has 24 hours.")
    if 12 < hour < 24 and is_preceded(match, _MORNING):
        return Wording(f"{hour}时已过中午。", f"{hour}:00 is after noon.")
    return None


def find(text: str) -> Iterator[Finding]:
    """Find times such as 8时75分, 晚上25:00 and 上午15点."""
    for match in re.finditer(TIME, text):
        if (why := _why_impossible(match)) and not is_followed(match, _AS_A_SCORE):
            yield Finding(rules.IMPOSSIBLE_TIME, *match.span(), detail=why)
