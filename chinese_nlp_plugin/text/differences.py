"""Where a text and its correction differ, and what kind of error each difference is."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import Hamming, Levenshtein


@dataclass(frozen=True)
class Pair:
    """A sentence of a spelling corpus: as it was written, and as it should be."""

    text: str
    corrected: str


class Difference(NamedTuple):
    """``text[start:end]``, which reads ``wrong``, should read ``right``."""

    start: int
    wrong: str
    right: str

    @property
    def end(self) -> int:
        return self.start + len(self.wrong)

    @property
    def kind(self) -> str:
        """``missing``, ``surplus``, ``swapped``, ``spelling``, or ``other`` for a rewording."""
        if not self.wrong:
            return "missing"
        if not self.right:
            return "surplus"
        if len(self.wrong) == 2 and self.wrong == self.right[::-1]:
            return "swapped"
        return "spelling" if len(self.wrong) == len(self.right) else "other"


def differences(text: str, corrected: str) -> list[Difference]:
    """Return the fewest changes that turn ``text`` into ``corrected``, in order of position.

    Changes that touch are one difference. Of two copies of a character or word, the second is
    the surplus one.
    """
    found: list[Difference] = []
    for step in _steps(text, corrected):
        if found and (joined := _join(found[-1], step, text)):
            found[-1] = joined
        else:
            found.append(step)
    limits = [difference.start - 1 for difference in found[1:]] + [len(text)]
    return [_slide_right(each, text, limit) for each, limit in zip(found, limits, strict=False)]


def _steps(text: str, corrected: str) -> list[Difference]:
    """Return runs of replacements, insertions and deletions. Replacements win a tie."""
    by_position = len(text) == len(corrected) and (
        Hamming.distance(text, corrected) == Levenshtein.distance(text, corrected)
    )
    steps = (Hamming if by_position else Levenshtein).opcodes(text, corrected)
    return [
        Difference(start, text[start:end], corrected[right_start:right_end])
        for kind, start, end, right_start, right_end in steps.as_list()
        if kind != "equal"
    ]


def _join(first: Difference, second: Difference, text: str) -> Difference | None:
    """Join two differences if they touch or are the halves of a swap, else return None."""
    between = text[first.end : second.start]
    joined = Difference(
        first.start, first.wrong + between + second.wrong, first.right + between + second.right
    )
    return joined if not between or joined.kind == "swapped" else None


def _slide_right(difference: Difference, text: str, limit: int) -> Difference:
    """Move an insertion or deletion to the last place that gives the same result."""
    start, wrong, right = difference
    if wrong and right:
        return difference
    moved = wrong or right
    while start + len(wrong) < limit and text[start + len(wrong)] == moved[0]:
        start, moved = start + 1, moved[1:] + moved[0]
    return Difference(start, moved, "") if wrong else Difference(start, "", moved)


def respelled(text: str, corrected: str) -> str:
    """Correct only the wrong characters of ``text``, so that its length stays."""
    characters = list(text)
    for difference in differences(text, corrected):
        if difference.kind == "spelling":
            characters[difference.start : difference.end] = difference.right
    return "".join(characters)
