"""The check ``slips``: missing, surplus, doubled and swapped characters."""

from __future__ import annotations

from collections.abc import Iterator

from chinese_nlp_plugin.proofreading.findings import Finding, Subject
from chinese_nlp_plugin.text.reading import PLACEHOLDER

KINDS = ("missing", "surplus", "swapped")

# Verbs that are said twice to soften them.
_SAID_TWICE = (
    "帮助 比较 比划 参观 尝试 打扮 打扫 打听 调查 锻炼 分析 放松 高兴 观察 合计 活动 检查 见识 "
    "交流 教训 介绍 解释 考虑 了解 练习 凉快 暖和 批评 品尝 切磋 热闹 认识 商量 收拾 思考 体会 "
    "体验 讨论 温习 复习 欣赏 休息 学习 研究 运动 照顾 整理 指点 指导 准备 琢磨"
)


def _is_reduplication(text: str, finding: Finding) -> bool:
    """Whether a doubled word is good Chinese: such a verb, or an adjective before 的 or 地."""
    word = text[finding.start : finding.end]
    if finding.kind != "surplus" or len(word) != 2 or not text.endswith(word, 0, finding.start):
        return False
    return word in _SAID_TWICE.split() or text.startswith(("的", "地"), finding.end)


def check(subject: Subject) -> Iterator[Finding]:
    """The model's slips, less reduplications and those that the layout may explain.

    Lines or cells that were joined can look like a slip at the seam, and so can inline code.
    """
    reading = subject.reading
    for finding in subject.proposed:
        if finding.kind in KINDS and not _is_reduplication(reading.text, finding):
            reach = max(1, finding.end - finding.start)  # As far as the other copy of a double.
            start, end = max(0, finding.start - reach), finding.end + 1
            if reading.is_unbroken(start, end) and PLACEHOLDER not in reading.text[start:end]:
                yield finding
