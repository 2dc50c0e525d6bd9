"""Patterns of dates and times of day, in Simplified text whose digits are ASCII."""

from __future__ import annotations

import re

from chinese_nlp_plugin.text.numerals import DIGITS, NUMERALS, SMALL_HAN, ZEROS, value_of

# A month, day, hour or minute. 九十月 and 九十点 mean "nine or ten".
SMALL = rf"(?!九十[月点时日号])(?:\d{{1,2}}|{SMALL_HAN})"
YEAR = (
    rf"(?:(?P<year>\d{{4}}|[一二][{DIGITS}{ZEROS}]{{3}})"
    rf"|民国 ?(?P<republic>\d{{1,3}}|[{DIGITS}零十百]{{1,5}})) ?年 ?"
)
# 60日均线 is a moving average, and 92号汽油 a fuel.
DAY = rf"(?P<day>{SMALL}) ?(?:日(?![均线])|号(?![线楼汽柴台]))"
DATE = rf"(?<![\d.{NUMERALS}])(?:{YEAR})?(?P<month>{SMALL}) ?月(?: ?{DAY})?"
NUMERIC_DATE = (
    r"(?<![A-Za-z\d./_=#-])(?P<year>(?:19|20)\d\d)(?P<mark>[-/.])(?P<month>1[0-3]|0?[1-9])(?P=mark)"
    r"(?P<day>3[0-2]|[0-2]?\d)(?![A-Za-z\d/_-]|\.\d)"
)
# In the text just before a date, this shows that the date is not Gregorian.
LUNAR = "[农阴旧夏古藏回傣彝]历|闰$|[甲乙丙丁戊己庚辛壬癸][子丑寅卯辰巳午未申酉戌亥]年?$"
# The minutes are the group ``minute`` in 8时30分, and ``digits`` in 8:30.
TIME = (
    rf"(?<![\d.])(?<!\d[:：])(?:(?=\d)|(?<![{NUMERALS}]))(?P<hour>{SMALL}|[零两])"
    rf"(?: ?[时点](?: ?(?P<minute>{SMALL}) ?分(?!钟))?|[:：](?P<digits>\d\d)(?![\d.%]))"
)
PART_OF_A_DAY = "(?:[上中下]午|早上|早晨|清晨|凌晨|[傍当今明昨]晚|晚[上间]|北京时间|当地时间)"

_YEAR_BEFORE_THE_REPUBLIC = 1911


def year_of(date: re.Match[str]) -> int | None:
    """Return the Western year of a matched date, or None if it gives no year."""
    if of_republic := date.groupdict().get("republic"):
        return _YEAR_BEFORE_THE_REPUBLIC + value_of(of_republic)
    return value_of(date["year"]) if date["year"] else None
