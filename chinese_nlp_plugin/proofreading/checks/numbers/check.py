"""The check ``numbers``: dates, numerals, units and figures that cannot be right.

The patterns of its modules are strings, which ``re`` compiles on first use. They read a text whose
digits are ASCII, and every repetition in them is bounded.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from chinese_nlp_plugin.proofreading.checks.numbers import (
    changes,
    dates,
    document_numbers,
    numerals,
    times,
    units,
    years,
)
from chinese_nlp_plugin.proofreading.checks.numbers.rules import RULES
from chinese_nlp_plugin.proofreading.contract import Check, Finding, Subject
from chinese_nlp_plugin.text.numerals import TO_ASCII, TO_FULL_WIDTH
from chinese_nlp_plugin.text.reading import Reading
from chinese_nlp_plugin.wording import Wording

_LONGEST_TITLE = 80

_Finder = Callable[[str], Iterator[Finding]]

# Each finder, with a pattern of what any text that it faults must hold. That is quick to look for.
_EVERYWHERE = (
    (dates.find, r"月|[-/.]\d\d?[-/.]"),
    (times.find, r"[时点]|[:：]\d"),
    (years.find, "[年载]"),
    (units.find, r"\d[万亿]? ?[A-Za-zΩ]|[Pp][Hh]"),
    (changes.find, "[增减降涨跌升提扩缩]|[上下][调滑]"),
)
# Taiwan and Hong Kong write these in their own ways.
_MAINLAND_STYLE = (*numerals.FINDERS, (document_numbers.find, r"\d ?号"))


def _found(finders: Iterable[tuple[_Finder, str]], text: str) -> list[Finding]:
    return [each for finder, sign in finders if re.search(sign, text) for each in finder(text)]


def _is_in_a_title(text: str, at: int) -> bool:
    """Whether the place is in a title, which is cited as published, be it 《二月三十日》."""
    first = max(0, at - _LONGEST_TITLE)
    return text.rfind("《", first, at) > text.rfind("》", first, at)


def _as_written(reading: Reading, finding: Finding) -> Finding:
    """Put a finding's replacements into the writer's script and width of digits."""
    start, end = finding.start, finding.end
    replacements = [reading.in_script(start, end, each) for each in finding.replacements]
    if re.search("[０-９]", reading.text[start:end]):
        replacements = [each.translate(TO_FULL_WIDTH) for each in replacements]
    elif "％" in reading.text[start : end + 16]:
        replacements = [each.replace("%", "％") for each in replacements]
    return replace(finding, replacements=tuple(replacements))


def find(subject: Subject) -> Iterator[Finding]:
    """Return the findings of every rule, outside titles."""
    reading = subject.reading
    text = reading.text.translate(TO_ASCII)
    found = _found(_EVERYWHERE, text)
    found += [f for f in _found(_MAINLAND_STYLE, text) if not reading.is_traditional(f.start)]
    return (_as_written(reading, each) for each in found if not _is_in_a_title(text, each.start))


NUMBERS = Check(
    "numbers",
    Wording("日期、数字用法、单位和增减幅度", "dates, numerals, units and stated changes"),
    RULES,
    find,
)
