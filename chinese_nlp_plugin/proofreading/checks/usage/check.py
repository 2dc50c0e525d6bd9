"""Words and phrases that copy editors know to be wrong. No model is needed to find them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chinese_nlp_plugin.proofreading.checks.usage import (
    listed_words,
    near_idioms,
    stray_characters,
)
from chinese_nlp_plugin.proofreading.checks.usage.rules import RULES
from chinese_nlp_plugin.proofreading.checks.usage.surroundings import is_cited
from chinese_nlp_plugin.proofreading.contract import Check, Finding, Notes, Subject
from chinese_nlp_plugin.wording import Wording

_HABIT = 3  # A doubtful word or character that a document uses this often is taken to be meant.


class _Note(NamedTuple):
    """The document's script, if that is clear, and the doubtful forms that it keeps using."""

    script: str | None = None
    meant: tuple[str, ...] = ()


def _survey(passages: Sequence[str]) -> Notes:
    text = "\n".join(passages)
    script, counts = stray_characters.script_of(text), listed_words.count_doubtful(text)
    if script != stray_characters.TRADITIONAL:
        counts += stray_characters.count_forms(text)
    meant = sorted(form for form, count in counts.items() if count >= _HABIT)

    def note(_: int, passage: str) -> _Note | None:
        its_script = script if stray_characters.has_other_forms(passage) else None
        its_meant = tuple(form for form in meant if form in passage)
        return _Note(its_script, its_meant) if its_script or its_meant else None

    return note


def _find(subject: Subject) -> Iterator[Finding]:
    reading, (script, meant) = subject.reading, subject.note or _Note()
    findings = (
        *listed_words.find(reading),
        *near_idioms.find(reading),
        *stray_characters.find(reading, script),
    )
    taken: set[int] = set()
    for finding in findings:
        place = range(finding.start, finding.end)
        is_meant = finding.only_suspect and reading.written[finding.start : finding.end] in meant
        if taken.isdisjoint(place) and not is_meant and not is_cited(reading.text, finding):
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
    survey=_survey,
)
