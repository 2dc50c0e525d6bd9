"""Words and phrases that copy editors know to be wrong. No model is needed to find them."""

from __future__ import annotations

from collections.abc import Iterator

from chinese_nlp_plugin.proofreading.checks.usage import (
    listed_words,
    near_idioms,
    stray_characters,
)
from chinese_nlp_plugin.proofreading.checks.usage.rules import RULES
from chinese_nlp_plugin.proofreading.checks.usage.surroundings import is_cited
from chinese_nlp_plugin.proofreading.contract import Check, Finding, Subject
from chinese_nlp_plugin.wording import Wording


def _find(subject: Subject) -> Iterator[Finding]:
    reading = subject.reading
    findings = (
        *listed_words.find(reading),
        *near_idioms.find(reading),
        *stray_characters.find(reading, subject.note),
    )
    taken: set[int] = set()
    for finding in findings:
        place = range(finding.start, finding.end)
        if taken.isdisjoint(place) and not is_cited(reading.text, finding):
            taken.update(place)
            yield finding


USAGE = Check(
    "usage",
    Wording(
        "异形词、成语别字、易混词、夹杂的繁体字和常见语病",
        "variant forms, misspelt idioms, confused words, stray Traditional characters and "
        "faulty phrases",
    ),
    RULES,
    _find,
    survey=stray_characters.survey,
)
