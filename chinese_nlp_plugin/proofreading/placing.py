"""Putting a finding back into the passage that was read."""

from __future__ import annotations

from collections.abc import Iterable

from chinese_nlp_plugin.proofreading.findings import Finding
from chinese_nlp_plugin.text.annotations import Edit
from chinese_nlp_plugin.text.characters import HAN_RUN, fold
from chinese_nlp_plugin.text.reading import Reading, Span


class Occupancy:
    """The characters of a passage that are spoken for, and the gaps between them."""

    def __init__(self, spans: Iterable[Span] = ()) -> None:
        self._taken: set[int] = set()
        self.take(*spans)

    @staticmethod
    def _cells(span: Span) -> range:
        """Cell ``2i`` is the gap before character ``i``, and cell ``2i + 1`` is the character."""
        start, end = span
        return range(2 * start + 1, 2 * end) if start < end else range(2 * start, 2 * start + 1)

    def is_free(self, *spans: Span) -> bool:
        return all(self._taken.isdisjoint(self._cells(span)) for span in spans)

    def take(self, *spans: Span) -> None:
        for span in spans:
            self._taken.update(self._cells(span))


def edits_of(reading: Reading, finding: Finding) -> list[Edit]:
    """The edits that carry out a finding, and leave each stray space and wrap where it is.

    There are none if the model would only rewrite a radical, or a variant of the same character.
    """
    start, end = finding.start, finding.end
    edits = []
    if reading.is_unbroken(start, end):
        edits.append(_edit(reading, start, end, finding.replacements, finding))
    else:  # Each character takes its own part of the replacement, and the last takes the rest.
        best = finding.replacements[0]
        for index, at in enumerate(range(start, end)):
            part = best[index:] if at == end - 1 else best[index : index + 1]
            edits.append(_edit(reading, at, at + 1, (part,), finding))
    return [
        edit
        for edit in edits
        if edit.original != edit.replacement and not (finding.guessed and _is_idle(edit))
    ]


def _edit(
    reading: Reading, start: int, end: int, replacements: tuple[str, ...], finding: Finding
) -> Edit:
    start, end = reading.span_in_passage(start, end)
    original, (best, *others) = reading.passage[start:end], replacements
    alternatives = tuple(other for other in dict.fromkeys(others) if other not in (best, original))
    return Edit(
        start, end, original, best, round(finding.confidence, 4), finding.kind, alternatives
    )


def _is_idle(edit: Edit) -> bool:
    is_radical = bool(edit.original) and not HAN_RUN.fullmatch(edit.original)
    return is_radical or [*map(fold, edit.original)] == [*map(fold, edit.replacement)]
