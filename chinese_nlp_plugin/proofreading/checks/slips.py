"""The check ``slips``: missing, surplus, doubled and swapped characters."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from chinese_nlp_plugin.proofreading.contract import Check, Finding, Kind, Need, Rule, Subject
from chinese_nlp_plugin.text.lexicon import dictionary
from chinese_nlp_plugin.text.reading import PLACEHOLDER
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


def _is_doubled_to_describe(word: str) -> bool:
    """Whether a word is like 笔直, 雪白, 哗啦 or 一个, which are doubled before 的 or 地."""
    tags = dictionary().tags_of_non_nouns
    return word[0] in "一很好" or tags.get(word) in ("a", "z", "o", "m") or tags.get(word[1]) == "a"


def _is_reduplication(text: str, finding: Finding) -> bool:
    """Whether a doubled word is good Chinese: such a verb, or one that describes."""
    word = text[finding.start : finding.end]
    if finding.rule is not SURPLUS or len(word) != 2 or not text.endswith(word, 0, finding.start):
        return False
    if word in _SAID_TWICE.split():
        return True
    return text.startswith(("的", "地"), finding.end) and _is_doubled_to_describe(word)


def find(subject: Subject) -> Iterator[Finding]:
    """The model's slips, less reduplications and those that the layout may explain.

    Lines or cells that were joined can look like a slip at the seam, and so can inline code.
    """
    reading = subject.reading
    for finding in chain.from_iterable(map(subject.ask, RULES)):
        if not _is_reduplication(reading.text, finding):
            reach = max(1, finding.end - finding.start)  # As far as the other copy of a double.
            start, end = max(0, finding.start - reach), finding.end + 1
            if reading.is_unbroken(start, end) and PLACEHOLDER not in reading.text[start:end]:
                yield finding


SLIPS = Check(
    "slips",
    Wording("漏字、多字和字序颠倒", "missing, surplus and swapped characters"),
    RULES,
    find,
    needs=Need.SLIP_HEAD,
)
