"""Putting a finding back into the passage that was read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.results import Edit
from chinese_nlp_plugin.text.characters import FOLDING, HAN_RUN
from chinese_nlp_plugin.text.reading import Reading, Span


class Occupancy:
    """Records which characters of a passage, and which gaps between them, are taken."""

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


def edits_of(reading: Reading, finding: Finding, language: str) -> list[Edit]:
    """Return the edits that carry out a finding, and leave stray spaces and wraps in place.

    There are none if the model would only rewrite a radical, or a variant of the same character.
    A finding with no replacement gives one edit that changes nothing.
    """
    start, end = finding.start, finding.end

    def edit(start: int, end: int, *replacements: str) -> Edit:
        return edit_at(
            reading.passage, reading.span_in_passage(start, end), replacements, finding, language
        )

    if not finding.replacements:
        return [edit(start, end)]
    if reading.is_unbroken(start, end):
        edits = [edit(start, end, *finding.replacements)]
    else:  # Each character takes one of the replacement's, and the last takes the rest.
        best, last = finding.replacements[0], end - start - 1
        shares = [*(best[index : index + 1] for index in range(last)), best[last:]]
        edits = [edit(at, at + 1, share) for at, share in enumerate(shares, start)]
    return [
        each
        for each in edits
        if each.original != each.replacement
        and not (finding.guessed and _changes_only_a_variant_form(each))
    ]


def edit_at(
    passage: str, span: Span, replacements: Sequence[str], finding: Finding, language: str
) -> Edit:
    """Return an edit of this span of the passage, for the reason that the finding gives."""
    original, rule = passage[slice(*span)], finding.rule
    best, *others = replacements or [original]
    alternatives = tuple(other for other in dict.fromkeys(others) if other not in (best, original))
    return Edit(
        *span,
        original,
        best,
        confidence=round(finding.confidence, 4),
        kind=rule.kind.name,
        alternatives=alternatives,
        rule=rule.id,
        message=finding.message(language),
        safe=rule.safe if finding.safe is None else finding.safe,
    )


def _changes_only_a_variant_form(edit: Edit) -> bool:
    is_radical = bool(edit.original) and not HAN_RUN.fullmatch(edit.original)
    return is_radical or edit.original.translate(FOLDING) == edit.replacement.translate(FOLDING)
