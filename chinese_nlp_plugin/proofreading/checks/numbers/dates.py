"""Dates that do not exist, periods that run backwards, and weekdays that are not their date's."""

from __future__ import annotations

import calendar
import datetime
import re
from collections.abc import Iterator
from typing import NamedTuple

from chinese_nlp_plugin.proofreading.checks.numbers import rules
from chinese_nlp_plugin.proofreading.checks.numbers.surroundings import (
    DASH,
    is_followed,
    is_near,
    is_preceded,
)
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.dates import DATE, DAY, LUNAR, NUMERIC_DATE, SMALL, YEAR, year_of
from chinese_nlp_plugin.text.numerals import NUMERALS, value_of
from chinese_nlp_plugin.wording import Wording

_OTHER_CALENDAR = "(?:[俄儒略斯兰朗亚尔法度太]|共和|科普特)历|历法"
# A date may be named because it does not exist, as in a manual on checking input.
_AS_AN_EXAMPLE = (
    "不存在|没有|哪有|无效|非法|不?合法|有效的?日期|错误|报错|有误|误[写填作为]|写成|竟|居然|版本"
)
_FIRST_GREGORIAN_YEAR, _A_LEAP_YEAR = 1583, 2000
_LUNAR_MONTH = 30

_WEEKDAYS = "一二三四五六日"
_IN_ENGLISH = "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"
_WEEKDAY = "(?P<weekday>(?:星期|礼拜)[一二三四五六日天]|周[一二三四五六日])"
_OF_THE_DAY = r"[上中下]午|[早晚]|凌晨|\d"
_WEEKDAY_AFTER = (
    rf" ?(?:[上中下]午|晚上?)? ?[（(] ?[本下上]?{_WEEKDAY}(?= ?[）)，,]|{_OF_THE_DAY})",
    rf"(?: ?|是){_WEEKDAY}(?![至到、和及或{NUMERALS}均]| ?{DASH})",
    rf"[，,] ?(?:这天是|那天是)?{_WEEKDAY}(?=[，。,；\s]|$)",
)
_WEEKDAY_BEFORE = f"{_WEEKDAY} ?[（(]$"
_UNTIL = (
    rf"(?: ?[（(][^（）()]{{2,4}}[）)])? ?(?:起?至|到|{DASH}) ?"
    rf"(?:{YEAR})?(?:(?P<month>{SMALL}) ?月 ?)?{DAY}"
)


class _Date(NamedTuple):
    year: int | None
    month: int
    day: int

    def days_in_month(self) -> int:
        return calendar.monthrange(self.year or _A_LEAP_YEAR, self.month)[1]

    def exists(self) -> bool:
        return 1 <= self.month <= 12 and 1 <= self.day <= self.days_in_month()


def _year(match: re.Match[str]) -> int | None:
    """Return the year, if one is given and the Gregorian calendar was in use by then."""
    year = year_of(match) or 0
    return year if _FIRST_GREGORIAN_YEAR <= year <= datetime.MAXYEAR else None


def _is_lunar(match: re.Match[str]) -> bool:
    return is_preceded(match, LUNAR, 12) or is_followed(match, "[（(][农阴旧]历[）)]")


def _why_impossible(match: re.Match[str], date: _Date) -> Wording | None:
    year, month, day = date
    if month > 12:
        return Wording("一年只有12个月。", "A year has 12 months.")
    if not month or not day:
        return Wording("月和日都从1数起。", "Months and days count from 1.")
    if _is_lunar(match):
        why = Wording("农历一个月最多30天。", "A lunar month has at most 30 days.")
        return why if day > _LUNAR_MONTH else None
    # With no Gregorian year, 二月三十日 is a lunar date, and so is a date of long ago.
    may_be_lunar = year is None and (match["year"] or not match["month"].isdecimal())
    if date.exists() or (may_be_lunar and day <= _LUNAR_MONTH):
        return None
    days = date.days_in_month()
    if month == 2 and year:
        return Wording(f"{year}年2月只有{days}天。", f"February {year} has {days} days.")
    return Wording(f"{month}月最多{days}天。", f"Month {month} has at most {days} days.")


def _weekday_of(match: re.Match[str]) -> re.Match[str] | None:
    """Return the weekday that is given with a date."""
    text, (start, end) = match.string, match.span()
    for pattern in _WEEKDAY_AFTER:
        if weekday := re.compile(pattern).match(text, end):
            return weekday
    if is_followed(match, "[）)]"):
        return re.compile(_WEEKDAY_BEFORE).search(text, max(0, start - 5), start)
    return None


def _wrong_weekday(match: re.Match[str], date: _Date) -> Iterator[Finding]:
    year, month, day = date
    if year is None or not (stated := _weekday_of(match)):
        return
    index, weekday = datetime.date(year, month, day).weekday(), stated["weekday"]
    if weekday[-1].replace("天", "日") != _WEEKDAYS[index]:
        detail = Wording(
            f"{year}年{month}月{day}日是星期{_WEEKDAYS[index]}。",
            f"{year}-{month:02}-{day:02} is a {_IN_ENGLISH[index]}.",
        )
        right = weekday[:-1] + _WEEKDAYS[index]
        yield Finding(rules.WEEKDAY, *stated.span("weekday"), (right,), detail=detail)


def _faults_of_period(match: re.Match[str], first: _Date) -> Iterator[Finding]:
    """Yield the faults of a period's last date, whose year and month default to the first's."""
    until = re.compile(_UNTIL).match(match.string, match.end())
    if until is None:
        return
    month = value_of(until["month"]) if until["month"] else first.month
    last = _Date(_year(until) or first.year, month, value_of(until["day"]))
    has_year = bool(until["year"] or until["republic"])
    if not last.exists():
        if not until["month"] and (why := _why_impossible(match, last)):
            yield Finding(rules.IMPOSSIBLE_DATE, until.start("day"), until.end(), detail=why)
    elif has_year:
        if first.year and last < first:
            yield Finding(rules.BACKWARD_DATES, match.start(), until.end())
    elif last >= first:
        yield from _wrong_weekday(until, last)
    elif month == first.month and first.day - last.day > 1 and (until["month"] or first.day < 25):
        # Left alone are a whole year, 5月2日至5月1日, and the turn of a month, 5月30日至2日.
        yield Finding(rules.BACKWARD_DATES, match.start(), until.end())


def _faults(match: re.Match[str]) -> Iterator[Finding]:
    date = _Date(_year(match), value_of(match["month"]), value_of(match["day"] or "1"))
    if is_preceded(match, _OTHER_CALENDAR, 20):
        return
    if why := _why_impossible(match, date):
        if not is_near(match, _AS_AN_EXAMPLE, 12):
            yield Finding(rules.IMPOSSIBLE_DATE, match.start("month"), match.end(), detail=why)
    elif match["day"] and date.exists() and not _is_lunar(match):
        yield from _wrong_weekday(match, date)
        yield from _faults_of_period(match, date)


def find(text: str) -> Iterator[Finding]:
    """Find dates that cannot be right, such as 2024年2月30日, 四月三十一日 or 2024-02-30."""
    for match in re.finditer(DATE, text):
        # A number of months alone is no date: 18月龄, 2024年13月工资.
        if match["day"] or (match["year"] and not is_followed(match, "[薪龄均]|工资")):
            yield from _faults(match)
    for match in re.finditer(NUMERIC_DATE, text):
        if match["mark"] != "." or _weekday_of(match):  # With dots it may be a version.
            yield from _faults(match)
