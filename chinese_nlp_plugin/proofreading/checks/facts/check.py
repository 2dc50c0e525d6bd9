"""The check ``facts``: places, laws and state bodies that disagree with the tables."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import MAXYEAR

from chinese_nlp_plugin.proofreading.checks.facts import bodies, laws, places
from chinese_nlp_plugin.proofreading.checks.facts.past import years_in
from chinese_nlp_plugin.proofreading.checks.facts.rules import RULES
from chinese_nlp_plugin.proofreading.contract import Check, Finding, Notes, Subject
from chinese_nlp_plugin.wording import Wording


def survey(passages: Sequence[str]) -> Notes:
    """Give each passage that may name a division the earliest year that its document names."""
    first_year = min(years_in("\n".join(passages)), default=None)
    return lambda _, passage: first_year if re.search("[省市县縣区區州盟旗]", passage) else None


def find(subject: Subject) -> Iterator[Finding]:
    """Yield the findings of every rule, with their replacements in the writer's script."""
    reading, first_year = subject.reading, subject.note or MAXYEAR
    for finding in (*places.find(reading, first_year), *laws.find(reading), *bodies.find(reading)):
        span = finding.start, finding.end
        replacements = tuple(reading.in_script(*span, each) for each in finding.replacements)
        yield replace(finding, replacements=replacements)


FACTS = Check(
    "facts",
    Wording("地名、法律名称和机构名称", "places, titles of laws and names of state bodies"),
    RULES,
    find,
    survey=survey,
)
