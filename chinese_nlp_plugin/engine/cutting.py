"""Cutting a long passage into stretches that can be checked, and cached, one at a time."""

from __future__ import annotations

import hashlib
import re
from bisect import bisect_left
from itertools import pairwise
from operator import attrgetter

from chinese_nlp_plugin.engine.jobs import Preview, shifted
from chinese_nlp_plugin.engine.recent import Recent
from chinese_nlp_plugin.proofreading.checks.punctuation.marks import CLOSERS, OPENERS, STOPS
from chinese_nlp_plugin.text.quotations import REACH
from chinese_nlp_plugin.text.reading import Span, read
from chinese_nlp_plugin.text.splitting import WINDOW, windows
from chinese_nlp_plugin.text.varieties import cantonese_words

LONGEST_STRETCH = 1000

# The rules of punctuation judge a mark, or a line's unfinished end, by what stands before it.
_STANDS_ALONE = re.compile(rf"(?<=[\r\n])| *[\w{OPENERS}][^\r\n{STOPS}]*[{STOPS}]")
# They judge an ASCII mark beside Chinese by all of its line, and by the lines around it.
_ASCII_MARK = re.compile(r"""[^\0-~] ?[,;:.?!()"']|[,;:.?!()"'] ?[^\0-~]""")
_CUT_BEFORE = Recent[list[Span]]()  # An editor sends every passage again after each keystroke.
_span = attrgetter("start", "end")


def _is_balanced(text: str) -> bool:
    """Whether every bracket and quote that opens in the text also closes in it."""
    pairs = zip(OPENERS + "([{", CLOSERS + ")]}", strict=True)
    is_paired = all(text.count(opener) == text.count(closer) for opener, closer in pairs)
    return is_paired and text.count('"') % 2 == 0


def stretches(passage: str, preview: Preview = lambda text: ()) -> list[Span]:
    """Consecutive spans that cover the passage, and give the results that it gives whole.

    A cut falls where the models start a new window anyway, and never between a pair of brackets
    or quotes, or near Cantonese. A passage with ASCII marks to judge has no such place. Nor does
    a cut stand if it changes the ``preview``: rules read beyond their sentence, as for the year
    of a story. Only a stretch of ``LONGEST_STRETCH`` characters without one is cut regardless.
    """
    if len(passage) <= WINDOW:
        return [(0, len(passage))]
    key = hashlib.sha256(passage.encode("utf-8", "surrogatepass")).hexdigest()
    spans = _CUT_BEFORE.get([key]).get(key) or _cut(passage)
    _CUT_BEFORE.put({key: spans})
    return _agreeing(passage, spans, preview) if len(spans) > 1 else spans


def _agreeing(passage: str, spans: list[Span], preview: Preview) -> list[Span]:
    """The spans, each joined with its neighbours until it has the findings of the whole."""
    whole = preview(passage)

    def agrees(start: int, end: int) -> bool:
        # An insertion at a cut keeps to the character before it.
        place = (start, start + (start > 0)), (end, end + 1)
        its_share = [
            each[slice(*(bisect_left(each, at, key=_span) for at in place))] for each in whole
        ]
        return its_share == list(shifted(preview(passage[start:end]), start))

    done, ahead = list[Span](), spans[::-1]
    while ahead:
        start, end = ahead.pop()
        while (done or ahead) and end - start < LONGEST_STRETCH and not agrees(start, end):
            if done and done[-1][1] - done[-1][0] < LONGEST_STRETCH:
                start, _ = done.pop()
            elif not ahead:
                break
            if ahead:
                _, end = ahead.pop()
        done.append((start, end))
    return done


def _cut(passage: str) -> list[Span]:
    reading = read(passage)
    cuts, can_be_cut = [0], not _ASCII_MARK.search(passage)
    for window in list(windows(reading.text))[1:]:
        at = reading.offsets[window.keep_start]
        starts_afresh = window.start == window.keep_start and _STANDS_ALONE.match(passage, at)
        is_safe = can_be_cut and starts_afresh and _is_balanced(passage[cuts[-1] : at])
        nearby = reading.text[max(0, window.keep_start - REACH) : window.keep_start + REACH]
        if (is_safe and not cantonese_words(nearby)) or at - cuts[-1] >= LONGEST_STRETCH:
            cuts.append(at)
    return list(pairwise([*cuts, len(passage)]))
