"""Telling text about the past, in which a place rightly has the name and parent of its day."""

from __future__ import annotations

import re

from chinese_nlp_plugin.text.numerals import value_of
from chinese_nlp_plugin.text.splitting import sentence_around

_BEFORE, _AFTER = 120, 40
_YEAR = r"(?<!\d)([12]\d{3}) ?年|([一二][〇零○一二三四五六七八九]{3})年"
_OF_THE_PAST = (
    "当[时年]|那[时年]|彼时|其时|昔日|从前|过去的|以前|此前|早年|曾[经任在是为属]|[时历]任|前身|旧[称名属时址]"
    "|[古时史]称|原(?:来|先|名|为|属|是|称|系|籍)|(?<![平高草中太])原$|出生|生于|祖籍|籍贯|撤[销消县市并地]|[改更][名称]|改[为设制]"
    "|[合划]并|[并划][入归]|升格|[（(，]即?[今现]|年代|世纪|年前|解放[前后初]|建国|民国|[明清唐宋元汉][朝代初末]"
    "|年间|抗[战日]|红军|[县市省]志|国民[党政]"
)


def years_in(text: str) -> list[int]:
    """Return the years that a text names."""
    return [value_of(arabic or han) for arabic, han in re.findall(_YEAR, text)]


def is_about_the_past(text: str, start: int, end: int, until: int) -> bool:
    """Whether the text near a name speaks of former times, or of a year no later than ``until``."""
    before = text[max(0, start - _BEFORE) : start]
    after = text[end : sentence_around(text, start, end, _AFTER)[1]]
    if re.match("人(?![民大口才力员社们])", after):  # A birthplace keeps the name of its day.
        return True
    sentence = text[sentence_around(text, start, end, _BEFORE)[0] : start]
    is_worded_so = re.search(_OF_THE_PAST, sentence) or re.search(_OF_THE_PAST, after + " ")
    return bool(is_worded_so) or any(year <= until for year in years_in(f"{before} {after}"))
