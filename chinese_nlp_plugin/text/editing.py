"""Making edits in a text."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import takewhile

from chinese_nlp_plugin.results import Correction, Edit


def _common_start(texts: Iterable[str]) -> int:
    columns = zip(*texts, strict=False)
    return len([*takewhile(lambda column: len(set(column)) == 1, columns)])


def common_ends(*texts: str) -> tuple[int, int]:
    """Return how many characters the texts share at their start, and how many more at their end."""
    head = _common_start(texts)
    return head, _common_start(text[head:][::-1] for text in texts)


def spliced(
    text: str, changes: Iterable[tuple[int, int, str]], kept: Callable[[str], str] = str
) -> str:
    """Replace each span, in order, by its new text. The rest is passed through ``kept``."""
    texts: list[str] = []
    position = 0
    for start, end, new in changes:
        texts += kept(text[position:start]), new
        position = end
    return "".join(texts) + kept(text[position:])


def apply_edits(text: str, edits: Iterable[Edit], suspects: Iterable[Edit] = ()) -> Correction:
    """Make the edits, which must not overlap, and leave every other character as it is."""
    ordered = tuple(sorted(edits, key=lambda edit: (edit.start, edit.end)))
    corrected = spliced(text, ((edit.start, edit.end, edit.replacement) for edit in ordered))
    return Correction(text, corrected, ordered, tuple(suspects))
