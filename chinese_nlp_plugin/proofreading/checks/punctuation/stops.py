"""Commas, full stops and their like: those of half width, and those that are doubled."""

from __future__ import annotations

import re
from collections.abc import Iterator

from chinese_nlp_plugin.proofreading.checks.punctuation.marks import (
    CLOSERS,
    FULL_WIDTH,
    OPENERS,
    PAUSES,
    STOPS,
    mend,
)
from chinese_nlp_plugin.proofreading.checks.punctuation.rules import DOUBLED, HALF_WIDTH
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.characters import HAN
from chinese_nlp_plugin.text.reading import PLACEHOLDER

_REACH = 16  # A rule reads this many characters on each side of a mark.
_STRONGEST_FIRST = "？！。；：，、"

_LINE = re.compile(r"[^\r\n]+")
_MARKS = re.compile(f"([{STOPS}{PAUSES},.;:?!]+) *")
_STOP_AFTER_QUOTED_STOP = re.compile("(?<=。[”」])。(?!。)")

# These are searched for in the text before a mark.
_CHINESE_BEFORE = re.compile(rf"[{HAN}{CLOSERS}]$|[{HAN}][)\"]$")
_LATIN_BEFORE = re.compile(f"[A-Za-z0-9%℃{PLACEHOLDER}]$")
_NAME_OF_A_MARK = re.compile("([逗分冒问問叹嘆歎句点點][号號]|句[点點]|[字算配隔]符)$")
_LIST_MARKER = re.compile(r"(^|[\s：；。，])[一二三四五六七八九十甲乙丙丁]{1,3}$")
_FINAL_PARTICLE = re.compile("[了吗嗎呢吧啊]$")

# These are matched against the text after it.
_END_AFTER = re.compile(f'$|[{CLOSERS}]|"$')
_CHINESE_AFTER = re.compile(f'[{OPENERS}{HAN}]|["(][{HAN}]')
_LATIN_AFTER = re.compile(f"[A-Za-z0-9{PLACEHOLDER}]")
_RATIO_AFTER = re.compile(rf"[{HAN}:]+ ?[=＝]? ?[\d.]+:\d")


def _is_misplaced(marks: str, before: str, after: str) -> bool:
    """Whether a half-width comma, colon, semicolon, ? or ! punctuates Chinese."""
    if marks == ":" and _RATIO_AFTER.match(after):
        return False
    if _CHINESE_BEFORE.search(before):
        if _END_AFTER.match(after) or _CHINESE_AFTER.match(after):
            return True
        return bool(_LATIN_AFTER.match(after)) and len(marks) == 1
    if _LATIN_BEFORE.search(before):  # Not C:, 5! or Yahoo!, where the mark is part of the word.
        return bool(_CHINESE_AFTER.match(after)) if marks in ",;" else marks == "?" and not after
    return False


def _full_stop(match: re.Match[str], before: str, after: str) -> Finding | None:
    """Between Han characters, a dot may also join a foreign name or a program's identifiers."""
    if not _CHINESE_BEFORE.search(before) or _LIST_MARKER.search(before):
        return None
    if _END_AFTER.match(after):
        return mend(HALF_WIDTH, *match.span(1), "。")
    if not _CHINESE_AFTER.match(after):
        return None
    if match[0].endswith(" ") or _FINAL_PARTICLE.search(before):
        return mend(HALF_WIDTH, *match.span(), "。")
    return mend(HALF_WIDTH, *match.span(), "。", "·", "，", sure=False)


def _doubled(match: re.Match[str], before: str, after: str) -> Finding | None:
    """The strongest mark of a run stays. A run of full stops is meant for an ellipsis."""
    start, marks = match.start(), match[1]
    if not before[-1:].strip() or before[-1] in OPENERS + "(":
        return None
    if not _CHINESE_BEFORE.search(before):  # The mark of etc. or of C++;
        start, marks = match.end(1) - len(marks.lstrip(".;:?!")), marks.lstrip(".;:?!")
    if not (_END_AFTER.match(after) or _CHINESE_AFTER.match(after)):  # The dot of .NET
        marks = marks.rstrip(",.;:?!")
    wide, end = marks.translate(FULL_WIDTH), start + len(marks)
    is_list_of_marks = len(set(wide)) > 2 or (marks[:1] in "：、" and marks[1:].isascii())
    if len(marks) < 2 or is_list_of_marks or ".." in marks or marks == "::":
        return None
    if set(wide) <= set("？！"):
        return None if marks == wide else mend(HALF_WIDTH, start, end, wide)
    if wide.startswith("。。。"):
        return mend(DOUBLED, start, end, "……", "。")
    return mend(DOUBLED, start, end, *sorted(set(wide), key=_STRONGEST_FIRST.index))


def _judge(match: re.Match[str], before: str, after: str) -> Finding | None:
    """The finding on one run of marks, if there is any."""
    marks = match[1]
    if marks[0].isascii() and _NAME_OF_A_MARK.search(before):
        return None
    if marks in (".", ".."):
        return _full_stop(match, before, after)
    if marks in (",", ";", ":") or set(marks) <= set("?!"):
        if _is_misplaced(marks, before, after):
            return mend(HALF_WIDTH, *match.span(0 if after else 1), marks.translate(FULL_WIDTH))
        return None
    return _doubled(match, before, after) if len(marks) > 1 else None


def check_stops(text: str) -> Iterator[Finding]:
    """The findings on half-width and doubled marks. Spaces after a widened mark go with it."""
    for line in _LINE.finditer(text):
        for match in _MARKS.finditer(text, *line.span()):
            before = text[max(line.start(), match.start() - _REACH) : match.start()]
            after = text[match.end() : min(line.end(), match.end() + _REACH)]
            if finding := _judge(match, before, after):
                yield finding
    for match in _STOP_AFTER_QUOTED_STOP.finditer(text):
        yield mend(DOUBLED, *match.span(), "")
