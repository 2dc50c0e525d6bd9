"""Brackets and quotes: those of half width, those that do not match, and those left alone."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from chinese_nlp_plugin.proofreading.findings import Finding
from chinese_nlp_plugin.proofreading.marks import CLOSERS, OPENERS, PAUSES, STOPS, blank, mend
from chinese_nlp_plugin.text.characters import HAN, HAN_RUN, is_han
from chinese_nlp_plugin.text.reading import Reading

_REACH = 200  # Marks further apart than this are not mended together.
_SHORT = 15  # A title, term or aside of up to this many characters is taken to end at the stop.

_CLOSER_OF = dict(zip(OPENERS + '([<"', CLOSERS + ')]>"', strict=True))
_OPENER_OF = {closer: opener for opener, closer in _CLOSER_OF.items()}
_QUOTES = '“”‘’「」『』"'
_SILENT = '[]<>"'  # These have other uses. They count only as the partner of a Chinese mark.
_STAND_INS = (_QUOTES, "《》〈〉<>", "（）()【】〔〕[]")  # One is typed for another of its group.

_MARK = re.compile(f"[{re.escape(''.join(_CLOSER_OF | _OPENER_OF))}]")
_APOSTROPHE = re.compile("(?<=[A-Za-z])[’‘](?=[A-Za-z])")
_NUMERAL = "[0-9０-９]{1,3}|[A-Za-z]|[ivxIVX]{2,4}|[一二三四五六七八九十]{1,3}|[甲乙丙丁①-⑳]"
_MARKER_OR_FACE = re.compile(
    rf"(?:^|(?<=[\s：；。，、:;]))(?:{_NUMERAL})[)）](?![{STOPS}，；])|[:;：=][-'^]?[()]",
    re.MULTILINE,
)
# A lone closer after one of these is a list marker, a unit, an apostrophe or a face.
_EXCUSES_A_CLOSER = re.compile(f"(?:{_NUMERAL}|[:;：=^_-])$")
_ONLY_A_NUMERAL = re.compile(f"{_NUMERAL}|.")
_STARTS_SPEECH = re.compile(
    rf"(?:^|[\s{STOPS}：:，,；…—{CLOSERS}]|[说說道曰云问問答喊]|表示|指出|强调|強調|认为|認為)$"
)
_CLAUSE = re.compile(rf"(?:(?!、[{OPENERS}])[^{STOPS}，；\r\n])*")
_END_OF_PARAGRAPH = re.compile(rf"[{STOPS}][ \t]*(?:[\r\n]|$)")
_STOP = re.compile(f"[{STOPS}]")
_BREAK = re.compile(rf"[\r\n{_QUOTES}]")
# After one of these words, the sentence has probably gone on past the missing mark.
_GOES_ON = re.compile(f"[是这這那了很都也就{OPENERS}{CLOSERS}]|一[书書文词詞]|[中里裡时時后後]$")


@dataclass(frozen=True)
class _Pairing:
    pairs: list[tuple[int, int]]
    strays: list[int]  # The offsets of marks with no partner, in order.


def _pair_up(text: str) -> _Pairing:
    """Pair each closer with the last opener of its kind. Parentheses of any width are one kind."""
    waiting: dict[str, list[int]] = defaultdict(list)
    pairs, strays = [], []
    for match in _MARK.finditer(text):
        mark = match[0]
        openers = waiting[_OPENER_OF.get(mark, mark).replace("(", "（")]
        if mark in _OPENER_OF and openers:
            pairs.append((openers.pop(), match.start()))
        elif mark in _CLOSER_OF:
            openers.append(match.start())
        else:
            strays.append(match.start())
    for openers in waiting.values():
        strays += openers
    return _Pairing(pairs, sorted(strays))


def _kindest_pairing(text: str) -> _Pairing:
    """The bracket of ``1)`` or ``:)`` may or may not be one of a pair. Take what fits better."""
    text = blank(_APOSTROPHE, text)
    pairings = _pair_up(text), _pair_up(blank(_MARKER_OR_FACE, text))
    return min(pairings, key=lambda pairing: len(pairing.strays))


def _rewrite(text: str, start: int, end: int, opener: str, sure: bool = True) -> Iterator[Finding]:
    """Findings that make the marks at two offsets into ``opener`` and its closer."""
    for at, mark in (start, opener), (end, _CLOSER_OF[opener]):
        if text[at] != mark:
            yield mend(at, at + 1, mark, sure=sure, pair=start)


def _widen(reading: Reading, text: str, start: int, end: int) -> Iterator[Finding]:
    """Findings on a pair that is of mixed width, or of half width in the midst of Chinese."""
    if end - start > _REACH or "\n" in text[start:end]:
        return
    marks, inside = text[start] + text[end], text[start + 1 : end]
    before, after = text[start - 1 : start], text[end + 1 : end + 2]
    follows_chinese = is_han(before) or (before != "" and before in CLOSERS + PAUSES + STOPS)
    is_chinese = follows_chinese and HAN_RUN.search(inside) and not _LATIN.match(after)
    if marks in ("（)", "(）"):
        yield from _rewrite(text, start, end, "（")
    elif marks == "()" and is_chinese and not _ONLY_A_NUMERAL.fullmatch(inside):
        yield from _rewrite(text, start, end, "（")
    elif marks == '""' and is_chinese and not _BREAK.search(inside):
        yield from _rewrite(text, start, end, "「" if reading.is_traditional(start) else "“")


_LATIN = re.compile("[A-Za-z_=]")


def _opener_of_strays(text: str, start: int, end: int) -> str | None:
    """The opener that two strays were meant to start with, if they were meant for a pair."""
    first, second = text[start], text[end]
    if not 1 < end - start <= _REACH or _BREAK.search(text, start + 1, end):
        return None
    if first in "“”" and second in "“”":
        can_open = text[start + 1].isalnum() and (
            first == "“" or text[start - 1 : start] not in [*STOPS, "…"]
        )
        can_close = text[end - 1] not in PAUSES and not (
            second == "“"
            and text[end - 1] in STOPS
            and text[end + 1 : end + 2].isalnum()
            and first == "”"
        )
        # Between ” and “, a line that was wrapped may hold what stands between two quotations.
        is_whole = first == second or _STOP.search(text, end, end + _REACH)
        return "“" if can_open and can_close and is_whole else None
    if first not in _CLOSER_OF or second not in _OPENER_OF or _STOP.search(text, start, end - 1):
        return None
    if not any(first in group and second in group for group in _STAND_INS):
        return None
    if not first.isascii():
        return first
    return None if second.isascii() else _OPENER_OF[second]


def _unclosed(text: str, at: int) -> Finding | None:
    """The finding on an opener that nothing closes. It is sure only if the place is plain."""
    mark, following = text[at], text[at + 1 : at + 1 + _REACH]
    if following.startswith(mark):
        return mend(at, at + 1, "")
    if not _STOP.search(following):  # The line may have been wrapped.
        return None
    if mark in _QUOTES and _STARTS_SPEECH.search(text[max(0, at - 2) : at]):
        return None
    inside = _CLAUSE.findall(following)[0]
    if mark == "(" and not HAN_RUN.match(inside):
        return None
    if not inside:
        return mend(at, at + 1, "", sure=False)
    end = at + 1 + len(inside)
    ends_plainly = _END_OF_PARAGRAPH.match(text, end) or text.startswith("、" + mark, end)
    is_inner = text[at - 1 : at].strip() not in ("", *STOPS)
    sure = bool(ends_plainly) and is_inner and len(inside) <= _SHORT and not _GOES_ON.search(inside)
    if mark == "(":
        return mend(at, end, f"（{inside}）", sure=sure)
    return mend(end, end, _CLOSER_OF[mark], sure=sure)


def _unopened(text: str, at: int) -> Finding | None:
    """The finding on a closer that nothing opens. Where the opener belongs is anyone's guess."""
    mark, before = text[at], text[max(0, at - 4) : at]
    if before.endswith(mark):
        return mend(at, at + 1, "", sure=mark not in _QUOTES + ")")
    if mark in "）)’”" and _EXCUSES_A_CLOSER.search(before):
        return None
    ends_speech = before.endswith((*STOPS, "…", "—", "，", *CLOSERS))
    if not before or ends_speech or (mark == ")" and not is_han(before[-1])):
        return None
    return mend(at, at + 1, "", sure=False)


def check_pairs(reading: Reading, text: str) -> Iterator[Finding]:
    """The findings on brackets and quotes. ``text`` is the reading with only its prose left."""
    pairing = _kindest_pairing(text)
    has_stray_quote = any(text[at] == '"' for at in pairing.strays)
    for start, end in pairing.pairs:
        if text[start] == '"' and has_stray_quote:  # There is no telling which two belong together.
            continue
        yield from _widen(reading, text, start, end)

    strays = pairing.strays[::-1]
    while strays:
        at = strays.pop()
        if strays and (opener := _opener_of_strays(text, at, strays[-1])):
            yield from _rewrite(text, at, strays.pop(), opener)
        elif text[at] not in _SILENT:
            judge = _unclosed if text[at] in _CLOSER_OF else _unopened
            if finding := judge(text, at):
                yield finding
