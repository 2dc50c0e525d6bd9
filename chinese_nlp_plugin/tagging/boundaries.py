"""Where a name may start and end: not at a pause, and not between two paired marks."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from chinese_nlp_plugin.decoding.emissions import LabelledSpan

_JOINERS = " 、，。；：·"  # A name may hold these, but neither starts nor ends with one.
_QUOTES = "“”", "‘’", "「」", "『』", "《》", "〈〉", '""', "''"
_BRACKETS = "()", "[]", "{}", "<>", "【】", "〔〕", "〖〗"
_CLOSER_OF = {pair[0]: pair[1] for pair in (*_QUOTES, *_BRACKETS)}
_ONE_WIDTH = str.maketrans("（）［］｛｝＜＞＂＇", "()[]{}<>\"'")
_QUOTE_MARKS = "".join(_QUOTES)
_MARK = re.compile(f"[{re.escape(_QUOTE_MARKS + ''.join(_BRACKETS))}]")
_APOSTROPHE = re.compile("(?<=[A-Za-zÀ-ӿ])['’](?=[A-Za-zÀ-ӿ])|(?<=s)['’](?= [A-Z])")


def tidy(text: str, spans: Sequence[LabelledSpan]) -> list[LabelledSpan]:
    """Return the spans, which must be in order and disjoint, with their ends mended.

    A span loses spaces, pauses and unpaired marks at its ends: 纽约时报》 becomes 纽约时报. If an
    unpaired mark lies further in, the span takes in the quotation mark next to it that makes the
    pair, as in 《收获》杂志. Failing that it ends there, so 卡杜（Cadu becomes 卡杜.
    A span with no letter or digit is left out.
    """
    kept: list[LabelledSpan] = []
    for number, span in enumerate(spans):
        paired = list(_paired_spans(text, span.start, span.end))
        if not paired:
            continue
        start, end = paired[0]
        if len(paired) > 1:
            free_from = kept[-1].end if kept else 0
            free_to = spans[number + 1].start if number + 1 < len(spans) else len(text)
            wider = _with_missing_quotes(text, start, paired[-1][1])
            start, end = next(
                ((a, b) for a, b in wider if free_from <= a < b <= free_to), paired[0]
            )
        kept.append(LabelledSpan(start, end, span.label, span.confidence))
    return kept


def _unpaired(name: str) -> list[int]:
    """Return the offsets of the brackets and quotation marks that have no partner, in order."""
    name = name.translate(_ONE_WIDTH)
    unpaired: list[int] = []
    opened: list[int] = []
    for mark in _MARK.finditer(name):
        at = mark.start()
        if _APOSTROPHE.match(name, at):
            continue
        if opened and _CLOSER_OF[name[opened[-1]]] == mark[0]:
            opened.pop()
        elif mark[0] in _CLOSER_OF:
            opened.append(at)
        else:  # No pair reaches across a stray closing mark.
            unpaired += [*opened, at]
            opened.clear()
    return unpaired + opened


def _paired_spans(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Yield each span between unpaired marks that could be a name."""
    cuts = [start + at for at in _unpaired(text[start:end])]
    for before, after in pairwise([start - 1, *cuts, end]):
        name = text[before + 1 : after]
        if any(map(str.isalnum, name)):
            yield after - len(name.lstrip(_JOINERS)), before + 1 + len(name.rstrip(_JOINERS))


def _with_missing_quotes(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Yield each wider span whose marks pair up with the quotation marks beside it."""
    starts = [start, start - 1] if start > 0 and text[start - 1] in _QUOTE_MARKS else [start]
    ends = [end, end + 1] if end < len(text) and text[end] in _QUOTE_MARKS else [end]
    return ((a, b) for a in starts for b in ends if not _unpaired(text[a:b]))
