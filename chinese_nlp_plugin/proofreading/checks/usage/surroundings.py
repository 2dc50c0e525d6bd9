"""What stands around a match: other words that it cuts, a title, or quotes."""

from __future__ import annotations

import re

from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.lexicon import dictionary, segment
from chinese_nlp_plugin.text.quotations import REACH, is_an_example, quotation_at

_AROUND = 6  # Characters on each side of a match that are cut into words with it.
_COMMON_WORD = 5000  # A count in the dictionary.
_TITLE_OPENS = re.compile("[《〈][^》〉\n]*$")
_TITLE_CLOSES = re.compile("[^《〈\n]*[》〉]")


def words_over(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Return the spans of the words that overlap ``text[start:end]``."""
    first = max(0, start - _AROUND)
    spans, last = [], first
    for word in segment(text[first : end + _AROUND]).words:
        first, last = last, last + len(word)
        if first < end and start < last:
            spans.append((first, last))
    return spans


def straddles_words(text: str, start: int, end: int) -> bool:
    """Whether the span takes a part of one word and goes on to another, as 人材 in 个人材料."""
    words = words_over(text, start, end)
    return len(words) > 1 and (words[0][0], words[-1][1]) != (start, end)


def is_in_another_word(text: str, start: int, end: int, right: str) -> bool:
    """Whether the span lies in a longer word that ``right`` would spoil, as 沙鱼 in 巴沙鱼."""
    (first, last), *others = words_over(text, start, end)
    if others or (first, last) == (start, end):
        return False
    return text[first:start] + right + text[end:last] not in dictionary().counts


def are_common_words(characters: str) -> bool:
    """Whether each of the characters is a common word by itself."""
    return all(dictionary().counts.get(each, 0) >= _COMMON_WORD for each in characters)


def is_cited(text: str, finding: Finding) -> bool:
    """Whether the words are in a title, alone in quotes, or shown as an example."""
    start, end = finding.start, finding.end
    first, last = max(0, start - REACH), end + REACH
    if _TITLE_OPENS.search(text, first, start) and _TITLE_CLOSES.match(text, end, last):
        return True
    if quotation_at(text, start, end) == (start, end):
        return True
    right = finding.replacements[0] if finding.replacements else ""
    return is_an_example(text[first:last], start - first, end - first, right)
