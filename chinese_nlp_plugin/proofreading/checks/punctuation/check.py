"""The check ``punctuation``: half-width, doubled and unpaired marks, and GB/T 15834's rules.

Its patterns are slow to compile, so their modules are imported when the check first runs.
"""

from __future__ import annotations

from collections.abc import Sequence

from chinese_nlp_plugin.proofreading.checks.punctuation.rules import RULES
from chinese_nlp_plugin.proofreading.contract import Check, Finding, Notes, Subject
from chinese_nlp_plugin.wording import Wording


def survey(passages: Sequence[str]) -> Notes:
    """Give each passage a note of its document's style."""
    from chinese_nlp_plugin.proofreading.checks.punctuation.style import survey_style

    return survey_style(passages)


def find(subject: Subject) -> list[Finding]:
    """Return the findings on a passage's marks, in the light of that style."""
    from chinese_nlp_plugin.proofreading.checks.punctuation.style import Style, findings_in

    return findings_in(subject.reading, subject.note or Style())


PUNCTUATION = Check(
    "punctuation", Wording("标点", "faults of punctuation"), RULES, find, survey=survey
)
