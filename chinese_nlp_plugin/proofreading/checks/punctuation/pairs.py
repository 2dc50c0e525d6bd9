"""Brackets and quotes: those of half width, those that do not match, and those with no partner."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from chinese_nlp_plugin.proofreading.checks.punctuation import rules
from chinese_nlp_plugin.proofreading.checks.punctuation.marks import (
    CLOSERS,
    OPENERS,
    PAUSES,
    STOPS,
    blank,
    mend,
)
from chinese_nlp_plugin.proofreading.contract import Finding, Rule
from chinese_nlp_plugin.text.characters import HAN, HAN_RUN, is_han
from chinese_nlp_plugin.text.reading import Reading, Span
from chinese_nlp_plugin.text.splitting import sentence_around

_REACH = 200  # Marks further apart than this are not mended together.
_LONGEST_SENTENCE = 1000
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
_LIST_MARKER = re.compile(f"(?:{_NUMERAL})$")
_CHINESE_BEFORE = re.compile(rf"(?:[{HAN}{CLOSERS}{PAUSES}{STOPS}]|[{HAN}][:,])\Z")
_CODE = re.compile("[A-Za-z_=]")
_ONLY_A_NUMERAL = re.compile(f"{_NUMERAL}|.")
_STARTS_SPEECH = re.compile(
    rf"(?:^|[\s{STOPS}：:，,；…—{CLOSERS}]|[说說道曰云问問答喊]|表示|指出|强调|強調|认为|認為)$"
)
_SPEAKER = re.compile(rf"[{HAN}]{{1,8}}[说說道问問答喊][，。]|$")
_CLAUSE = re.compile(rf"(?:(?!、[{OPENERS}])[^{STOPS}，；,;?!\r\n])*")
_END_OF_PARAGRAPH = re.compile(r"。[ \t]*(?:[\r\n]|$)")
_STOP = re.compile(f"[{STOPS}]")
_BREAK = re.compile(rf"[\r\n{_QUOTES}]")
# After one of these words, the sentence has probably gone on past the missing mark.
_GOES_ON = re.compile(f"[是这這那了很都也就{OPENERS}{CLOSERS}]|一[书書文词詞]|[中里裡时時后後]$")


@dataclass(frozen=True)
class Pairing:
    pairs: list[tuple[int, int]]
    strays: list[int]  # The offsets of marks with no partner, in order.


def pair_up(text: str) -> Pairing:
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
    return Pairing(pairs, sorted(strays))


def _best_pairing(text: str) -> Pairing:
    """Pair the marks with or without the brackets of ``1)`` and ``:)``, whichever fits better."""
    text = blank(_APOSTROPHE, text)
    pairing = pair_up(text)
    if not pairing.strays:
        return pairing
    return min(pairing, pair_up(blank(_MARKER_OR_FACE, text)), key=lambda each: len(each.strays))


def _rewrite(rule: Rule, text: str, pair: Span, opener: str, safe: bool) -> Iterator[Finding]:
    """Yield the findings that make the marks at two offsets into ``opener`` and its closer."""
    for at, mark in zip(pair, (opener, _CLOSER_OF[opener]), strict=True):
        if text[at] != mark:
            yield mend(rule, at, at + 1, mark, safe=safe, pair=pair[0])


def _is_amid_chinese(text: str, start: int, end: int) -> bool:
    """Whether a pair of ASCII brackets or quotes follows Chinese and encloses Chinese."""
    is_bracket, inside = text[start] == "(", text[start + 1 : end]
    if _CODE.match(text, end + 1) or (is_bracket and _ONLY_A_NUMERAL.fullmatch(inside)):
        return False
    follows_chinese = _CHINESE_BEFORE.search(text, max(0, start - 2), start)
    starts_line = text[start - 1 : start] in ("", "\n")
    starts_prose = starts_line and (is_bracket or is_han(text[end + 1 : end + 2]))
    return bool((follows_chinese or starts_prose) and HAN_RUN.search(inside))


def _widen(reading: Reading, text: str, pairs: Sequence[Span]) -> Iterator[Finding]:
    """Yield the findings on pairs of mixed width, and on ASCII pairs in Chinese sentences.

    If one ASCII pair is amid Chinese, all of its kind in the sentence are widened with it.
    """
    alike: dict[tuple[str, int], list[Span]] = defaultdict(list)
    for start, end in pairs:
        marks = text[start] + text[end]
        if end - start > _REACH or "\n" in text[start:end]:
            continue
        if marks in ("（)", "(）"):
            yield from _rewrite(rules.MISMATCHED, text, (start, end), "（", safe=True)
        elif marks == "()" or (marks == '""' and not _BREAK.search(text, start + 1, end)):
            alike[marks, sentence_around(text, start, start, _LONGEST_SENTENCE)[0]].append(
                (start, end)
            )
    for (marks, _), spans in alike.items():
        are_amid_chinese = [_is_amid_chinese(text, *span) for span in spans]
        rule, opener = rules.HALF_WIDTH_BRACKETS, "（"
        if marks == '""':
            rule, opener = (
                rules.STRAIGHT_QUOTES,
                "「" if reading.is_traditional(spans[0][0]) else "“",
            )
        for span in spans if any(are_amid_chinese) else ():
            yield from _rewrite(rule, text, span, opener, safe=all(are_amid_chinese))


def _face_the_wrong_way(text: str, start: int, end: int) -> bool:
    """Whether two curly quotes with no partners enclose one quotation, as in ”this”."""
    ends_a_quotation = text[start] in "”」" and text[start - 1 : start] in (*STOPS, "…")
    # After a stop, “ may open the speech again. It closes one only before the likes of 他说.
    goes_on = text[end - 1] in (*STOPS, "…") and not _SPEAKER.match(text, end + 1)
    starts_a_quotation = text[end] == "“" and (text[end - 1] in PAUSES or goes_on)
    if ends_a_quotation or starts_a_quotation or not text[start + 1].isalnum():
        return False
    # A wrapped line may begin in one quotation and end in the next. It then has no stop after “.
    return text[start] == text[end] or _STOP.search(text, end, end + _REACH) is not None


def _opener_of_strays(text: str, start: int, end: int) -> str | None:
    """Return the right opener if two unpaired marks were meant for a pair, else None."""
    first, second = text[start], text[end]
    if not 1 < end - start <= _REACH or _BREAK.search(text, start + 1, end):
        return None
    if (first in "“”" and second in "“”") or first + second == "」「":
        return _OPENER_OF.get(first, first) if _face_the_wrong_way(text, start, end) else None
    if first not in _CLOSER_OF or second not in _OPENER_OF or _STOP.search(text, start, end - 1):
        return None
    if not any(first in group and second in group for group in _STAND_INS):
        return None
    if not first.isascii():
        return first
    return None if second.isascii() else _OPENER_OF[second]


def _unclosed(text: str, at: int) -> Iterator[Finding]:
    """Propose a closer for an opener that has none. It is an edit only if its place is plain."""
    mark, before = text[at], text[max(0, at - 2) : at]
    following = text[at + 1 : at + 1 + _REACH]
    inside = _CLAUSE.findall(following)[0].rstrip("、：:. ")
    may_be_wrapped = not _STOP.search(following)
    may_run_on = mark in _QUOTES and _STARTS_SPEECH.search(before)
    if following.startswith(mark) and mark != "(":
        yield mend(rules.UNPAIRED, at, at + 1, "", sure=not may_be_wrapped and not may_run_on)
    elif inside and not may_be_wrapped and not may_run_on and (mark != "(" or is_han(inside[0])):
        end = at + 1 + len(inside)
        ends_plainly = _END_OF_PARAGRAPH.match(text, end) or text.startswith("、" + mark, end)
        starts_sentence = before[-1:].strip() in ("", *STOPS)
        is_phrase = len(inside) <= _SHORT and not _GOES_ON.search(inside)
        sure = bool(ends_plainly) and is_phrase and not starts_sentence
        if mark == "(":
            mark = "（"
            yield mend(rules.UNPAIRED, at, at + 1, mark, sure=sure, pair=at)
        yield mend(rules.UNPAIRED, end, end, _CLOSER_OF[mark], sure=sure, pair=at)


def _unopened(text: str, at: int) -> Iterator[Finding]:
    """Report a closer that has no opener. Only a doubled one has a sure cure."""
    mark, before = text[at], text[max(0, at - 4) : at]
    if before.endswith(mark) and mark != ")" and before[-2:-1].isalnum():
        yield mend(rules.UNPAIRED, at, at + 1, "")
        return
    follows_a_word = is_han(before[-1:]) and not _LIST_MARKER.search(before)
    if mark in _QUOTES:  # One that began in an earlier paragraph would end with its sentence.
        is_wrong = follows_a_word and is_han(text[at + 1 : at + 2])
    elif mark in "）)":
        is_wrong = follows_a_word
    else:
        is_wrong = before[-1:].isalnum()
    if is_wrong:
        yield mend(rules.UNPAIRED, at, at + 1, "", sure=False)


def check_pairs(reading: Reading, text: str, paired: str) -> Iterator[Finding]:
    """Yield the findings on brackets and quotes.

    ``text`` is the reading with only its prose left. The marks in ``paired`` have their partners
    in other passages.
    """
    if not _MARK.search(text):
        return
    pairing = _best_pairing(text)
    # Beside a stray straight quote, there is no telling which two belong together.
    unsure = '"' if any(text[at] == '"' for at in pairing.strays) else None
    yield from _widen(reading, text, [pair for pair in pairing.pairs if text[pair[0]] != unsure])

    strays = [at for at in reversed(pairing.strays) if text[at] not in paired.replace('"', "")]
    while strays:
        at = strays.pop()
        if strays and (opener := _opener_of_strays(text, at, strays[-1])):
            end = strays.pop()
            is_turned = text[at] + text[end] == "”“"
            yield from _rewrite(rules.MISMATCHED, text, (at, end), opener, safe=is_turned)
        elif text[at] not in _SILENT:
            judge = _unclosed if text[at] in _CLOSER_OF else _unopened
            yield from judge(text, at)
