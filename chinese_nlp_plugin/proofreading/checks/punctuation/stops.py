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
_RIGHT_RUNS = "::", "？；", "！；"  # A semicolon may part examples that are questions.
_STRONGEST_FIRST = "？！。；：，、"

_LINE_END = re.compile("[\r\n]")
_ANY = f"[{STOPS}{PAUSES},.;:?!]"
_MARKS = re.compile(f"({_ANY}(?:{_ANY}+|(?<=[!-?]))) *")  # A run of marks, or one ASCII mark.
_OF_CODE = re.compile("[.;?!]")  # Beside another mark, one of these may end a piece of code.
_STOP_AFTER_QUOTED_STOP = re.compile("(?<=。[”」])。(?!。)")

# These are searched for in the text before a mark.
_CHINESE_BEFORE = re.compile(rf"[{HAN}{CLOSERS}]$|[{HAN}][)\"]$")
_LATIN_BEFORE = re.compile(f"[A-Za-z0-9%℃{PLACEHOLDER}]$")
_NAME_OF_A_MARK = re.compile("([逗分冒问問叹嘆歎句点點符][号號]|句[点點]|[字算配隔]符)$")
_UNFINISHED = re.compile("(?:其中|因[为為]|[以和或与與把被])$")  # These words end no sentence.
_LIST_MARKER = re.compile(r"(^|[\s：；。，])[一二三四五六七八九十甲乙丙丁]{1,3}$")
_FINAL_PARTICLE = re.compile("[了吗嗎呢吧啊]$")

# These are matched against the text after it.
_END_AFTER = re.compile(f'$|[{CLOSERS}]|"$')
_CHINESE_AFTER = re.compile(f'[{OPENERS}{HAN}]|["(][{HAN}]')
_LATIN_AFTER = re.compile(f"[A-Za-z0-9{PLACEHOLDER}]")
_AS_A_SEPARATOR = re.compile(
    "(?:作?[为為]|[来來]|[进進]行)?(?:分[隔割]|隔[开開]|[开開][头頭]|[结結]尾)"
)
_AS_A_SYMBOL = re.compile("表示|代表|匹配|[号號键鍵的]|符[号號]")
_QUOTED_FORMAT = re.compile('["“「]\\w{1,8}\0\\w{1,8}["”」]')  # As in “用户名:密码”.
_RATIO_AFTER = re.compile(rf"[{HAN}:]+ ?[=＝]? ?[\d.]+:\d")


def _is_spoken_of(marks: str, before: str, after: str) -> bool:
    """Whether the sentence is about the mark itself, as in 用,分隔 and 其中?匹配一个字符."""
    if _NAME_OF_A_MARK.search(before) or _AS_A_SEPARATOR.match(after):
        return True
    if marks == ":":
        return _QUOTED_FORMAT.search(f"{before}\0{after}") is not None
    return marks in "?!;" and bool(_UNFINISHED.search(before) or _AS_A_SYMBOL.match(after))


def _is_misplaced(match: re.Match[str], before: str, after: str) -> bool:
    """Whether a half-width comma, colon, semicolon, ? or ! punctuates Chinese."""
    marks, is_spaced = match[1], match[0].endswith(" ")
    if marks == ":" and _RATIO_AFTER.match(after):
        return False
    if _CHINESE_BEFORE.search(before):
        if _END_AFTER.match(after) or _CHINESE_AFTER.match(after):
            return True
        # Not ?page=2 or :wq, where the mark is part of the Latin word.
        return bool(_LATIN_AFTER.match(after)) and (marks == "," or (is_spaced and len(marks) == 1))
    if _LATIN_BEFORE.search(before):  # Not C:, 5! or Yahoo!, where the mark is part of the word.
        return bool(_CHINESE_AFTER.match(after)) if marks in ",;" else marks == "?" and not after
    return False


def _full_stop(match: re.Match[str], before: str, after: str) -> Finding | None:
    """Judge a dot. Between Han characters it may also join a foreign name or identifiers."""
    if not _CHINESE_BEFORE.search(before) or _LIST_MARKER.search(before):
        return None
    if _END_AFTER.match(after):
        return mend(HALF_WIDTH, *match.span(1), "。", safe=match[1] == ".")
    if not _CHINESE_AFTER.match(after):
        return None
    if match[0].endswith(" ") or _FINAL_PARTICLE.search(before):
        return mend(HALF_WIDTH, *match.span(), "。", safe=False)
    return mend(HALF_WIDTH, *match.span(), "。", "·", "，", sure=False)


def _doubled(match: re.Match[str], before: str, after: str) -> Finding | None:
    """Reduce a run of marks to its strongest, or a run of full stops to an ellipsis."""
    start, marks = match.start(), match[1]
    if not before[-1:].strip() or before[-1] in OPENERS + "(":
        return None
    if not _CHINESE_BEFORE.search(before):  # The mark of etc. or of C++;
        start, marks = match.end(1) - len(marks.lstrip(".;:?!")), marks.lstrip(".;:?!")
    if not (_END_AFTER.match(after) or _CHINESE_AFTER.match(after)):  # The dot of .NET
        marks = marks.rstrip(",.;:?!")
    wide, end = marks.translate(FULL_WIDTH), start + len(marks)
    is_list_of_marks = len(set(wide)) > 2 or (marks[:1] in "：、" and marks[1:].isascii())
    if len(marks) < 2 or is_list_of_marks or ".." in marks or marks in _RIGHT_RUNS:
        return None
    if _OF_CODE.search(marks) and not _END_AFTER.match(after):
        return None
    if set(wide) <= set("？！"):
        return None if marks == wide else mend(HALF_WIDTH, start, end, wide, safe=False)
    if wide.startswith("。。。"):
        return mend(DOUBLED, start, end, "……", "。", safe=False)
    strongest_first = sorted(set(wide), key=_STRONGEST_FIRST.index)
    return mend(DOUBLED, start, end, *strongest_first, safe=marks in ("，，", "。。"))


def _judge(match: re.Match[str], before: str, after: str) -> Finding | None:
    """Return the finding on one run of marks, if there is any."""
    marks = match[1]
    if marks[0].isascii() and _is_spoken_of(match[0], before, after):
        return None
    if marks in (".", ".."):
        return _full_stop(match, before, after)
    if marks in (",", ";", ":") or set(marks) <= set("?!"):
        if not _is_misplaced(match, before, after):
            return None
        # Within a line, any mark but a comma may be an operator, or part a ratio or a format.
        safe = marks == "," or _END_AFTER.match(after) is not None
        span = match.span(0 if after else 1)
        return mend(HALF_WIDTH, *span, marks.translate(FULL_WIDTH), safe=safe)
    return _doubled(match, before, after) if len(marks) > 1 else None


def check_stops(text: str) -> Iterator[Finding]:
    """Yield the findings on half-width and doubled marks. Spaces after a widened mark go too."""
    for match in _MARKS.finditer(text):
        start, end = match.span()
        before = _LINE_END.split(text[max(0, start - _REACH) : start])[-1]
        after = _LINE_END.split(text[end : end + _REACH])[0]
        if finding := _judge(match, before, after):
            yield finding
    for match in _STOP_AFTER_QUOTED_STOP.finditer(text):
        yield mend(DOUBLED, *match.span(), "", safe=False)
