"""The rules of the check of usage."""

from __future__ import annotations

from chinese_nlp_plugin.proofreading.contract import Kind, Rule, rules_among
from chinese_nlp_plugin.proofreading.selection import guards
from chinese_nlp_plugin.wording import Wording

KIND = Kind("usage", Wording("字词用法", "Usage"))

# No rule here changes the value of a number, though 一愁莫展, 兩 and 左右 stand in or by one.
_GUARDS = tuple(guard for guard in guards.OF_WORDS if guard is not guards.NUMBERS)


def _rule(
    name: str, zh: str, en: str, source: str = "", edits: bool = True, safe: bool = False
) -> Rule:
    return Rule(f"usage/{name}", KIND, Wording(zh, en), source, edits, _GUARDS, safe)


VARIANT_FORM = _rule(
    "variant-form",
    "这是《第一批异形词整理表》不推荐的词形，应当用推荐词形。",
    "The official table of variant words recommends another form of this word.",
    "GF 1001-2001",
)
DATED_FORM = _rule(
    "dated-form",
    "这个词现在通行另一种写法。",
    "This word is now usually written in another way.",
    edits=False,
)
MISSPELT_WORD = _rule(
    "misspelt-word",
    "这个词里有一个常见的别字。",
    "This is a common misspelling of the word.",
    safe=True,
)
MISSPELT_IDIOM = _rule(
    "misspelt-idiom",
    "成语的用字是固定的，这是一种常见的误写。",
    "An idiom's characters are fixed, and this is a common misspelling of one.",
    safe=True,
)
NEAR_IDIOM = _rule(
    "near-idiom",
    "这里与一个成语只差一个同音字，如果不是有意谐音，应当改正。",
    "This differs from an idiom by one homophone, which is an error unless a pun is meant.",
    edits=False,
)
CONFUSED_WORD = _rule(
    "confused-word",
    "从上下文看，这里混用了两个读音或意思相近的词。",
    "The context calls for another word, which is often confused with this one.",
    safe=True,
)
STRAY_CHARACTER = _rule(
    "stray-character",
    "简体文本中夹有繁体字或异体字，应当用规范字。",
    "A Traditional or variant character stands in Simplified text.",
    "通用规范汉字表",
)
DOUBLE_ESTIMATE = _rule(
    "double-estimate",
    "数量前后都有表示约数或界限的词，意思重复或矛盾，保留一个即可。",
    "The quantity is qualified on both sides, which repeats or contradicts: keep one qualifier.",
    edits=False,
)
FALL_BY_TIMES = _rule(
    "fall-by-times",
    "减少、降低不能用倍数，应当用分数或百分数。",
    "A fall cannot be a multiple: give it as a fraction or a percentage.",
    edits=False,
)
FAULTY_NEGATION = _rule(
    "faulty-negation",
    "否定词多用或少用了一个，意思正好说反了。",
    "With one negative too many or too few, this says the opposite of what is meant.",
    edits=False,
)
REDUNDANT_WORD = _rule(
    "redundant-word",
    "这里有意思重复的字词，可以删去。",
    "One word here repeats what another already says.",
    edits=False,
)
MIXED_CONSTRUCTION = _rule(
    "mixed-construction",
    "两种句式杂糅在一起，保留一种即可。",
    "Two constructions are run together: keep one of them.",
    edits=False,
)

RULES = rules_among(globals())
