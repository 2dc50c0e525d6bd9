"""Symbols of units in the wrong case."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from chinese_nlp_plugin.proofreading.checks.numbers import rules
from chinese_nlp_plugin.proofreading.checks.numbers.surroundings import (
    is_near,
    is_preceded,
)
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.characters import HAN
from chinese_nlp_plugin.text.data_files import read_table

_QUANTITY = (
    r"(?<![A-Za-z\d._#=\\])\d{1,9}(?:\.\d{1,6})?[万亿]? ?"
    r"(?P<symbol>(?P<first>[A-Za-zΩ]{1,4})(?:[/·][A-Za-z]{1,2}(?![A-Za-z]))?)"
    r"(?![A-Za-z_]|[-.]?[A-Za-z]|[014-9]|\d[\dA-Za-z]| [A-Z][A-Za-z])"
)
_IN_A_MODELS_NAME = r"(?<![A-Za-z\d])[A-Za-z][A-Za-z\d]{0,9}[-/]$"  # As in XR-15KW.
_PH = r"(?<![A-Za-z\d])(?:PH|Ph|ph)(?= ?(?:值|试纸))"
_OF_SHARE_PRICES = "[涨跌]停"  # Where 20CM is slang for 20%.
_REACH = 20


class _Unit(NamedTuple):
    symbol: str
    cues: str  # A pattern. If it is not empty, the wrong form is this unit only near a match.


@cache
def _units() -> dict[str, _Unit]:
    """Return the unit of each wrong form."""
    return {
        form: _Unit(symbol, "".join(cues).replace(",", "|"))
        for symbol, forms, *cues in read_table(__package__, "units.txt")
        for form in forms.split(",")
    }


def find(text: str) -> Iterator[Finding]:
    """Find units such as 120KM, 15KW and PH值 in Chinese sentences."""
    for match in re.finditer(_QUANTITY, text):
        part = "symbol" if match["symbol"] in _units() else "first"
        unit = _units().get(match[part])
        if unit is None or is_preceded(match, _IN_A_MODELS_NAME, 12):
            continue
        if is_near(match, _OF_SHARE_PRICES, _REACH) or not is_near(match, f"[{HAN}]", _REACH):
            continue
        if is_near(match, unit.cues, _REACH):
            # Between m and M lies a factor of a billion, which only the author can settle.
            is_doubtful = bool(unit.cues) or {match[part][0], unit.symbol[0]} == {"m", "M"}
            span = match.span(part)
            yield Finding(rules.UNIT_CASE, *span, (unit.symbol,), only_suspect=is_doubtful)
    for match in re.finditer(_PH, text):
        yield Finding(rules.UNIT_CASE, *match.span(), ("pH",))
