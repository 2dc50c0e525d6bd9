"""The rules of the check ``numbers``."""

from __future__ import annotations

from chinese_nlp_plugin.proofreading.contract import Kind, Rule, rules_among
from chinese_nlp_plugin.proofreading.selection.guards import OF_SUMS
from chinese_nlp_plugin.wording import Wording

KIND = Kind("numbers", Wording("数字", "Numbers"))

_NUMERALS = "GB/T 15835-2011"
_DOCUMENTS = "GB/T 9704-2012"


def _editing(name: str, zh: str, en: str, source: str) -> Rule:
    """Make a rule that changes how a number is written, and never its value."""
    return Rule(f"numbers/{name}", KIND, Wording(zh, en), source, guards=OF_SUMS)


def _suspecting(name: str, zh: str, en: str, source: str = "") -> Rule:
    return Rule(f"numbers/{name}", KIND, Wording(zh, en), source, edits=False, guards=())


IMPOSSIBLE_DATE = _suspecting(
    "impossible-date", "日历上没有这个日期，请核实。", "There is no such date in the calendar."
)
IMPOSSIBLE_TIME = _suspecting(
    "impossible-time", "一天中没有这个时刻，请核实。", "There is no such time of day."
)
BACKWARD_DATES = _suspecting(
    "backward-dates", "结束日期早于开始日期，请核实。", "This period ends before it starts."
)
WEEKDAY = _suspecting(
    "wrong-weekday", "星期与日期不符，请核实。", "The weekday disagrees with the date."
)
REIGN_YEAR = _suspecting(
    "wrong-reign-year",
    "年号纪年与公元纪年对不上，请核实。",
    "The reign year disagrees with the Western calendar.",
    "Yuk Tung Liu's table of reign eras",
)
CYCLE_YEAR = _suspecting(
    "wrong-cycle-year",
    "干支纪年与公元纪年对不上，请核实。",
    "The year of the sixty-year cycle disagrees with the Western year.",
)
ZERO_IN_YEAR = _editing(
    "zero-in-year",
    "用汉字写年份时，零要写作“〇”。",
    "In a year that is written in Han numerals, zero is 〇.",
    _NUMERALS,
)
SHORT_YEAR = _suspecting(
    "short-year", "年份要写全四位数字，不要简写。", "A year takes all four digits.", _NUMERALS
)
APPROXIMATION = _editing(
    "approximate-number",
    "概数要用汉字书写，两个数字连用时中间不加顿号。",
    "An approximate number takes Han numerals, with no mark between them.",
    _NUMERALS,
)
RANGE = _editing(
    "incomplete-range",
    "表示范围时，前一个数的百分号或“万”“亿”不能省略。",
    "The first number of a range keeps its own %, 万 or 亿.",
    _NUMERALS,
)
MIXED_NUMERALS = _suspecting(
    "mixed-numerals",
    "同一个数或日期不要混用阿拉伯数字和汉字数字。",
    "One number or date does not mix Arabic and Han numerals.",
    _NUMERALS,
)
HAN_NUMERALS = _suspecting(
    "needs-han-numerals",
    "星期几和农历日期要用汉字数字。",
    "Weekdays and lunar dates take Han numerals.",
    _NUMERALS,
)
DATE_IN_NAME = _suspecting(
    "date-in-name",
    "以月日命名的事件，用阿拉伯数字时加间隔号，用汉字时只有一月、十一月、十二月才加。",
    "An event named for its date takes a middle dot in Arabic numerals, and in Han numerals only"
    " if the month is January, November or December.",
    _NUMERALS,
)
UNIT_CASE = _editing(
    "unit-case",
    "单位符号的大小写是固定的，不能改动。",
    "The symbol of a unit has fixed upper and lower case.",
    "GB 3100-1993",
)
DOCUMENT_BRACKETS = _editing(
    "document-brackets",
    "发文字号中的年份要用六角括号“〔〕”。",
    "The year in an official document's number takes the brackets 〔〕.",
    _DOCUMENTS,
)
DOCUMENT_SERIAL = _suspecting(
    "document-serial",
    "发文顺序号不加“第”字，前面也不补零。",
    "An official document's serial number takes neither 第 nor leading zeros.",
    _DOCUMENTS,
)
WRONG_CHANGE = _suspecting(
    "wrong-change",
    "所说的增减与前后的数字对不上，请核实。",
    "The stated change disagrees with its own figures.",
)
PERCENTAGE_POINTS = _suspecting(
    "percentage-points",
    "两个百分数之差要说“个百分点”，不用百分号。",
    "The difference of two percentages is in percentage points, with no percent sign.",
)

RULES = rules_among(globals())
