"""The rules of the check ``punctuation``."""

from __future__ import annotations

from chinese_nlp_plugin.proofreading.contract import Kind, Rule, rules_among
from chinese_nlp_plugin.proofreading.selection.guards import JAPANESE, OF_MARKS, Guard
from chinese_nlp_plugin.wording import Wording

KIND = Kind("punctuation", Wording("标点", "Punctuation"))


def _rule(
    name: str,
    zh: str,
    en: str,
    edits: bool = True,
    guards: tuple[Guard, ...] = OF_MARKS,
    safe: bool = False,
) -> Rule:
    message = Wording(zh, en)
    return Rule(f"punctuation/{name}", KIND, message, "GB/T 15834-2011", edits, guards, safe)


HALF_WIDTH = _rule(
    "half-width-mark",
    "中文句子要用全角标点。",
    "A Chinese sentence takes full-width marks.",
    safe=True,
)
HALF_WIDTH_BRACKETS = _rule(
    "half-width-brackets",
    "中文里的括号要用全角。",
    "Chinese text takes full-width brackets.",
    safe=True,
)
STRAIGHT_QUOTES = _rule(
    "straight-quotes",
    "中文引号要分前后，不用直引号。",
    "Chinese text takes no straight quotes.",
    safe=True,
)
DOUBLED = _rule("doubled", "这些标点不能连用。", "These marks cannot stand together.", safe=True)
MISMATCHED = _rule(
    "mismatched-pair",
    "成对的标点前后不一致。",
    "The two ends of this pair do not match.",
    safe=True,
)
UNPAIRED = _rule("unpaired", "成对的标点缺了一半。", "This mark has no partner.")

PAUSE_BETWEEN_TITLES = _rule(
    "pause-between-titles",
    "并列的书名号之间通常不用顿号。",
    "Titles in a series usually take no 、 between them.",
    edits=False,
)
PAUSE_BETWEEN_QUOTES = _rule(
    "pause-between-quotes",
    "并列的引号之间通常不用顿号。",
    "Quoted terms in a series usually take no 、 between them.",
    edits=False,
)
PAUSE_BEFORE_AND = _rule(
    "pause-before-and",
    "最后一项已用“和”“及”等连词连接，前面不再用顿号。",
    "The conjunction before the last item of a series takes the place of 、.",
    edits=False,
)
PAUSE_BEFORE_ETC = _rule(
    "pause-before-etc",
    "“等”不是并列的一项，前面不用顿号。",
    "等 is no item of the series, and takes no 、 before it.",
    edits=False,
)
ELLIPSIS_WITH_ETC = _rule(
    "ellipsis-with-etc",
    "省略号和“等”都表示列举未尽，只用其中一个。",
    "An ellipsis and 等 both say that a series goes on, so one of them is enough.",
    edits=False,
)
AFTER_BRACKETED_NUMBER = _rule(
    "mark-after-bracketed-number",
    "带括号或圆圈的序号后面不加点号。",
    "An item's number in brackets or in a circle takes no mark after it.",
)
AFTER_ARABIC_NUMBER = _rule(
    "mark-after-arabic-number",
    "阿拉伯数字作序号，后面用下脚点，不用顿号。",
    "An item's Arabic number takes a dot after it, not 、.",
    edits=False,
)
AFTER_CHINESE_NUMBER = _rule(
    "mark-after-chinese-number",
    "序号“一”“二”后面用顿号，“第一”“其一”“首先”后面用逗号。",
    "An item's number such as 一 takes 、 after it, and 第一, 其一 or 首先 takes a comma.",
    edits=False,
)
ELLIPSIS_FORM = _rule(
    "ellipsis-form", "省略号是六个居中的圆点，写作“……”。", "An ellipsis is six centred dots: ……."
)
DASH_FORM = _rule(
    "dash-form", "破折号占两个字的位置，写作“——”。", "A dash is two characters long: ——."
)
RANGE_MARK = _rule(
    "range-mark",
    "表示起止用一字线“—”或浪纹线“～”。",
    "A range takes — or ～ between its ends.",
    edits=False,
)
INTERPUNCT_FORM = _rule(
    "interpunct-form",
    "间隔号是居中的小圆点，写作“·”。",
    "An interpunct is the small centred dot ·.",
    guards=(JAPANESE, *OF_MARKS),
)
NESTED_TITLE = _rule(
    "nested-title",
    "书名号里面再用书名号，里面一层用单书名号。",
    "A title within a title takes the single marks 〈〉.",
)
INDIRECT_QUESTION = _rule(
    "indirect-question",
    "句中虽有疑问词，但全句是陈述，句末用句号。",
    "The sentence reports a question and asks none, so it ends with a full stop.",
    edits=False,
)
STACKED_COLONS = _rule(
    "stacked-colons",
    "一个句子里一般不套用冒号。",
    "A colon should not stand within the reach of another in one sentence.",
    edits=False,
)

RULES = rules_among(globals())
