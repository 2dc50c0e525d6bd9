"""Dates and times of day, with their values in ISO 8601."""

from __future__ import annotations

import datetime
import re
from collections.abc import Iterator

from chinese_nlp_plugin.tagging.values.value import Value
from chinese_nlp_plugin.text.dates import (
    DAY,
    LUNAR,
    NUMERIC_DATE,
    PART_OF_A_DAY,
    SMALL,
    TIME,
    YEAR,
    year_of,
)
from chinese_nlp_plugin.text.numerals import NUMERALS, value_of
from chinese_nlp_plugin.text.reading import Reading

_MONTH = rf"(?P<month>{SMALL}) ?月(?![龄薪])"
_DATE = re.compile(
    rf"(?=[\d民{NUMERALS}])(?<!\d)(?:{YEAR}|(?<![.第{NUMERALS}])(?={SMALL} ?月))"
    rf"(?:{_MONTH}(?: ?{DAY})?)?(?<! )"
)
_NUMERIC_DATE = re.compile(rf"(?=[12]){NUMERIC_DATE}")
# The end of a period takes what it leaves out from the start: 2018年12月17日至28日.
_UNTIL = re.compile(rf" ?(?:起?至|到|[、～~—–-]) ?(?P<date>(?:{_MONTH} ?)?{DAY})")
_DURATION = re.compile("的?历史|之久|以上")
_YEARS_ALONE = range(1500, 2100)  # Any other number of years is more likely a duration.

_TIME = re.compile(
    rf"(?=[\d{NUMERALS}]){TIME}"
    rf"(?:(?<=[时点])(?:(?P<fraction>半|[一三]刻)|(?P<late>零[一二三四五六七八九]|[0-5]\d(?!\d))分?|整|钟))?"
    rf"(?:(?:(?<=分)|[:：])(?P<second>{SMALL})(?:秒|(?<=[:：]\d\d)))?"
    rf"(?![\d{NUMERALS}]|(?<=一点)[也都儿点])"
)
_PART_OF_A_DAY = re.compile(rf"(?:{PART_OF_A_DAY}|深夜|夜[里间]|(?<=日)[早晚]) ?$")
# Without such a sign, 3:12 may be a score, and 三点 three points.
_BEFORE_A_TIME = re.compile(
    r"(?:[\d一二三四五六七八九十当次每] ?日|[当每]天"
    r"|(?:周|星期).|时间[：:为]?|-\d\d|\d日?[）)]) ?$"
)
_SURELY_A_TIME = re.compile(
    r"\d+时(?:许|左右|整)|\d+ ?[时点] ?\d+ ?分|.+点[半钟]|0\d:|\d+:[03]0|\d+:\d\d:"
)
_LINK = re.compile(" ?(?:至|到|[～~—–-]) ?")
_MINUTES = {"半": 30, "一刻": 15, "三刻": 45}
_REACH = 12  # How far before a date or a time its context is read.


def dates(reading: Reading) -> Iterator[Value]:
    """Find each date. One that has no year, is lunar or does not exist has no value."""
    text, done = reading.text, 0
    for match in _NUMERIC_DATE.finditer(text):
        yield Value(*match.span(), _iso(year_of(match), match["month"], match["day"]))
    for match in _DATE.finditer(text) if "年" in text or "月" in text else ():
        if match.start() < done or not _is_a_date(match):
            continue
        is_lunar = re.search(LUNAR, text[max(0, match.start() - _REACH) : match.start()])
        year, month, done = None if is_lunar else year_of(match), match["month"], match.end()
        yield Value(*match.span(), value := _iso(year, month, match["day"]))
        while match["day"] and (until := _UNTIL.match(text, done)):
            month, done = until["month"] or month, until.end()
            last = _iso(year, month, until["day"])
            yield Value(*until.span("date"), last if last and value and last > value else None)


def _is_a_date(match: re.Match[str]) -> bool:
    year, month = year_of(match), match["month"]
    if not month:
        return year in _YEARS_ALONE and not _DURATION.match(match.string, match.end())
    # 十月革命 and 一月内 have no date in them.
    return bool(year or match["day"]) or (month.isdecimal() and 1 <= int(month) <= 12)


def _iso(year: int | None, month: str | None, day: str | None) -> str | None:
    """Return as much of 2024-03-05 as is given."""
    try:
        date = datetime.date(year or 0, value_of(month or "1"), value_of(day or "1"))
    except ValueError:
        return None
    return date.isoformat()[: 10 if day else 7 if month else 4]


def times(reading: Reading) -> Iterator[Value]:
    """Find each time of day, with the word such as 下午 before it."""
    text, done, part = reading.text, 0, ""
    for match in _TIME.finditer(text):
        start, near = match.start(), max(0, match.start() - _REACH)
        if before := _PART_OF_A_DAY.search(text, near, start):
            part, start = before[0], start if "时间" in before[0] else before.start()
        elif not (done and _LINK.fullmatch(text, done, start)):  # 下午2点至4点 keeps its 下午.
            part = ""
            if not (_BEFORE_A_TIME.search(text, near, start) or _SURELY_A_TIME.match(text, start)):
                continue
        if value := _on_the_clock(match, part):
            done = match.end()
            yield Value(start, done, value)


def _on_the_clock(match: re.Match[str], part_of_day: str) -> str | None:
    """Return the time on the 24-hour clock, or None if there is no such time."""
    hour, second = value_of(match["hour"]), value_of(match["second"] or "0")
    minutes = match["minute"] or match["digits"] or match["late"] or "0"
    minute = _MINUTES.get(match["fraction"]) or value_of(minutes)
    if hour > 24 or minute > 59 or second > 59:
        return None
    is_night = "晚" in part_of_day or "夜" in part_of_day
    is_after_noon = "下午" in part_of_day or (is_night if hour > 4 else "中午" in part_of_day)
    if hour == 12 and (is_night or "凌晨" in part_of_day):
        hour = 0
    elif hour < 12 and is_after_noon:
        hour += 12
    return f"{hour:02}:{minute:02}" + (f":{second:02}" if match["second"] else "")
