"""The table of checks, from which commands, reports and servers learn what there is to find."""

from __future__ import annotations

from collections.abc import Iterable

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.proofreading.checks.facts.check import FACTS
from chinese_nlp_plugin.proofreading.checks.names.check import NAMES
from chinese_nlp_plugin.proofreading.checks.numbers.check import NUMBERS
from chinese_nlp_plugin.proofreading.checks.punctuation.check import PUNCTUATION
from chinese_nlp_plugin.proofreading.checks.slips import SLIPS
from chinese_nlp_plugin.proofreading.checks.spelling.check import SPELLING
from chinese_nlp_plugin.proofreading.checks.structure.check import STRUCTURE
from chinese_nlp_plugin.proofreading.checks.usage.check import USAGE
from chinese_nlp_plugin.proofreading.contract import Check, Kind, Rule
from chinese_nlp_plugin.proofreading.selection.lists import USERS_RULE

CHECKS: list[Check] = [
    SPELLING,
    SLIPS,
    PUNCTUATION,
    NAMES,
    USAGE,
    NUMBERS,
    FACTS,
    STRUCTURE,
]
ALL = "all"

CheckNames = str | Iterable[str]


def rules() -> dict[str, Rule]:
    """Return every rule by its id, including the one that stands for the user's own."""
    declared = [rule for check in CHECKS for rule in check.rules]
    return {rule.id: rule for rule in (*declared, USERS_RULE)}


def kinds() -> dict[str, Kind]:
    """Return every kind of finding by its name."""
    return {rule.kind.name: rule.kind for rule in rules().values()}


def parse_checks(checks: CheckNames) -> tuple[str, ...]:
    """Return the names in a comma list or a collection. Each must be a check's, or ``all``."""
    named = tuple(map(str.strip, checks.split(","))) if isinstance(checks, str) else tuple(checks)
    known = [check.name for check in CHECKS]
    expected = f"expected {ALL}, or some of {', '.join(known)}"
    if not named:
        raise InputError(f"no check is named: {expected}")
    for name in named:
        if name not in (ALL, *known):
            raise InputError(f"unknown check {name!r}: {expected}", code="unknown-check")
    return named
