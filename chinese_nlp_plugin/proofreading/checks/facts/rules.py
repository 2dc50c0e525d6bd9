"""The rules of the check ``facts``. They only suspect, as a table may be out of date."""

from __future__ import annotations

from chinese_nlp_plugin.proofreading.contract import Kind, Rule, rules_among
from chinese_nlp_plugin.wording import Wording

KIND = Kind("facts", Wording("知识", "Facts"))

_DIVISIONS = "Codes of administrative divisions, 1981 to 2024"


def _rule(name: str, zh: str, en: str, source: str = "") -> Rule:
    return Rule(f"facts/{name}", KIND, Wording(zh, en), source, edits=False, guards=())


WRONG_PARENT = _rule(
    "wrong-parent",
    "这两级地名没有隶属关系，请核实。",
    "The one place is not in the other.",
    _DIVISIONS,
)
WRONG_RANK = _rule(
    "wrong-rank",
    "行政区划的名称或级别不对，请核实。",
    "This division has another rank or title.",
    _DIVISIONS,
)
FORMER_DIVISION = _rule(
    "former-division",
    "这里的行政区划已经调整，如果不是讲当年的事，请用现名。",
    "This division has changed: use today's name, unless the text is about its time.",
    _DIVISIONS,
)
LAW_TITLE = _rule(
    "law-title",
    "这与一部法律法规的名称相近但不一致，请核对原文。",
    "This is close to the title of a law or regulation, but not the same.",
    "Titles of laws and regulations, to April 2025",
)
STATE_BODY = _rule(
    "state-body",
    "这与国名或国家机构的规范名称不一致，请核实。",
    "This differs from the official name of the state or of one of its bodies.",
)

RULES = rules_among(globals())
