"""The common faults against GB/T 15835, the standard for writing numbers in publications."""

from __future__ import annotations

import re
from collections.abc import Iterator

from chinese_nlp_plugin.proofreading.checks.numbers import rules
from chinese_nlp_plugin.proofreading.checks.numbers.surroundings import (
    DASH,
    is_followed,
    is_preceded,
)
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.numerals import (
    DIGITS,
    NUMERALS,
    ONE_TO_NINE,
    SMALL_HAN,
    ZEROS,
    in_han,
    value_of,
)

_START = rf"(?<![A-Za-z\d.,{NUMERALS}])"
_DECIMAL = r"\d{1,6}(?:\.\d{1,4})?"
# Words that count things. Those that also number them, such as 级, 月, 类 and 层, are not here.
_MEASURE = (
    "(?:个|天|岁|年(?![级度制生])|人|次(?![方幂])|[米斤吨亩倍元块]|公[里斤分]|[厘毫千]米|小时|分钟|秒"
    "|[位名家户辆棵株只句遍趟])"
)
# These also number things, but hardly 三、四十 of them.
_OF_MANY = "[册场件台座张头套本种项所间篇部里万，。]"

_HAN_YEAR = (
    rf"(?<![A-Za-z\d{NUMERALS}○])(?:一[{ONE_TO_NINE}]|二[{ZEROS}一])[{DIGITS}{ZEROS}]{{2}}"
    rf"(?= ?(?:[年届级]|[学财]年|(?:至|到|{DASH})[一二][{DIGITS}{ZEROS}]{{3}}年))"
)
_SHORT_YEAR = rf"{_START}(?<![/-])(?:0\d(?=年(?![代级]))|[1-9]\d(?=年(?:1[0-2]|0?[1-9])月))"
_LONG_ERAS = "民国|昭和|平成|明治|大正|康熙|乾隆|嘉庆|道光|光绪|万历|嘉靖|洪武|永乐|贞观|开元"
_BEFORE_A_YEAR_IN_FULL = rf"(?:[公纪西]元|前|{_LONG_ERAS}|{DASH}|第|\d) ?$"
_SHORT_LAST_YEAR = (
    rf"{_START}(?P<first>(?:19|20)\d\d)年?(?:{DASH}|至)(?P<last>\d\d)(?=年(?![度代]))"
)

_PAIR = (
    rf"(?<![A-Za-z\d.{NUMERALS}])(?P<tens>[二三四五六七八九]?十)?(?P<low>[{ONE_TO_NINE}两1-8])、"
    rf"(?P<high>[{ONE_TO_NINE}两2-9])"
    rf"(?=(?P<power>[十百千万]{{1,2}})?[多余来]?(?:{_MEASURE}|(?<=[十百千万多余来]){_OF_MANY}))"
)
# After these, two numbers are ordinals or the items of a list, or the first is part of a word.
_BEFORE_NO_APPROXIMATION = (
    "(?:[第、初高周期之其图表件录组排张李王赵统唯单逐]|礼拜|[前后][0-9一二三]?、|民国|[和及或至])$"
)
_OF_RANKING = "[列获排居夺得榜最]"
_AT_THE_START_OF_AN_ITEM = r"(?:^|[\n。；;：:！？#*>）)\s])$"
# After a space, a hyphen or a colon, the tens may end a name or a time: iPhone 10几个月.
_TENS_AND_SOME = rf"{_START}(?<![ :：-])(?P<tens>[1-9]0)(?=几(?![乎何率]))|(?<=几)10(?={_MEASURE})"

_RANGE = (
    rf"(?<![A-Za-z\d.,:/~～—–－-])(?P<low>{_DECIMAL}) ?(?P<link>{DASH}|至|到) ?(?P<high>{_DECIMAL})"
    r"(?P<sign> ?[%‰]|[十百千]?万亿?|[十百千]?亿)"
)
_OPERATOR = "[×*÷/=＝+＋]"


_HUNDREDS = (
    rf"{_START}(?:(?P<myriads>\d{{1,2}})万)?(?P<digit>[1-9])(?P<power>[百千])(?=[多余]|{_MEASURE})"
    r"(?!米|分钟)"
)
_PERCENT = rf"百分之(?P<number>{_DECIMAL})%?(?![\d.点几]|{DASH})"
_MIXED_DATE = (
    rf"{_START}(?:[一二][{DIGITS}零]{{3}}年\d{{1,2}}月(?:\d{{1,2}}日)?"
    rf"|\d{{1,2}}月{SMALL_HAN}日(?![游内均元本])|{SMALL_HAN}月\d{{1,2}}日)"
)
_WEEKDAY = (
    rf"(?<![每个一两本\d])(?:星期|礼拜)(?P<number>[1-6])(?![\d.:：%点时日月]|{DASH}|{_MEASURE})"
)
_LUNAR_DAY = (
    rf"(?:(?<![修更纠改真])[正腊]月初?|大年初?)(?P<number>30|[12]\d|[1-9])"
    rf"(?![\d.:：%点时月万多余]|{DASH}|{_MEASURE})"
)

_EVENT = (
    "[”」]?(?:事件|事变|惨案|晚会|专案|运动|恐怖袭击|(?:国际)?消费者权益|特别重大|特大|汶川|大地震"
    "|(?:国际)?(?:劳动|妇女|儿童|青年|建军)节)"
)
_DOTTED_DATE = rf"{_START}(?:1[0-2]|[1-9])(?P<dot>\.)(?:3[01]|[12]\d|[1-9])(?={_EVENT})"
_HAN_DATE = rf"(?<![{NUMERALS}])[{DIGITS[2:]}十](?P<dot>[·•・.])[{DIGITS}]{{1,2}}(?={_EVENT})"


def _years(text: str) -> Iterator[Finding]:
    for match in re.finditer(_HAN_YEAR, text):
        if (right := re.sub(f"[{ZEROS}]", "〇", match[0])) != match[0]:
            yield Finding(rules.ZERO_IN_YEAR, *match.span(), (right,))
    for match in re.finditer(_SHORT_YEAR, text):
        if not is_preceded(match, _BEFORE_A_YEAR_IN_FULL):
            yield Finding(rules.SHORT_YEAR, match.start(), match.end() + 1)
    for match in re.finditer(_SHORT_LAST_YEAR, text):
        if (last := match["first"][:2] + match["last"]) > match["first"]:
            yield Finding(rules.SHORT_YEAR, *match.span("last"), (last,))


def _approximations(text: str) -> Iterator[Finding]:
    for match in re.finditer(_PAIR, text):
        low, high = match["low"], match["high"]
        values, is_arabic = (value_of(low), value_of(high)), low.isdecimal()
        if (values[1] != values[0] + 1 and values != (3, 5)) or is_arabic != high.isdecimal():
            continue
        is_a_rank = is_followed(match, "[位名]") and is_preceded(match, _OF_RANKING, 16)
        # 一、二句 are the first two lines. "One or two" would be 一两.
        is_first_two = match[0] == "一、二" and not match["power"]
        if is_a_rank or is_first_two or is_preceded(match, _BEFORE_NO_APPROXIMATION):
            continue
        # 二、三个问题 may be a heading. 三、四十人 is less likely to be one.
        may_be_a_heading = is_preceded(match, _AT_THE_START_OF_AN_ITEM)
        if may_be_a_heading and not (match["power"] and values[0] > 2):
            continue
        if is_arabic:
            low, high = (DIGITS[value].replace("二", "两") for value in values)
        # Without tens, a power or 两, the numbers may be ordinals: 三、四句.
        is_a_count = match["tens"] or match["power"] or "两" in match[0]
        is_sure = is_a_count and not (is_arabic or may_be_a_heading)
        right = (match["tens"] or "") + low + high
        yield Finding(rules.APPROXIMATION, *match.span(), (right,), only_suspect=not is_sure)
    for match in re.finditer(_TENS_AND_SOME, text):
        yield Finding(
            rules.APPROXIMATION, *match.span(), (in_han(int(match[0])),), only_suspect=True
        )


def _ranges(text: str) -> Iterator[Finding]:
    for match in re.finditer(_RANGE, text):
        low, high = float(match["low"]), float(match["high"])
        is_a_formula = is_preceded(match, f"{_OPERATOR} ?[（(]? ?$") or is_followed(
            match, f" ?[）)]? ?(?:{_OPERATOR} ?[\\d（(]|[×*÷=＝])"
        )
        if not 0 < low < high or is_a_formula:
            continue
        # 500-2000万 may really start at 500, and a range in words is as often a change: 从5到8%.
        is_sure = match["sign"][-1] in "%‰" and match["link"] not in "至到"
        if low == 1 and match["link"] in "-－" and is_preceded(match, "[（(]$"):
            is_sure = False  # (1-8%) may be a subtraction.
        right = match["low"] + match["sign"] + text[match.end("low") : match.end()]
        yield Finding(rules.RANGE, *match.span(), (right,), only_suspect=not is_sure)


def _mixtures(text: str) -> Iterator[Finding]:
    for match in re.finditer(_HUNDREDS, text):
        value = int(match["myriads"] or 0) * 10_000
        value += int(match["digit"]) * value_of(match["power"])
        if not is_preceded(match, f"(?:{DASH}|[至到、])$"):
            yield Finding(rules.MIXED_NUMERALS, *match.span(), (str(value),))
    for match in re.finditer(_PERCENT, text):
        yield Finding(rules.MIXED_NUMERALS, *match.span(), (match["number"] + "%",))
    for match in re.finditer(_MIXED_DATE, text):
        yield Finding(rules.MIXED_NUMERALS, *match.span())


def _arabic_days(text: str) -> Iterator[Finding]:
    for pattern in (_WEEKDAY, _LUNAR_DAY):
        for match in re.finditer(pattern, text):
            number = int(match["number"])
            lacks_chu = number <= 10 and text[match.start("number") - 1] in "月年"
            right = "初" * lacks_chu + in_han(number)
            yield Finding(rules.HAN_NUMERALS, *match.span("number"), (right,))


def _dates_in_names(text: str) -> Iterator[Finding]:
    for pattern, dot in ((_DOTTED_DATE, "·"), (_HAN_DATE, "")):
        for match in re.finditer(pattern, text):
            if not is_preceded(match, r"(?:^|\n|#) ?$"):  # The number of a section.
                right = match[0].replace(match["dot"], dot)
                yield Finding(rules.DATE_IN_NAME, *match.span(), (right,))


FINDERS = (
    (_years, "[年届级]"),  # 二零二五年
    (_approximations, f"[{ONE_TO_NINE}两1-8]、|0几|几10"),  # 三、四十
    (_ranges, r"\d(?: ?[%‰]|[十百千]?[万亿])"),  # 5～8%
    (_mixtures, r"\d[百千月日]|百分之\d"),  # 4千人
    (_arabic_days, r"[期拜月年初]\d"),  # 星期3
    (_dates_in_names, f"[.·•・].{{1,2}}{_EVENT}"),  # 9.11事件
)
