"""Write docs/rules.md, the table of rules, from the registry.

python scripts/build/rule_table.py
"""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from chinese_nlp_plugin.proofreading import registry
from chinese_nlp_plugin.proofreading.contract import Rule
from chinese_nlp_plugin.proofreading.selection.lists import USERS_RULE

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"

_INTRODUCTION = """\
# Rules

Every finding names its rule, which [`ignore`](proofread.md#settings) can switch off.
[Checks](checks.md#what-is-safe) says what the actions mean, and which edits of a rule are safe.

`python scripts/build/rule_table.py` writes this page.
"""


def _section(title: str, rules: Iterable[Rule]) -> str:
    rows = [("Id", "Action", "Reason", "Source"), ("---",) * 4]
    for rule in rules:
        action = "Safe" if rule.safe else "Edits" if rule.edits else "Suspects"
        rows.append((f"`{rule.id}`", action, "<br>".join(rule.message), rule.source))
    lines = (" | ".join(cell.replace("|", r"\|") for cell in row) for row in rows)
    return f"## {title}\n\n" + "".join(f"| {line} |\n" for line in lines)


def page() -> str:
    """Return the page as it should be."""
    sections = [_section(check.name, check.rules) for check in registry.CHECKS]
    return "\n".join([_INTRODUCTION, *sections, _section("Your own rules", [USERS_RULE])])


if __name__ == "__main__":
    PAGE.write_bytes(page().encode())
