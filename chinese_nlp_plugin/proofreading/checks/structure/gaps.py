"""Whether the text between two labels accounts for the numbers that are missing between them."""

from __future__ import annotations

import re

from chinese_nlp_plugin.proofreading.checks.structure.labels import LEAD, SPACE, Form, Label
from chinese_nlp_plugin.text.numerals import CIRCLED, ONE_TO_NINE, written_like
from chinese_nlp_plugin.text.reading import PLACEHOLDER

_S = f"[{SPACE}]"
_ALONE = rf"(?<![\d{ONE_TO_NINE}十第])"
_IN_WORDS = {1: "首先|一方面", 2: "其次|另一方面", 3: "再次|再者|最后"}
_OMISSION = re.compile(
    rf"(?:^|[。；：]){_S}{{0,8}}(?:…{{1,4}}|\.{{3,6}})[。；]?{_S}{{0,8}}$|[（(](?:[以中]?下?略|[从從省]略)[）)]",
    re.MULTILINE,
)


def _loosely(part: str) -> str:
    """Return a pattern for the start of a label, with any spacing and any joining mark."""
    characters = ("[-.．－—–]" if c in "-.．－—–" else c for c in part if not c.isspace())
    return "".join(f"{character}{_S}?" for character in characters)


def _unread_label(like: Label, number: int) -> str:
    """Return a pattern for a label that is within a line, has another mark, or is hidden."""
    numeral, form = written_like(number, like.numeral), like.style.form
    if form is Form.POINT:
        return (
            f"{_ALONE}{numeral}[是要则、，来在靠]|[第其]{numeral}|{_IN_WORDS.get(number, '最后')}"
        )
    if form is Form.ITEM and numeral in CIRCLED:
        return numeral
    if form is Form.ITEM and like.before:
        return rf"(?<!第)[（(]{_S}?{numeral}{_S}?[）)]|^{LEAD}[（(]?{numeral}[）)]"
    if form is Form.ITEM:
        marks = "[）)]" if like.after in "）)" else r"[、.．](?!\d)"
        line = rf"(?:^{LEAD}|[；;。]){numeral}(?:[{SPACE}、，,：:.．]|$)"
        return rf"{_ALONE}(?<![（(.]){numeral}{marks}|{line}"
    numerals = rf"(?:{number}(?!\d)|{written_like(number, '一')}|{PLACEHOLDER})"
    label = f"{_loosely(like.before)}{numerals}{_S}?{like.after.strip()}"
    if form is Form.CAPTION:  # Two captions may share a line.
        caption = rf"(?:^{LEAD}{label}|{_S}{label}{_S})(?![^\n]{{0,80}}。)"
        return rf"{caption}|^{LEAD}{label}{_S}(?![所中的])|^[图圖表]{_S}?{PLACEHOLDER}"
    if form is Form.SECTION:
        return rf"^{LEAD}{label}|[。；{SPACE}]{label}{_S}"
    return rf"^{LEAD}{label}(?![的中所、，]|规定)|[。；{SPACE}]{label}{_S}"


def is_accounted_for(between: str, like: Label, number: int) -> bool:
    """Whether the text marks an omission, or may hold the label with this number after all."""
    return bool(
        _OMISSION.search(between) or re.search(_unread_label(like, number), between, re.MULTILINE)
    )
