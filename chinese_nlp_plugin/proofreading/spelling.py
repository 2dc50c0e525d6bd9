"""The check ``spelling``: wrong Han characters."""

from __future__ import annotations

from collections.abc import Iterator

from chinese_nlp_plugin.proofreading.conversion import wrong_forms
from chinese_nlp_plugin.proofreading.findings import Finding, Subject
from chinese_nlp_plugin.proofreading.guards import OF_SUMS
from chinese_nlp_plugin.proofreading.twins import mistaken_twins
from chinese_nlp_plugin.text.characters import fold
from chinese_nlp_plugin.text.sums import miswritten_numerals

_SUM_CONFIDENCE, _FORM_CONFIDENCE, _TWIN_CONFIDENCE = 0.99, 0.9, 0.95


def check(subject: Subject) -> Iterator[Finding]:
    """The model's wrong characters, and those that it cannot mend: in sums, forms and twins."""
    reading = subject.reading
    yield from (finding for finding in subject.proposed if finding.kind == "spelling")
    for at, numeral in miswritten_numerals(reading.text, reading.written):
        replacement = reading.in_script(at, at + 1, numeral)
        yield Finding(at, at + 1, (replacement,), _SUM_CONFIDENCE, "spelling", guards=OF_SUMS)
    if subject.counts is not None:
        for at, form in wrong_forms(reading, subject.counts):
            yield Finding(at, at + 1, (form,), _FORM_CONFIDENCE, "spelling")
        for at, twin in mistaken_twins(reading, subject.counts):
            is_variant = fold(reading.text[at]) == twin  # A guess may not change only the form.
            yield Finding(at, at + 1, (twin,), _TWIN_CONFIDENCE, "spelling", guessed=not is_variant)
