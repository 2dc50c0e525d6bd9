"""Finding likely slips in the slip head's probabilities."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from chinese_nlp_plugin.decoding.search import Mask
from chinese_nlp_plugin.decoding.slip_labels import GAP, SURPLUS, SWAP
from chinese_nlp_plugin.decoding.viterbi import Scores

LONGEST_SURPLUS = 4


class Slip(NamedTuple):
    """Positions ``start`` to ``end`` are surplus or swapped. For a gap the two are equal."""

    start: int
    end: int
    label: int
    probability: float


def _surplus_spans(surplus: Scores, least: float) -> Iterator[Slip]:
    """Yield a surplus span round each peak, with the neighbours that are half as likely."""
    left = surplus.copy()
    while left[peak := int(left.argmax())] >= least:
        start, end = peak, peak + 1
        while start > 0 and left[start - 1] >= left[peak] / 2:
            start -= 1
        while end < len(left) and left[end] >= left[peak] / 2:
            end += 1
        if end - start <= LONGEST_SURPLUS:
            yield Slip(start, end, SURPLUS, float(left[start:end].mean()))
        left[start:end] = 0


def _slips_of_row(probabilities: Scores, han: Mask, least: float) -> Iterator[Slip]:
    after_han, before_han = np.append(False, han[:-1]), np.append(han[1:], False)
    yield from _surplus_spans(probabilities[:, SURPLUS] * han, least)
    for at in np.flatnonzero((probabilities[:, GAP] >= least) & (han | after_han)).tolist():
        yield Slip(at, at, GAP, float(probabilities[at, GAP]))
    for at in np.flatnonzero((probabilities[:, SWAP] >= least) & han & before_han).tolist():
        yield Slip(at, at + 2, SWAP, float(probabilities[at, SWAP]))


def likely_slips(probabilities: Scores, han: Mask, least: float) -> list[list[Slip]]:
    """Return each sentence's slips of Han characters whose probability is at least ``least``.

    ``probabilities`` is (batch, time, labels), and ``han`` is (batch, time).
    """
    return [list(_slips_of_row(*row, least)) for row in zip(probabilities, han, strict=True)]
