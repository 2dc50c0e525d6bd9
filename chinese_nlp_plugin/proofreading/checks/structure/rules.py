"""The rules of the check ``structure``. Only an author knows the cure, so none of them edits."""

from __future__ import annotations

from chinese_nlp_plugin.proofreading.contract import Kind, Rule, rules_among
from chinese_nlp_plugin.proofreading.selection.guards import JAPANESE, NAMES, Guard
from chinese_nlp_plugin.wording import Wording

KIND = Kind("structure", Wording("体例", "Structure"))


def _rule(name: str, zh: str, en: str, guards: tuple[Guard, ...] = ()) -> Rule:
    return Rule(f"structure/{name}", KIND, Wording(zh, en), edits=False, guards=guards)


SKIPPED = _rule(
    "skipped-number",
    "序号不连续，可能漏了一项，或者编错了号。",
    "The numbering skips, so an item is missing or has the wrong number.",
)
REPEATED = _rule("repeated-number", "序号与前一项重复。", "The item before has the same number.")
OUT_OF_ORDER = _rule(
    "number-out-of-order",
    "序号与前后各项的次序不符。",
    "This number does not fit between those of the items around it.",
)
TWO_SPELLINGS = _rule(
    "two-spellings",
    "同一个词在文中有两种写法，宜统一。",
    "The document spells this word in two ways, and should keep to one.",
    guards=(JAPANESE, NAMES),
)

RULES = rules_among(globals())
