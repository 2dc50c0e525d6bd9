"""Sums of money and percentages, in digits, Han numerals or capital numerals."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal

from chinese_nlp_plugin.tagging.values.value import Value
from chinese_nlp_plugin.text.numerals import DIGITS, ONE_TO_NINE, value_of
from chinese_nlp_plugin.text.reading import Reading

_CURRENCY_OF = {
    name: code
    for code, names in {
        "CNY": "人民币 RMB CNY ¥ ￥",
        "USD": "美元 美金 USD US$ $",
        "HKD": "港元 港币 HKD HK$",
        "TWD": "新台币 台币 TWD NT$",
        "MOP": "澳门元 澳门币",
        "EUR": "欧元 EUR €",
        "GBP": "英镑 GBP £",
        "JPY": "日元 日圆 JPY",
        "KRW": "韩元",
        "AUD": "澳元",
        "CAD": "加元",
        "SGD": "新加坡元",
        "CHF": "瑞士法郎",
        "RUB": "卢布",
        "THB": "泰铢",
    }.items()
    for name in names.split()
}
_CURRENCY = "|".join(map(re.escape, _CURRENCY_OF))
_DIGIT = f"[{ONE_TO_NINE}两壹贰叁肆伍陆柒捌玖]"
_POWER = "[十百千万亿拾佰仟]"
_ARABIC = r"(?:\d{1,3}(?:[,，]\d{3}){1,5}(?!\d)|\d{1,15})(?:\.\d{1,8})?"
_IN_DIGITS = (
    rf"(?:\d{{1,4}}{_POWER}{{1,2}}){{1,3}}\d{{1,4}}{_POWER}{{0,2}}"  # 1亿2000万
    rf"|{_ARABIC}(?: ?[余多]?{_POWER}{{1,3}})?"
)
_IN_HAN = (
    rf"(?:{_DIGIT}|[十拾]|[数几](?={_POWER})|[百千](?=[万余])|零(?=点))"
    rf"(?:{_DIGIT}|{_POWER}|[零几]|[余多](?=[万亿])){{0,30}}"
    rf"(?:点[零{ONE_TO_NINE}]{{1,8}}[万亿]{{0,2}})?"
)
_NUMBER = rf"(?P<number>(?:{_IN_DIGITS}|{_IN_HAN})[余多]?)"
_SUM = re.compile(
    rf"(?<![\dA-Za-z])(?<!\d\.)(?P<before>(?:{_CURRENCY}) ?[¥￥]? ?)?{_NUMBER}"
    r"(?: ?(?P<unit>(?:[元圆](?![旦素组宵])|块钱)(?:人民币|港币|新?台币)?"
    rf"|{_CURRENCY}(?<![$¥￥])))?"
    rf"(?:(?<=[元圆])(?:零?(?P<tenths>\d|{_DIGIT})角)?"
    rf"(?:零?(?P<hundredths>\d|{_DIGIT})分(?![别钟期配成]))?)?"
    r"(?:(?<=[元圆角分])整(?![体个改治合理]))?",
    re.ASCII,
)
_SIGN_OF_MONEY = re.compile(f"[元圆]|块钱|{_CURRENCY}")
_PERCENTAGE = re.compile(
    rf"(?<![A-Za-z\d%])(?<!\d\.)(?P<minus>[-−负])?"
    rf"(?:(?P<digits>{_ARABIC}) ?%(?![\dA-F]{{2}}%)|百分之(?:百|{_NUMBER}))",
    re.ASCII,
)
_ROUGH = re.compile(f"[余多数几]|{_DIGIT}{{2}}{_POWER}|{_POWER}{_DIGIT}{{2}}|^{_DIGIT}{{2}}$")
_AS_HAN = str.maketrans("0123456789", DIGITS)


def sums(reading: Reading) -> Iterator[Value]:
    """Find each sum of money. Its value is the amount and the currency's ISO 4217 code."""
    for match in _SUM.finditer(reading.text) if _SIGN_OF_MONEY.search(reading.text) else ():
        before, unit, number = match["before"] or "", match["unit"] or "", match["number"]
        if not _is_money(before.strip(), number, unit):
            continue
        if (amount := _amount(number)) is None:
            yield Value(*match.span(), None)
            continue
        amount += Decimal(value_of(match["tenths"] or "0")) / 10
        amount += Decimal(value_of(match["hundredths"] or "0")) / 100
        named = re.search(_CURRENCY, unit) or re.search(_CURRENCY, before)
        # In Traditional text, a bare 元 may be Taiwan's, Hong Kong's or Macao's.
        usual = "" if reading.is_traditional(match.start()) else "CNY"
        currency = _CURRENCY_OF[named[0]] if named else usual
        yield Value(*match.span(), f"{amount.normalize():f} {currency}".strip())


def _is_money(before: str, number: str, unit: str) -> bool:
    if unit:  # 二元 and 三元 are mostly words, and so is 一圆.
        return bool(before) or len(unit) > 1 or not re.fullmatch(f"[{ONE_TO_NINE}两]", number)
    if before.isascii() or len(before) == 1:  # A code or a symbol, but $1 is a shell's variable.
        return bool(before) and number[0].isdecimal() and (before != "$" or len(number) > 1)
    return number.endswith(("万", "亿"))  # 人民币3年来 has no sum, but 人民币3万 has.


def percentages(reading: Reading) -> Iterator[Value]:
    """Find each percentage. Its value is in digits, as in 12.5%."""
    text = reading.text
    for match in _PERCENTAGE.finditer(text) if "%" in text or "百分之" in text else ():
        amount = _amount(match["digits"] or match["number"] or "100")
        sign = "-" if match["minus"] else ""
        yield Value(*match.span(), None if amount is None else f"{sign}{amount.normalize():f}%")


def _amount(number: str) -> Decimal | None:
    """Return the exact value of a number, or None for a rough one such as 30余万 or 五六百."""
    number = re.sub("[,， ]", "", number)
    if _ROUGH.search(number):
        return None
    if plain := re.fullmatch(rf"([\d.]+)({_POWER}*)", number):
        return Decimal(plain[1]) * value_of(plain[2] or "1")
    if in_han := re.fullmatch(rf"(.+)点(.+?)({_POWER}*)", number):
        fraction = Decimal(value_of(in_han[2])).scaleb(-len(in_han[2]))
        return (value_of(in_han[1]) + fraction) * value_of(in_han[3] or "1")
    if spoken := re.search(f"([百千万])(?:{_DIGIT}|[1-9])$", number):  # 一千五 is 1,500.
        number += {"百": "十", "千": "百", "万": "千"}[spoken[1]]
    return Decimal(value_of(number.translate(_AS_HAN)))
