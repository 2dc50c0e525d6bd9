"""The rules of the check ``punctuation``."""

from __future__ import annotations

from chinese_nlp_plugin.proofreading.contract import Kind, Rule
from chinese_nlp_plugin.proofreading.selection.guards import OF_MARKS
from chinese_nlp_plugin.text.wording import Wording

KIND = Kind("punctuation", Wording("标点", "Punctuation"))


def _rule(name: str, zh: str, en: str) -> Rule:
    return Rule(f"punctuation/{name}", KIND, Wording(zh, en), "GB/T 15834-2011", guards=OF_MARKS)


HALF_WIDTH = _rule(
    "half-width-mark", "中文句子要用全角标点。", "A Chinese sentence takes full-width marks."
)
HALF_WIDTH_BRACKETS = _rule(
    "half-width-brackets", "中文里的括号要用全角。", "Chinese text takes full-width brackets."
)
STRAIGHT_QUOTES = _rule(
    "straight-quotes", "中文引号要分前后，不用直引号。", "Chinese text takes no straight quotes."
)
DOUBLED = _rule("doubled", "这些标点不能连用。", "These marks cannot stand together.")
MISMATCHED = _rule(
    "mismatched-pair", "成对的标点前后不一致。", "The two ends of this pair do not match."
)
UNPAIRED = _rule("unpaired", "成对的标点缺了一半。", "This mark has no partner.")

RULES = HALF_WIDTH, HALF_WIDTH_BRACKETS, STRAIGHT_QUOTES, DOUBLED, MISMATCHED, UNPAIRED
