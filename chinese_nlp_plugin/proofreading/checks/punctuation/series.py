"""The marks of a series: 、 between its items, and 等 or an ellipsis at its end."""

from __future__ import annotations

import re
from collections.abc import Iterator

from chinese_nlp_plugin.proofreading.checks.punctuation import rules
from chinese_nlp_plugin.proofreading.checks.punctuation.marks import (
    clause_after,
    clause_before,
    suspect,
)
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.characters import HAN_RUN, is_han
from chinese_nlp_plugin.text.lexicon import LONGEST_WORD, dictionary, segment

_TITLE, _TERM = "《[^《》\r\n]{1,80}》", "“[^“”，。！？；\r\n]{1,30}”"
_MARKED_SERIES = (
    (rules.PAUSE_BETWEEN_TITLES, re.compile(f"{_TITLE}(?:、{_TITLE})+")),
    (rules.PAUSE_BETWEEN_QUOTES, re.compile(f"{_TERM}(?:、{_TERM})+")),
)
_BETWEEN_ITEMS = re.compile("(?<=》)、(?=《)|(?<=”)、(?=“)")
_BEFORE_LAST = re.compile("、(?<=[\\w》”）]、)(以及|[和及等])(?!、)")
_ELLIPSIS_AND_ETC = re.compile("、?…{1,2}[，、]?(等等?)|(等等?)…{1,2}")
# What follows 等 where it means to wait, and where it means equal.
_NOT_ETC = re.compile("[我你您他她它咱到着了得不待候]|一?[会下]|[于概身比高距价效量温压速级额差长]")
_KINDS = frozenset("人地国省市县区词字书病物事")  # Other short nouns are waited for: 等船.
_FINAL_PARTICLES = tuple("了吗呢吧啊")
_END = re.compile("[。；）)]")


def _pauses_between_marked_items(text: str) -> Iterator[Finding]:
    """Find 、 between titles or quotations, unless notes or plain items stand among them."""
    for rule, pattern in _MARKED_SERIES:
        for series in pattern.finditer(text):
            before, after = clause_before(text, series.start()), clause_after(text, series.end())
            is_mixed = "、" in before + after or after.startswith(("（", "("))
            if not is_mixed and HAN_RUN.search(series[0]):
                for pause in _BETWEEN_ITEMS.finditer(text, *series.span()):
                    yield suspect(rule, *pause.span(), "")


def _words(text: str) -> list[str]:
    """Return the first few words of a text."""
    return segment(text[: 2 * LONGEST_WORD]).words


def _tag(word: str) -> str:
    return dictionary().tags_of_non_nouns.get(word, "n")


def _is_etc(rest: str) -> bool:
    """Whether the 等 that starts the rest of a clause closes a series."""
    first, following, *_ = *_words(rest), ""
    is_awaited = _tag(following) == "t" or (is_han(following) and _tag(following) == "n")
    is_awaited = is_awaited and following not in _KINDS
    return first in ("等", "等等") and not is_awaited and not _NOT_ETC.match(rest, 1)


def _is_and(rest: str) -> bool:
    """Whether the rest of a clause is a conjunction and a last item. 和 also means with."""
    if rest.startswith("以及"):
        return True
    first, *item = _words(rest)
    if len(first) > 1 or not item or "、" in rest or is_han(item[0]) or _tag(item[0]) == "r":
        return False
    return first == "及" or len(item) == 1 or item[1] in ("等", "等等")


def _pauses_before_the_end(text: str) -> Iterator[Finding]:
    for match in _BEFORE_LAST.finditer(text):
        at = match.start()
        rest, word = clause_after(text, at + 1), match[1]
        if word != "以及" and "、" not in clause_before(text, at):
            continue
        if word == "等" and _is_etc(rest):
            yield suspect(rules.PAUSE_BEFORE_ETC, at, at + 1, "")
        elif word != "等" and _is_and(rest):
            yield suspect(rules.PAUSE_BEFORE_AND, at, at + 1, "", "，")


def _ellipses_with_etc(text: str) -> Iterator[Finding]:
    for match in _ELLIPSIS_AND_ETC.finditer(text):
        before = clause_before(text, match.start())
        if before.endswith(_FINAL_PARTICLES):
            continue
        if match[2]:  # Not the 等 of 平等.
            is_doubled = "、" in before and len(_words(before[-1] + "等")[0]) == 1
        elif "、" in before:
            is_doubled = _is_etc(clause_after(text, match.start(1)))
        else:  # Only 等 at the end of a sentence shows that commas part a series.
            is_doubled = match[1] == "等" and _END.match(text, match.end()) is not None
        if is_doubled:
            yield suspect(rules.ELLIPSIS_WITH_ETC, *match.span(), match[1] or match[2], "……")


def check_series(text: str) -> Iterator[Finding]:
    """Yield the findings on the marks within each series, and at its end."""
    if "、" in text:
        yield from _pauses_between_marked_items(text)
        yield from _pauses_before_the_end(text)
    if "…" in text:
        yield from _ellipses_with_etc(text)
