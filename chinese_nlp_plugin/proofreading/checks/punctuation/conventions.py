"""The conventions of GB/T 15834, which hold on the mainland. Taiwan and Hong Kong have others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from chinese_nlp_plugin.proofreading.checks.punctuation.clauses import check_clauses
from chinese_nlp_plugin.proofreading.checks.punctuation.forms import check_forms
from chinese_nlp_plugin.proofreading.checks.punctuation.item_numbers import check_item_numbers
from chinese_nlp_plugin.proofreading.checks.punctuation.series import check_series
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.reading import Reading


def check_conventions(reading: Reading, text: str, others: Iterable[Finding]) -> Iterator[Finding]:
    """The findings in Simplified sentences, on marks that the ``others`` have not claimed."""
    taken = {at for other in others for at in range(other.start, other.end)}
    for check in (check_series, check_item_numbers, check_forms, check_clauses):
        for finding in check(text):
            marks = range(finding.start, finding.end)
            if taken.isdisjoint(marks) and not reading.is_traditional(finding.start):
                taken.update(marks)
                yield finding
