"""Marks that disagree with the build of their sentence: its question mark, and its colons."""

from __future__ import annotations

import re
from collections.abc import Iterator

from chinese_nlp_plugin.proofreading.checks.punctuation import rules
from chinese_nlp_plugin.proofreading.checks.punctuation.marks import (
    CLOSERS,
    OPENERS,
    STOPS,
    clause_before,
    sentence_before,
    suspect,
)
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.characters import HAN

_QUESTION_MARK = re.compile(f"？(?<=[{HAN}]？)(?![？！{CLOSERS}])")
_ADVERBS = "(?:[也还都并真却就正在]|实在|一直|至今|始终|根本|完全|仍然?|已经|终于|目前|现在){0,3}"
_NOT_KNOWING = "不(?:知道|清楚|明白|记得|确定)|[搞弄记说想猜]不[清懂通透出]|没[想弄搞][好清懂]"
_INQUIRING = "问[我他她]|询问|打听|告诉[我他她]|正在(?:研究|讨论|调查|考虑)"
_INTERROGATIVE = r"什么|怎[么样]|为何|如何|是否|能否|哪|谁|多[少久]|(?P<verb>.)[不没](?P=verb)"
_REPORTED_QUESTION = re.compile(
    f"(?:(?:[我他她]们?|大家|人们|谁[也都]){_ADVERBS}(?:{_NOT_KNOWING})"
    f"|(?:[他她]们?|大家|老师|记者|警方|专家){_ADVERBS}(?:{_INQUIRING})"
    f"|(?:[尚还]|目前)不清楚)[{HAN}]{{0,20}}?(?:{_INTERROGATIVE})"
)
# A listener, a particle or a question word before the main verb makes a true question.
_ASKING = re.compile(f"[你您吗呢吧啊呀么](?<![什怎那这多]么)|难道|莫非|岂|请问|还是|[{OPENERS}：]")
_QUESTION_WORD = re.compile(_INTERROGATIVE)

_LEADS_IN = (
    "(?:[说道是有为即]|指出|表示|认为|强调|提出|要求|规定|如下|包括|[例比]如|[点面类种个项])"
)
_STACKED_COLONS = re.compile(
    rf"{_LEADS_IN}：[^{STOPS}；：{OPENERS}\"(\s]{{2,60}}?"
    rf"{_LEADS_IN}(：)(?=[{HAN}])"
)


def _indirect_questions(text: str) -> Iterator[Finding]:
    for mark in _QUESTION_MARK.finditer(text):
        sentence, clause = sentence_before(text, mark.start()), clause_before(text, mark.start())
        report = _REPORTED_QUESTION.search(clause)
        if report is None or _ASKING.search(sentence):
            continue
        before = sentence[: len(sentence) - len(clause) + report.start()]
        if not _QUESTION_WORD.search(before):
            yield suspect(rules.INDIRECT_QUESTION, *mark.span(), "。")


def check_clauses(text: str) -> Iterator[Finding]:
    """Find question marks after reported questions, and two colons that lead in one sentence.

    The colon of a label, as in 时间：, reaches no further than its value.
    """
    yield from _indirect_questions(text)
    if text.count("：") > 1:
        for match in _STACKED_COLONS.finditer(text):
            cure = "" if match[0][-2] in "是有为即括如" else "，"
            yield suspect(rules.STACKED_COLONS, *match.span(1), cure)
