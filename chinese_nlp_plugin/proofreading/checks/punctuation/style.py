"""A document's own style of punctuation, which decides what is reported and what is safe."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from chinese_nlp_plugin.proofreading.checks.punctuation import rules
from chinese_nlp_plugin.proofreading.checks.punctuation.conventions import breaches
from chinese_nlp_plugin.proofreading.checks.punctuation.faults import anchor, faults_in
from chinese_nlp_plugin.proofreading.checks.punctuation.marks import (
    CLOSERS,
    DOUBTFUL,
    HABITUAL,
    OPENERS,
)
from chinese_nlp_plugin.proofreading.checks.punctuation.pairs import pair_up
from chinese_nlp_plugin.proofreading.contract import Finding, Notes
from chinese_nlp_plugin.text.characters import HAN
from chinese_nlp_plugin.text.reading import PLACEHOLDER, Reading, read
from chinese_nlp_plugin.wording import Wording

# An ASCII mark beside Chinese or after a formula. A dot before Chinese mostly ends a number.
_ASCII_MARK = re.compile(
    f'[,.;:?!("](?:(?<=[{HAN}{CLOSERS}{PLACEHOLDER}].)|(?<!\\.)(?= ?[{HAN}{OPENERS}]))'
)

_HABIT = 8  # A mark that a document uses this often, in preference to the standard one, is meant.
_FEW, _MAJORITY = 2, 5  # A mark is a slip if it is this few, or outnumbered by this ratio.
_FARTHEST_PARTNER = 2000  # Characters between the two ends of a pair that spans passages.
_STOPS = dict(zip(",.;:?!", "，。；：？！", strict=True))
_FAMILIES = _STOPS, {"(": "（"}, {'"': "“”「」"}  # With the standard marks for each ASCII one.
_MARK_OF_RULE = {rules.HALF_WIDTH_BRACKETS: "(", rules.STRAIGHT_QUOTES: '"'}
_THROUGHOUT = Wording(
    "文中多处如此，视为本文的体例，只提示这一处。",
    "The document does so throughout, so this is taken for its style and reported once.",
)


class Style(NamedTuple):
    """What a document's punctuation means for one of its passages.

    Attributes:
        habits: the ASCII marks, and the ids of the rules, in which it keeps its own style.
        reported: the habits that are reported in this passage, and in no other.
        unsettled: the ASCII marks that may be its style, so that no edit of one is safe.
        paired: the brackets and quotes of this passage whose partners are in other passages.
    """

    habits: tuple[str, ...] = ()
    reported: tuple[str, ...] = ()
    unsettled: str = ""
    paired: str = ""


def _habit_of(finding: Finding, text: str) -> str:
    """Return the habit to which a finding in this text would belong."""
    if finding.rule is rules.HALF_WIDTH:
        return text[finding.start]
    return _MARK_OF_RULE.get(finding.rule, finding.rule.id)


def _ascii_marks(text: str) -> tuple[list[str], str]:
    """Return the ASCII marks that are habits of the text, and those that are unsettled."""
    counts, habits, unsettled = Counter(_ASCII_MARK.findall(text)), list[str](), ""
    few = _FEW if any(mark in text for mark in _STOPS.values()) else 0
    for family in _FAMILIES:
        standard = {mark: sum(map(text.count, wide)) for mark, wide in family.items()}
        preferred = [mark for mark in family if counts[mark] >= standard[mark]]
        if sum(counts[mark] for mark in preferred) >= _HABIT:
            habits += preferred
        unsettled += "".join(m for m in family if counts[m] > max(few, standard[m] / _MAJORITY))
    return habits, unsettled


def _leaves_pairs_open(text: str) -> bool:
    """Whether the text habitually opens a pair and never closes it, as stage directions may."""
    counts = (map(text.count, pair) for pair in zip(OPENERS, CLOSERS, strict=True))
    return any(opened - closed >= max(_HABIT, opened / _MAJORITY) for opened, closed in counts)


def _paired_across(text: str, passages: Sequence[str]) -> dict[int, set[str]]:
    """Return the marks whose partners stand in another passage, by their passage's index."""
    ends = list(accumulate(len(passage) + 1 for passage in passages))
    paired = defaultdict(set)
    for start, end in pair_up(text).pairs:
        first, last = bisect_right(ends, start), bisect_right(ends, end)
        if first != last and end - start <= _FARTHEST_PARTNER:
            paired[first].add(text[start])
            paired[last].add(text[end])
    return paired


def _habits_in(passage: str) -> list[str]:
    reading = read(passage)
    return [_habit_of(finding, reading.written) for finding in faults_in(reading)]


def survey_style(passages: Sequence[str]) -> Notes:
    """Give each passage its ``Style``. A habit is reported at its first finding."""
    text = "\n".join(passages)
    ascii_habits, unsettled = _ascii_marks(text)
    breached = Counter(finding.rule.id for finding in breaches(text))
    conventions = sorted(rule for rule, count in breached.items() if count >= _HABIT)
    conventions += [rules.UNPAIRED.id] * _leaves_pairs_open(text)
    reported = defaultdict[int, tuple[str, ...]](tuple)
    for group in filter(None, [ascii_habits, *([rule] for rule in conventions)]):
        found = ((at, habit) for at, each in enumerate(passages) for habit in _habits_in(each))
        if first := next((pair for pair in found if pair[1] in group), None):
            reported[first[0]] += (first[1],)
    habits, paired = (*ascii_habits, *conventions), _paired_across(text, passages)

    def note(index: int, passage: str) -> Style | None:
        its_unsettled = "".join(mark for mark in unsettled if mark in passage)
        its_paired = "".join(sorted(paired.get(index, "")))
        style = Style(habits, reported.get(index, ()), its_unsettled, its_paired)
        return style if any(style) else None

    return note


def _in_style(text: str, findings: Sequence[Finding], style: Style) -> Iterator[Finding]:
    """Yield the findings, with those on the document's habits hidden but for the reported one."""
    first = {_habit_of(finding, text): anchor(finding) for finding in reversed(findings)}
    for finding in findings:
        habit = _habit_of(finding, text)
        if habit in style.reported and first[habit] == anchor(finding):
            yield replace(finding, confidence=DOUBTFUL, detail=_THROUGHOUT, safe=False)
        elif habit in style.habits:
            yield replace(finding, confidence=HABITUAL, safe=False)
        else:
            yield replace(finding, safe=False) if habit in style.unsettled else finding


def findings_in(reading: Reading, style: Style) -> list[Finding]:
    """Return the findings on a passage's marks. Safe edits never leave it in two styles."""
    text, findings = reading.written, faults_in(reading, style.paired)
    if not findings:
        return findings
    findings = list(_in_style(text, findings, style))
    mended = {at for each in findings for at in range(each.start, each.end)}
    marks = [mark.start() for mark in _ASCII_MARK.finditer(text)]
    if all(each.safe for each in findings) and mended.issuperset(marks):
        return findings
    return [replace(finding, safe=False) for finding in findings]
