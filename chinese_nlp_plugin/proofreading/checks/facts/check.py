"""The check ``facts``: places, laws and state bodies that disagree with the tables."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from chinese_nlp_plugin.proofreading.checks.facts import bodies, laws, places
from chinese_nlp_plugin.proofreading.checks.facts.rules import RULES
from chinese_nlp_plugin.proofreading.contract import Check, Finding, Subject
from chinese_nlp_plugin.wording import Wording


def find(subject: Subject) -> Iterator[Finding]:
    """The findings of every rule, with their replacements in the writer's script."""
    reading = subject.reading
    for finder in (places.find, laws.find, bodies.find):
        for finding in finder(reading):
            span = finding.start, finding.end
            replacements = tuple(reading.in_script(*span, each) for each in finding.replacements)
            yield replace(finding, replacements=replacements)


FACTS = Check(
    "facts",
    Wording("地名、法律名称和机构名称", "places, titles of laws and names of state bodies"),
    RULES,
    find,
)
