"""Finding where a user's rule matches by accident, inside or across other words."""

from __future__ import annotations

import math
import re

from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.lexicon import dictionary, segment

_AROUND = 6  # Characters on each side of a match that are cut into words with it.
_LEAST_GAIN = math.log(20)  # In log-probability, for a replacement that cuts a word.
_COMMON = 20  # The count from which a longer word is one in its own right.
_TWO_LETTERS = re.compile("[A-Za-z]{2}")


def cuts_a_word(text: str, start: int, end: int, replacement: str) -> bool:
    """Return whether ``text[start:end]`` belongs to other words, as 人材 does in 个人材料."""
    if any(at > 0 and _TWO_LETTERS.match(text, at - 1) for at in (start, end)):
        return True
    if end - start < 2 or not HAN_RUN.search(text, start, end):
        return False  # A rule for one character is meant for the inside of words.
    first = max(0, start - _AROUND)
    before, after = text[first:start], text[end : end + _AROUND]
    as_written = segment(before + text[start:end] + after)
    counts, last = dictionary().counts, first
    for word in as_written.words:
        first, last = last, last + len(word)
        if not (first < start < last or first < end < last):
            continue
        if first <= start and end <= last:  # 登陆 in 登陆艇, but not 帐户 in 帐户名.
            mended = text[first:start] + replacement + text[end:last]
            return counts[word] >= _COMMON and mended not in counts
        gain = segment(before + replacement + after).log_probability - as_written.log_probability
        return gain < _LEAST_GAIN
    return False
