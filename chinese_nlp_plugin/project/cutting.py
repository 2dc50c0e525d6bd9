"""Cutting a long passage into stretches that can be checked, and cached, one at a time."""

from __future__ import annotations

import hashlib
import re
from itertools import pairwise

from chinese_nlp_plugin.project.recent import Recent
from chinese_nlp_plugin.proofreading.checks.punctuation.marks import CLOSERS, OPENERS, STOPS
from chinese_nlp_plugin.text.reading import Span, read
from chinese_nlp_plugin.text.splitting import WINDOW, windows

LONGEST_STRETCH = 1000

# The rules of punctuation judge a mark, or a line's unfinished end, by what stands before it.
_STANDS_ALONE = re.compile(rf"(?<=[\r\n])| *[\w{OPENERS}][^\r\n{STOPS}]*[{STOPS}]")
# They judge an ASCII mark beside Chinese by all of its line, and by the lines around it.
_ASCII_MARK = re.compile(r"""[^\0-~] ?[,;:.?!()"']|[,;:.?!()"'] ?[^\0-~]""")
_CUT_BEFORE = Recent[list[Span]]()  # An editor sends every passage again after each keystroke.


def _is_balanced(text: str) -> bool:
    """Whether every bracket and quote that opens in the text also closes in it."""
    pairs = zip(OPENERS + "([{", CLOSERS + ")]}", strict=True)
    is_paired = all(text.count(opener) == text.count(closer) for opener, closer in pairs)
    return is_paired and text.count('"') % 2 == 0


def stretches(passage: str) -> list[Span]:
    """Consecutive spans that cover the passage, and give the results that it gives whole.

    A cut falls where the models start a new window anyway, and never between a pair of brackets
    or quotes. A passage with ASCII marks to judge has no such place. Only a stretch of
    ``LONGEST_STRETCH`` characters without one is cut regardless.
    """
    if len(passage) <= WINDOW:
        return [(0, len(passage))]
    key = hashlib.sha256(passage.encode("utf-8", "surrogatepass")).hexdigest()
    spans = _CUT_BEFORE.get([key]).get(key) or _cut(passage)
    _CUT_BEFORE.put({key: spans})
    return spans


def _cut(passage: str) -> list[Span]:
    reading = read(passage)
    cuts, can_be_cut = [0], not _ASCII_MARK.search(passage)
    for window in list(windows(reading.text))[1:]:
        at = reading.offsets[window.keep_start]
        starts_afresh = window.start == window.keep_start and _STANDS_ALONE.match(passage, at)
        is_safe = can_be_cut and starts_afresh and _is_balanced(passage[cuts[-1] : at])
        if is_safe or at - cuts[-1] >= LONGEST_STRETCH:
            cuts.append(at)
    return list(pairwise([*cuts, len(passage)]))
