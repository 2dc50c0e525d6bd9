"""The conventions of GB/T 15834, which hold on the mainland. Taiwan and Hong Kong have others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from chinese_nlp_plugin.proofreading.checks.punctuation.clauses import check_clauses
from chinese_nlp_plugin.proofreading.checks.punctuation.forms import check_forms
from chinese_nlp_plugin.proofreading.checks.punctuation.item_numbers import check_item_numbers
from chinese_nlp_plugin.proofreading.checks.punctuation.series import check_series
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.reading import Reading


def breaches(text: str) -> Iterator[Finding]:
    """Yield every breach of a convention in a text, whatever its script."""
    for check in (check_series, check_item_numbers, check_forms, check_clauses):
        yield from check(text)


def check_conventions(reading: Reading, text: str, others: Iterable[Finding]) -> Iterator[Finding]:
    """Yield the breaches in Simplified sentences, on marks that ``others`` have not claimed."""
    taken = {at for other in others for at in range(other.start, other.end)}
    for finding in breaches(text):
        marks = range(finding.start, finding.end)
        if taken.isdisjoint(marks) and not reading.is_traditional(finding.start):
            taken.update(marks)
            yield finding
