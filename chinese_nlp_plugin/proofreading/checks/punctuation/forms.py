"""Look-alikes of the ellipsis, the dash, the range mark, the interpunct and inner title marks."""

from __future__ import annotations

import re
from collections.abc import Iterator

from chinese_nlp_plugin.proofreading.checks.punctuation import rules
from chinese_nlp_plugin.proofreading.checks.punctuation.marks import (
    CLOSERS,
    OPENERS,
    PAUSES,
    STOPS,
    clause_before,
    mend,
    sentence_before,
    suspect,
)
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.characters import HAN

_CHINESE_BEFORE = re.compile(f"(?<=[{HAN}{CLOSERS}])")
_CHINESE_AFTER = re.compile(f"[{HAN}{OPENERS}]")
_CHINESE_OR_END_AFTER = re.compile(f"[{HAN}{OPENERS}{CLOSERS}{STOPS}{PAUSES}\r\n]|$")

_DOTS = re.compile("[.·•・．]{3,}|[…⋯]+")
_DOTS_OF_AN_ELLIPSIS = 6
_LONGEST_ELLIPSIS = 7  # More dots are a leader, or a blank to fill in.
_SPOKEN = re.compile("[了吗呢吧啊呀]$")
_LONGEST_LABEL = 8  # Characters in the name of a command, such as 另存为….

_LINES = re.compile("[-－—―─]{2,}")
_LONGEST_DASH = 4  # A longer line is a rule, or a blank to fill in.

_UNIT = "[年月日时点%％℃]"
_RANGE = re.compile(
    rf"(?<![\w.~/:-](?<![{HAN}]))(\d{{1,9}}(?:\.\d{{1,9}})?){_UNIT}?(——|--|~|-)"
    rf"(\d{{1,9}}(?:\.\d{{1,9}})?)(?={_UNIT}| ?[{HAN}])"
)
_YEARS = re.compile(r"[12]\d{3}年?-[12]\d{3}年")

_INTERPUNCT = re.compile(f"[•・･‧∙⋅](?<=[{HAN}].)(?=[{HAN}])")
_DAY_OF_AN_EVENT = re.compile(
    r"“(?:1[0-2]|[1-9])([.．•])(?:3[01]|[12]\d|[1-9])”"
    r"(?=[^，。\d]{0,12}(?:事件|事故|事变|地震|晚会|惨案|火灾|爆炸|袭击|[权益念际]日))"
)
_IN_A_TITLE = "[^《》〈〉。\r\n]"
_TITLE_WITH_TITLES = re.compile(
    f"《(?:{_IN_A_TITLE}{{0,60}}《{_IN_A_TITLE}{{1,60}}》){{1,4}}{_IN_A_TITLE}{{0,60}}》"
)
_INNER_TITLE = re.compile("《[^《》]+》")


def _ellipses(text: str) -> Iterator[Finding]:
    """Find wrong ellipses. Three dots need a sign of prose, as they also end menu commands."""
    for match in _DOTS.finditer(text):
        dots, (start, end) = match[0], match.span()
        if not (_CHINESE_BEFORE.match(text, start) and _CHINESE_OR_END_AFTER.match(text, end)):
            continue
        clause = clause_before(text, start)
        if dots in ("...", "…"):
            is_label = any(opener in clause[-_LONGEST_LABEL:] for opener in OPENERS)
            is_prose = "、" in clause or _SPOKEN.search(clause) is not None
            is_prose = is_prose or (dots == "…" and "，" in sentence_before(text, start))
            if is_prose and not is_label:
                yield suspect(rules.ELLIPSIS_FORM, start, end, "……")
        elif dots in ("⋯", "⋯⋯", "………"):
            yield suspect(rules.ELLIPSIS_FORM, start, end, "……")
        elif dots[0] not in "…⋯" and len(dots) <= _LONGEST_ELLIPSIS:
            report = mend if len(dots) == _DOTS_OF_AN_ELLIPSIS else suspect
            yield report(rules.ELLIPSIS_FORM, start, end, "……")


def _dashes(text: str) -> Iterator[Finding]:
    """Find wrong dashes. Most are suspects, as -- may join the ends of a route: 北京--上海."""
    for match in _LINES.finditer(text):
        line, (start, end) = match[0], match.span()
        is_in_prose = _CHINESE_BEFORE.match(text, start) and _CHINESE_AFTER.match(text, end)
        if not is_in_prose or line == "——" or len(line) > _LONGEST_DASH:
            continue
        if line == "――":
            yield mend(rules.DASH_FORM, start, end, "——")
        else:
            yield suspect(rules.DASH_FORM, start, end, "——", "—")


def _ranges(text: str) -> Iterator[Finding]:
    """Find wrong range marks. A hyphen counts only between years, as scores have one too."""
    for match in _RANGE.finditer(text):
        is_range = match[2] != "-" or _YEARS.match(text, match.start())
        if is_range and float(match[1]) < float(match[3]):
            marks = ("～", "—") if match[2] == "~" else ("—", "～")
            yield suspect(rules.RANGE_MARK, *match.span(2), *marks)


def _interpuncts(text: str) -> Iterator[Finding]:
    for match in _INTERPUNCT.finditer(text):
        is_a_bullet = sentence_before(text, match.start()).lstrip().startswith(match[0])
        if not is_a_bullet:
            yield mend(rules.INTERPUNCT_FORM, *match.span(), "·")
    for match in _DAY_OF_AN_EVENT.finditer(text):
        yield suspect(rules.INTERPUNCT_FORM, *match.span(1), "·")


def _nested_titles(text: str) -> Iterator[Finding]:
    """Find 《》 within a title. A series of titles with two marks missing is left alone."""
    for outer in _TITLE_WITH_TITLES.finditer(text):
        for inner in _INNER_TITLE.finditer(text, outer.start() + 1, outer.end() - 1):
            first, last = inner.start(), inner.end() - 1
            is_doubled = text[first - 1] == "《" and text[last + 1] == "》"
            if not is_doubled and not re.search("[、，和与及]$", text[outer.start() : first]):
                yield mend(rules.NESTED_TITLE, first, first + 1, "〈", pair=first)
                yield mend(rules.NESTED_TITLE, last, last + 1, "〉", pair=first)


def check_forms(text: str) -> Iterator[Finding]:
    """Yield the findings on marks that are written with the wrong characters."""
    for check in (_ellipses, _dashes, _ranges, _interpuncts, _nested_titles):
        yield from check(text)
