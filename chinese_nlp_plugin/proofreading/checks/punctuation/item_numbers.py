"""The mark after the number of an item: 一、 and 1. and 第一， but none after （一）."""

from __future__ import annotations

import re
from collections.abc import Iterator

from chinese_nlp_plugin.proofreading.checks.punctuation import rules
from chinese_nlp_plugin.proofreading.checks.punctuation.marks import (
    STOPS,
    clause_after,
    mend,
    suspect,
)
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.characters import HAN

_NUMERALS = "一二三四五六七八九十"
_NUMBER = f"[{_NUMERALS}]{{1,3}}"
_ITEM = re.compile(
    rf"(?<![^{STOPS}；：\r\n])[ \t\u3000]{{0,8}}(?:"
    rf"(?:[（(](?:{_NUMBER}|\d\d?)[）)]|[①-⑳⑴-⒇㈠-㈩])(?P<bracketed>[、，．])"
    r"|[1-9]\d?(?P<arabic>、)"
    rf"|[{_NUMERALS}](?P<chinese>[，．])"
    rf"|(?:[第其]{_NUMBER}|首先|其次)(?P<ordinal>、)"
    rf")(?= ?[{HAN}“《A-Za-z])"
)
# Numbers that are only mentioned or counted, as in 第一、第二产业 and 一，二，跳.
_ANOTHER_NUMBER = re.compile(f" ?(?:[第其]?[{_NUMERALS}两]|其次|再次|最后)")
_SHORTEST_CLAUSE = 2


def check_item_numbers(text: str) -> Iterator[Finding]:
    """Yield the findings on the numbers that start a line or a sentence."""
    for item in _ITEM.finditer(text):
        start, end = item.end() - 1, item.end()
        if item["bracketed"]:
            report = suspect if item["bracketed"] == "，" else mend
            yield report(rules.AFTER_BRACKETED_NUMBER, start, end, "")
        elif item["arabic"]:
            yield suspect(rules.AFTER_ARABIC_NUMBER, start, end, ".")
        elif not _ANOTHER_NUMBER.match(text, end):
            is_an_answer = item["chinese"] and text.endswith("？", 0, item.start())
            if len(clause_after(text, end)) >= _SHORTEST_CLAUSE and not is_an_answer:
                right = "、" if item["chinese"] else "，"
                yield suspect(rules.AFTER_CHINESE_NUMBER, start, end, right)
