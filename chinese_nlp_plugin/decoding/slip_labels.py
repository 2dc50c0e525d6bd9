"""The label that each character gets from the corrector's second head."""

from __future__ import annotations

from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.differences import differences

# The character is right; it is surplus; one is missing before it; it is swapped with the next.
KEEP, SURPLUS, GAP, SWAP = LABELS = range(4)
UNKNOWN = -100  # Left out of the loss.


def slip_labels(text: str, corrected: str) -> list[int]:
    """Return a label for each character of ``text``, and one for its end.

    Rewordings, and slips of anything but Han characters, are ``UNKNOWN``.
    """
    labels = [KEEP] * (len(text) + 1)
    for difference in differences(text, corrected):
        start, end, kind = difference.start, difference.end, difference.kind
        if kind == "other" or not HAN_RUN.fullmatch(difference.wrong + difference.right):
            labels[start : end + 1] = [UNKNOWN] * (end + 1 - start)
        elif kind == "surplus":
            labels[start:end] = [SURPLUS] * (end - start)
        elif kind == "missing":
            labels[start] = GAP
        elif kind == "swapped":
            labels[start] = SWAP
    return labels
