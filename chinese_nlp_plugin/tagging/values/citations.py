"""The numbers of court cases and official documents, and the titles of statutes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from chinese_nlp_plugin.tagging.values.value import Value
from chinese_nlp_plugin.text.characters import HAN
from chinese_nlp_plugin.text.citations import DOCUMENT_NUMBER, STATE, law_titles
from chinese_nlp_plugin.text.reading import Reading

_NOTE = f"[（(][{HAN}]{{1,3}}[）)]"
# A court puts the year first: （2021）京0105民初12345号.
_CASE = re.compile(
    rf"[（(〔\[【] ?(?P<year>(?:19|20)\d\d) ?[）)〕\]】] ?"
    rf"(?P<rest>(?!第|年)[{HAN}](?:(?![号的年])[{HAN}\d× ]|{_NOTE}){{1,24}}?"
    rf"[\d×Xx*某]+(?:[、-]\d+){{0,9}} ?号(?:之[一二三四五六七八九十]+)?)"
)
_DOCUMENT = re.compile(DOCUMENT_NUMBER)
_ISSUER = re.compile(rf"(?:[{HAN}]|{_NOTE})+ ?$")
# In running text, the issuer's code starts after the last of these words.
_BEFORE_THE_ISSUER = re.compile(
    ".*(?:作出|制作|出具|发布|[下印]发|[根依]据|[按依参]照|执行|[你本法察]院|简称|公司|文号"
    "|[的了按见以及与在是将对日于为]|局(?=..))"
)
_LONGEST_ISSUER = 10

_TITLE = re.compile(r"《((?:[^《》\n]|《[^《》\n]{1,60}》){2,120})》")
_STATUTE = re.compile(
    "(?:(?<![算书语方做用想说看写兵魔手技疗画乘加减除活玩])法|法典|条例|规定|细则|通则|总则|公约|解释|修正案)"
    "(?:[（(][^（()）]{1,12}[）)]){0,2}$"
)
# Without title marks, a listed title counts after the state's name, or before its article.
_TITLE_END = re.compile("法典?|条例")
_ARTICLE = re.compile(r" ?第[\d一二三四五六七八九十百千零 ]+[条章编]|的?(?:有关|相关)?规定")
_LONGEST_TITLE = 24


def case_numbers(reading: Reading) -> Iterator[Value]:
    """Find the numbers of cases and documents. The value has the standard brackets."""
    text = reading.text
    if "号" not in text:
        return
    for match in _CASE.finditer(text):
        rest = reading.written[match.start("rest") : match.end()].replace(" ", "")
        yield Value(*match.span(), f"（{match['year']}）{rest}")
    for match in _DOCUMENT.finditer(text):
        start = _start_of_issuer(text, match.start())
        issuer = reading.written[start : match.start()].strip()
        yield Value(start, match.end(), f"{issuer}〔{match['year']}〕{int(match['digits'])}号")


def _start_of_issuer(text: str, end: int) -> int:
    """Return where a code such as 国办发 starts, or ``end`` if that cannot be told."""
    run = _ISSUER.search(text, max(0, end - 2 * _LONGEST_ISSUER), end)
    if run is None:
        return end
    before = _BEFORE_THE_ISSUER.match(text, run.start(), end - 1)
    start = before.end() if before else run.start()
    return start if end - start <= _LONGEST_ISSUER else end


def laws(reading: Reading) -> Iterator[Value]:
    """Find the titles of statutes. The value has neither title marks nor the state's name."""
    text = reading.text
    for match in _TITLE.finditer(text):
        if _STATUTE.search(match[1]):
            start = match.start(1) + (len(STATE) if match[1].startswith(STATE) else 0)
            yield Value(*match.span(), reading.written[start : match.end(1)])
    for match in _TITLE_END.finditer(text):
        end = match.end()
        starts = range(max(0, end - _LONGEST_TITLE), end - 1)
        has_article = _ARTICLE.match(text, end)
        if not has_article and STATE not in text[max(0, starts.start - len(STATE)) : end]:
            continue
        for start in (start for start in starts if text[start:end] in law_titles()):
            has_state = text.endswith(STATE, 0, start)
            if has_state or has_article:
                yield Value(start - has_state * len(STATE), end, reading.written[start:end])
