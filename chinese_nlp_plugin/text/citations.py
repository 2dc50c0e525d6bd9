"""Patterns by which Simplified text cites a law or an official document."""

from __future__ import annotations

from chinese_nlp_plugin.text.characters import HAN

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
