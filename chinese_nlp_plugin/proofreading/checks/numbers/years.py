"""Years of a reign or of the sixty-year cycle that disagree with the Western year beside them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from chinese_nlp_plugin.proofreading.checks.numbers import rules
from chinese_nlp_plugin.proofreading.checks.numbers.surroundings import (
    is_followed,
)
from chinese_nlp_plugin.proofreading.contract import Finding, Rule
from chinese_nlp_plugin.text.characters import HAN
from chinese_nlp_plugin.text.data_files import read_table
from chinese_nlp_plugin.text.numerals import DIGITS, NUMERALS, SMALL_HAN, value_of
from chinese_nlp_plugin.wording import Wording

_STEMS, _BRANCHES = "甲乙丙丁戊己庚辛壬癸", "子丑寅卯辰巳午未申酉戌亥"
_CYCLE = f"[{_STEMS}][{_BRANCHES}]"
_CYCLE_YEAR = f"(?P<cycle>{_CYCLE})(?:[鼠牛虎兔龙蛇马羊猴鸡狗猪]?年)?"
_A_FIRST_YEAR_OF_THE_CYCLE = 1984
_COUNT = (
    rf"(?<![\d{NUMERALS}]) ?(?P<count>元|[1-9]\d{{0,2}}|一百零?{SMALL_HAN}?|{SMALL_HAN}) ?[年载]"
)

_WESTERN = rf"(?P<year>[1-9]\d{{1,3}}|[一二][{DIGITS}零○]{{3}})"
_CALENDAR = "(?:[公西][元历])"
_WESTERN_AFTER = (
    rf"(?:{_CYCLE})? ?[（(](?:{_CYCLE}年?，)?即?{_CALENDAR}? ?{_WESTERN} ?年?(?=[）)]|(?<=年)\d)",
    rf"[，,]?(?:也?就是|即|是){_CALENDAR}? ?{_WESTERN} ?年",
)
_WESTERN_BEFORE = (
    rf"(?<![\d前{DIGITS}—～~至、-]){_WESTERN} ?年(?: ?[（(]即?|[，,]?(?:也?就是|即|是))"
    rf"(?:农历|日本|中华|大?[清明元]|[东西南北]?[汉晋魏隋唐宋辽金])?[朝代]?(?:[{HAN}][宗祖帝])?$"
)
# The last months of a lunar year reach into the next Western one.
_AT_THE_TURN = "年?[）)]?，?(?:十[一二]月|[冬腊]|[岁年][末底]|除夕|1[12]月|[12]月)"

_LONGEST_NAME = 4
# From the Ming on, the tables have every namesake. An earlier name may also be a rival state's.
_COMPLETE_FROM = 1368
_NEAR = 12  # Years.
_ALSO_WORDS = frozenset(("正统", "天命", "天顺", "正德", "崇德", "建文", "大正", "平成", "民国"))


class _Era(NamedTuple):
    first: int
    last: int


@cache
def _eras() -> dict[str, list[_Era]]:
    """Return the eras of each name."""
    eras = defaultdict(list)
    for table in ("eras.txt", "other_eras.txt"):
        for name, first, last in read_table(__package__, table):
            eras[name].append(_Era(int(first), int(last)))
    return dict(eras)


def _era_before(text: str, end: int) -> tuple[str, list[_Era]]:
    """Return the longest name of an era that ends here, and the eras of that name."""
    for start in range(max(0, end - _LONGEST_NAME), end - 1):
        if eras := _eras().get(text[start:end].replace("祐", "佑")):
            return text[start:end], eras
    return "", []


def _western_year(text: str, start: int, end: int) -> re.Match[str] | None:
    """Return the Western year that is given as the equal of ``text[start:end]``."""
    for pattern in _WESTERN_AFTER:
        if year := re.compile(pattern).match(text, end):
            return year
    if re.compile("[）)，。,]|$").match(text, end):
        return re.compile(_WESTERN_BEFORE).search(text, max(0, start - 20), start)
    return None


def _agrees(western: re.Match[str], right: int) -> bool:
    late_by = value_of(western["year"]) - right
    if late_by != 1:
        return late_by == 0
    return re.search(_AT_THE_TURN, western.string[western.end("year") :][:16]) is not None


def _may_be_a_slip(stated: int, right: int) -> bool:
    """Whether the years are close, or differ in one digit or in the order of their digits."""
    one, other = f"{stated:04}", f"{right:04}"
    differences = sum(a != b for a, b in zip(one, other, strict=True))
    return abs(stated - right) <= _NEAR or differences == 1 or sorted(one) == sorted(other)


def _finding(rule: Rule, western: re.Match[str], right: int, detail: Wording) -> Finding:
    year = str(right)
    if not western["year"].isdecimal():
        year = "".join(DIGITS[int(digit)] for digit in year)
    return Finding(rule, *western.span("year"), (year,), detail=detail)


def _reign_years(text: str) -> Iterator[Finding]:
    for match in re.finditer(_COUNT, text):
        name, eras = _era_before(text, match.start())
        if not eras:
            continue
        start, count = match.start() - len(name), value_of(match["count"].replace("元", "一"))
        western, latest = _western_year(text, start, match.end()), max(eras)
        is_complete = latest.first >= _COMPLETE_FROM
        if western and not any(_agrees(western, era.first + count - 1) for era in eras):
            stated = value_of(western["year"])
            right = min((era.first + count - 1 for era in eras), key=lambda y: abs(y - stated))
            if stated > count and (is_complete or _may_be_a_slip(stated, right)):
                said = text[start : match.end()]
                detail = Wording(f"{said}是{right}年。", f"{said} is {right}.")
                yield _finding(rules.REIGN_YEAR, western, right, detail)
        elif is_complete and not western and name not in _ALSO_WORDS:
            length = max(era.last - era.first + 1 for era in eras)
            if length < count < 100 and not is_followed(match, "[前后来间]|[诞祭]"):
                detail = Wording(f"{name}只有{length}年。", f"{name} lasted {length} years.")
                yield Finding(rules.REIGN_YEAR, start, match.end(), detail=detail)


def _cycle_name(year: int) -> str:
    index = year - _A_FIRST_YEAR_OF_THE_CYCLE
    return _STEMS[index % len(_STEMS)] + _BRANCHES[index % len(_BRANCHES)]


def _cycle_years(text: str) -> Iterator[Finding]:
    for match in re.finditer(_CYCLE_YEAR, text):
        western = _western_year(text, *match.span())
        # Days have the same names as years: 三月甲子.
        if western is None or len(western["year"]) < 3 or text.endswith("月", 0, match.start()):
            continue
        year = value_of(western["year"])
        name = _cycle_name(year)
        is_late = match["cycle"] == _cycle_name(year - 1) and _agrees(western, year - 1)
        if match["cycle"] != name and not is_late:
            detail = Wording(f"{year}年是{name}年。", f"{year} is the year {name}.")
            yield Finding(rules.CYCLE_YEAR, *match.span("cycle"), (name,), detail=detail)


def find(text: str) -> Iterator[Finding]:
    """Find years such as 光绪二十年（1884年）, 雍正十五年 and 甲午年（1896年）."""
    yield from _reign_years(text)
    yield from _cycle_years(text)
