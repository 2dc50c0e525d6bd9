"""Patterns by which Simplified text cites a law or an official document."""

from __future__ import annotations

from functools import cache

from chinese_nlp_plugin.text.characters import HAN
from chinese_nlp_plugin.text.data_files import read_table

STATE = "中华人民共和国"
# Any title in title marks, with a note such as （试行）. It need not be a law's.
TITLE = (
    rf"[《〈](?P<state>{STATE})?(?P<title>[{HAN}、]{{2,40}})(?:[（(][^（()）]{{2,12}}[）)])?[》〉]"
)
UNMARKED_LAW = rf"(?<![《〈]){STATE}(?P<title>[{HAN}]{{3,16}}?法)"
# What follows the issuer in 国办发〔2021〕3号, with any brackets.
DOCUMENT_NUMBER = (
    r"(?P<bracketed>[〔﹝\[［【〖(（<＜] ?(?P<year>(?:19|20)\d\d) ?[〕﹞\]］】〗)）>＞])"
    r" ?(?P<serial>第? ?(?P<digits>\d{1,5})) ?号"
)


@cache
def law_titles() -> frozenset[str]:
    """Return the titles of the mainland's laws and regulations, without the state's name."""
    tables = (read_table(__package__, name) for name in ("laws.txt", "other_laws.txt"))
    return frozenset(title for table in tables for row in table for title in row)
