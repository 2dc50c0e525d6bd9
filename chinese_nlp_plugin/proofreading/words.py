"""The word around an edit. People read, and protect, 高心 rather than its 心."""

from __future__ import annotations

import re
from bisect import bisect_right
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate

from chinese_nlp_plugin.results import Correction, Edit
from chinese_nlp_plugin.text.characters import FOLDING, HAN, HAN_RUN
from chinese_nlp_plugin.text.lexicon import segment
from chinese_nlp_plugin.text.reading import Span

_REACH = 5
_HAN_BEFORE, _HAN_AFTER = re.compile(rf"[{HAN}]*\Z"), re.compile(f"[{HAN}]*")


@lru_cache(maxsize=4096)
def _reach(before: str, original: str, replacement: str, after: str) -> tuple[int, int]:
    """Return how many characters of ``before`` and of ``after`` belong to the edited word."""
    corrected = (before + replacement + after).translate(FOLDING)
    cuts = [0, *accumulate(map(len, segment(corrected).words))]
    start, end = len(before), len(before) + len(replacement)
    lefts = [start - cut for cut in reversed(cuts) if cut <= start]
    rights = [cut - end for cut in cuts if cut >= end]
    left, right = lefts[0], rights[0]
    next_left, next_right = lefts[:2][-1], rights[:2][-1]
    if not original:  # A gap is protected only by a word that has it inside.
        return left or next_left, right or next_right
    if left + len(original) + right > 1:
        return left, right
    return (next_left, 0) if before else (0, next_right)


def word_around(text: str, edit: Edit) -> Span | None:
    """Return the span of the word that an edit mends, or None if it mends no Han character.

    A word of one character takes in a neighbour: protecting 的 everywhere is not what is meant.
    """
    if not HAN_RUN.fullmatch(edit.original + edit.replacement):
        return None
    before = _HAN_BEFORE.findall(text[max(0, edit.start - _REACH) : edit.start])[0]
    after = _HAN_AFTER.findall(text[edit.end : edit.end + _REACH])[0]
    left, right = _reach(before, edit.original, edit.replacement, after)
    return edit.start - left, edit.end + right


def widened(edit: Edit, text: str, start: int, end: int) -> Edit:
    """Restate an edit as a change to all of ``text[start:end]``."""
    before, after = text[start : edit.start], text[edit.end : end]
    best, *others = [before + new + after for new in (edit.replacement, *edit.alternatives)]
    return replace(
        edit,
        start=start,
        end=end,
        original=text[start:end],
        replacement=best,
        alternatives=tuple(others),
    )


def in_its_word(correction: Correction, edit: Edit) -> Edit:
    """Widen an edit of one character or a gap to its word, unless another finding is there."""
    is_part = len(edit.original) < 2 and edit.replacement != edit.original
    span = is_part and word_around(correction.text, edit)
    if not span:
        return edit
    for findings in correction.edits, correction.suspects:
        first = bisect_right(findings, span[0], key=lambda each: each.end)
        if any(each is not edit and each.start < span[1] for each in findings[first : first + 2]):
            return edit
    return widened(edit, correction.text, *span)
