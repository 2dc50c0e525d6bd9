"""The check ``slips``: missing, surplus, doubled and swapped characters."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from chinese_nlp_plugin.proofreading.contract import Check, Finding, Kind, Need, Rule, Subject
from chinese_nlp_plugin.proofreading.selection.guards import Outcome
from chinese_nlp_plugin.text.lexicon import dictionary, segment
from chinese_nlp_plugin.text.reading import PLACEHOLDER, Reading
from chinese_nlp_plugin.wording import Wording

MISSING = Rule(
    "slips/missing",
    Kind("missing", Wording("漏字", "Missing character")),
    Wording("这里像是少了一个字。", "A character seems to be missing here."),
)
SURPLUS = Rule(
    "slips/surplus",
    Kind("surplus", Wording("多字", "Surplus character")),
    Wording("这里像是多出或重复了字。", "This seems to be stray, or typed twice."),
    safe=True,
)
SWAPPED = Rule(
    "slips/swapped",
    Kind("swapped", Wording("字序颠倒", "Swapped characters")),
    Wording("这两个字像是写反了。", "These two characters seem to have changed places."),
)
RULES = MISSING, SURPLUS, SWAPPED

# Verbs that are said twice to soften them.
_SAID_TWICE = (
    "帮助 比较 比划 参观 尝试 打扮 打扫 打听 调查 锻炼 分析 放松 高兴 观察 合计 活动 检查 见识 "
    "交流 教训 介绍 解释 考虑 了解 练习 凉快 暖和 批评 品尝 切磋 热闹 认识 商量 收拾 思考 体会 "
    "体验 讨论 温习 复习 欣赏 休息 学习 研究 运动 照顾 整理 指点 指导 准备 琢磨"
)
_SURNAMES = "向于"  # These are prepositions too, and so stand twice before a name.
_REACH = 6  # Characters before a double that are read.
_STAMMER = re.compile(r"(.)[…—、，.]+\1$")


def _is_doubled_to_describe(word: str) -> bool:
    """Return whether a word is like 笔直, 雪白, 哗啦 or 一个, which are doubled before 的 or 地."""
    tags = dictionary().tags_of_non_nouns
    return word[0] in "一很好" or tags.get(word) in ("a", "z", "o", "m") or tags.get(word[1]) == "a"


def _may_start_a_noun(before: str) -> bool:
    """Return whether the next word may be a noun: it follows a noun, as in 类型检查, or 的."""
    last = segment(before).words[-1] if before else ""
    is_noun = last.isalpha() and last not in dictionary().tags_of_non_nouns
    return is_noun or last == "的"


def _outcome_of_a_double(text: str, finding: Finding) -> Outcome:
    """Return what to do with a deletion, given that Chinese doubles some words on purpose."""
    start, end = finding.start, finding.end
    word = text[start:end]
    if text.startswith(word, end):  # The model may have chosen either copy.
        start, end = end, end + len(word)
    if not text.endswith(word, 0, start):
        return Outcome.EDIT
    if len(word) == 1:  # 向向红表示, or 你……你你
        is_stammer = _STAMMER.search(text, max(0, start - _REACH), start)
        return Outcome.SUSPECT if is_stammer or word in _SURNAMES else Outcome.EDIT
    if word in _SAID_TWICE.split():
        before = text[max(0, start - len(word) - _REACH) : start - len(word)]
        return Outcome.SUSPECT if _may_start_a_noun(before) else Outcome.DROPPED
    describes = len(word) == 2 and text.startswith(("的", "地"), end)
    return Outcome.DROPPED if describes and _is_doubled_to_describe(word) else Outcome.EDIT


def _may_be_a_word(text: str, finding: Finding) -> bool:
    """Return whether a deleted character, said twice, is a word, as in 运行时时 or 峰峰值."""
    character = text[finding.start : finding.end]
    return len(character) == 1 and character * 2 in dictionary().counts


def _is_at_a_seam(reading: Reading, finding: Finding) -> bool:
    """Return whether joined lines or cells, or inline code, may explain what looks like a slip."""
    reach = max(1, finding.end - finding.start)  # As far as the other copy of a double.
    start, end = max(0, finding.start - reach), finding.end + 1
    return not reading.is_unbroken(start, end) or PLACEHOLDER in reading.text[start:end]


def find(subject: Subject) -> Iterator[Finding]:
    """Yield the model's slips, less deliberate doubles and those that the layout may explain."""
    reading = subject.reading
    for finding in chain.from_iterable(map(subject.ask, RULES)):
        is_surplus = finding.rule is SURPLUS
        outcome = _outcome_of_a_double(reading.text, finding) if is_surplus else Outcome.EDIT
        if outcome is not Outcome.DROPPED and not _is_at_a_seam(reading, finding):
            is_safe = finding.safe and not _may_be_a_word(reading.text, finding)
            yield replace(finding, only_suspect=outcome is Outcome.SUSPECT, safe=bool(is_safe))


SLIPS = Check(
    "slips",
    Wording("漏字、多字和字序颠倒", "missing, surplus and swapped characters"),
    RULES,
    find,
    needs=Need.SLIP_HEAD,
)
