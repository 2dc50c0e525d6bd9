"""Near misses of the titles of laws and regulations."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from chinese_nlp_plugin.proofreading.checks.facts import rules
from chinese_nlp_plugin.proofreading.checks.facts.near_misses import (
    difference,
    has_a_confused_word,
    is_a_typo,
)
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.citations import STATE, TITLE, UNMARKED_LAW, law_titles
from chinese_nlp_plugin.text.reading import Reading
from chinese_nlp_plugin.wording import Wording

_ABROAD = (
    "[美英法德韩泰外]国|日本|欧盟|俄罗斯|新加坡|印度|越南|加拿大|澳大利亚|台湾|香港|澳门|该国|民国"
)
_REACH = 30
_SHORTEST = 5  # A title without the state's name. A shorter one is near too many others.
_LONG = 9  # From this length, a near title is hardly that of another country's law.
_MOST_DIFFERENCE = 2


def _is_a_word_away(written: str, right: str) -> bool:
    """Whether a word is missing, surplus or another, and most of the title is as it should be."""
    wrong, meant = difference(written, right)
    kept = len(right) - len(meant)
    if wrong and meant and (len(wrong), len(meant)) != (1, 1):
        kept -= 1  # Another law may be as near: 国家公园法 and 国家安全法.
    most = max(len(wrong), len(meant))
    return most <= _MOST_DIFFERENCE and kept > most + bool(wrong and meant) and right[-1] == "法"


@lru_cache(maxsize=1024)
def _meant(written: str, must_be_listed: bool) -> tuple[str, ...]:
    """Return the titles that this one may be a typo for, by the first test that finds any."""
    if written in law_titles():
        return ()
    characters = set(written)
    near = sorted(
        title
        for title in law_titles()
        if abs(len(title) - len(written)) <= _MOST_DIFFERENCE
        and len(characters.difference(title)) <= _MOST_DIFFERENCE
    )
    for test in (is_a_typo, has_a_confused_word, *[_is_a_word_away] * must_be_listed):
        if found := [title for title in near if test(written, title)]:
            return tuple(sorted(found, key=lambda t: len("".join(difference(written, t)))))
    return ()


def _finding(match: re.Match[str], titles: tuple[str, ...]) -> Finding:
    detail = Wording(f"是否指《{titles[0]}》？", f"Is 《{titles[0]}》 meant?")
    return Finding(rules.LAW_TITLE, *match.span("title"), titles, detail=detail)


def find(reading: Reading) -> Iterator[Finding]:
    """Find near misses such as 《中华人民共和国老年人权益保护法》.

    The tables have every national law (法), but not every regulation, draft or foreign law.
    So only a full or long title of a law is doubted for a difference that is no typical slip.
    """
    text = reading.text
    if not any(sign in text for sign in ("《", "〈", STATE)):
        return
    for match in re.finditer(TITLE, text):
        title, start = match["title"], match.start()
        if not match["state"] and (
            len(title) < _SHORTEST
            or reading.is_traditional(start)
            or re.search(_ABROAD, text[max(0, start - _REACH) : start])
        ):
            continue
        is_a_law = bool(re.search("(?<!办)法$", title)) and not re.search("草案|稿", match[0])
        if titles := _meant(title, is_a_law and bool(match["state"] or len(title) >= _LONG)):
            yield _finding(match, titles)
    for match in re.finditer(UNMARKED_LAW, text):
        if titles := _meant(match["title"], False):
            yield _finding(match, titles)
