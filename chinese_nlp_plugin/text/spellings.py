"""Words that have two accepted spellings, such as 唯一 and 惟一."""

from __future__ import annotations

from functools import cache

from chinese_nlp_plugin.text.characters import FOLDING
from chinese_nlp_plugin.text.data_files import read_table
from chinese_nlp_plugin.text.lexicon import LONGEST_WORD, dictionary, segment
from chinese_nlp_plugin.text.matching import Matcher
from chinese_nlp_plugin.text.reading import Reading


@cache
def accepted_spellings(traditional: bool) -> tuple[list[list[str]], set[str], Matcher]:
    """Return each word's spellings with the usual one first, the dated ones, and a matcher."""
    script = "traditional" if traditional else "simplified"
    marked = read_table(__package__, f"spellings_{script}.txt")
    rows = [[spelling.lstrip("*") for spelling in row] for row in marked]
    dated = {spelling[1:] for row in marked for spelling in row if spelling.startswith("*")}
    return rows, dated, Matcher(spelling for row in rows for spelling in row)


def is_a_matter_of_style(reading: Reading, at: int, character: str) -> bool:
    """Whether this character at ``at`` would only turn one accepted spelling into another."""
    rows, dated, matcher = accepted_spellings(reading.is_traditional(at))
    first = max(0, at - LONGEST_WORD)
    text, at = reading.written[first : at + LONGEST_WORD], at - first
    for start, end in matcher.find(text):
        written, other = text[start:end], text[start:at] + character + text[at + 1 : end]
        is_listed = start <= at < end and any(written in row and other in row for row in rows)
        if is_listed and written not in dated and is_a_word(text, start, end, other):
            return True
    return False


def is_a_word(text: str, start: int, end: int, other: str) -> bool:
    """Whether the spelling is a word here, or starts a longer one, as 其他 does 其他人.

    The dictionary may know only the ``other`` spelling.
    """
    before, after = text[max(0, start - LONGEST_WORD) : start], text[end : end + LONGEST_WORD]
    before, written, other, after = (
        each.translate(FOLDING) for each in (before, text[start:end], other, after)
    )
    known = written if written in dictionary().counts else other
    start, end, last = len(before), len(before) + len(known), 0
    for word in segment(before + known + after).words:
        first, last = last, last + len(word)
        if first <= start < last:
            return first == start and end <= last
    return False
