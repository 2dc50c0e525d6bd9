"""The table of checks. A new check is one module, and one line here."""

from __future__ import annotations

from collections.abc import Iterable

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.proofreading import names, punctuation, slips, spelling
from chinese_nlp_plugin.proofreading.findings import Check

CHECKS: dict[str, Check] = {
    "spelling": spelling.check,
    "slips": slips.check,
    "punctuation": punctuation.check,
    "names": names.check,
}
ALL = "all"


def parse_checks(checks: str | Iterable[str]) -> tuple[str, ...]:
    """The named checks in the table's order, from ``all``, a comma list or a collection."""
    named = [name.strip() for name in checks.split(",")] if isinstance(checks, str) else [*checks]
    expected = f"expected {ALL}, or some of {', '.join(CHECKS)}"
    if not named:
        raise InputError(f"no check is named: {expected}")
    for name in named:
        if name not in (ALL, *CHECKS):
            raise InputError(f"unknown check {name!r}: {expected}")
    return tuple(name for name in CHECKS if name in named or ALL in named)
