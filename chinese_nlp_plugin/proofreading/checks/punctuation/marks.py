"""What the rules of punctuation share: classes of marks, and what only looks like a mark."""

from __future__ import annotations

import re

from chinese_nlp_plugin.proofreading.contract import Finding, Rule
from chinese_nlp_plugin.text.characters import HAN
from chinese_nlp_plugin.text.reading import PLACEHOLDER
from chinese_nlp_plugin.text.splitting import sentence_around

SURE = 0.95
HABITUAL = 0.3  # Too low even for a suspect, so that only a threshold this low shows the finding.
DOUBTFUL = 0.45  # Under any usual threshold, so that the finding is a suspect.

FULL_WIDTH = str.maketrans(",.;:?!()", "，。；：？！（）")
OPENERS, CLOSERS = "（《〈【〔“‘「『", "）》〉】〕”’」』"
STOPS, PAUSES = "。！？", "，、；："

_LATIN, _WORDLIKE = "[A-Za-z0-9]", HAN + PLACEHOLDER
_SYMBOL = rf"[^\w\s(){PLACEHOLDER}]"
_NOT_PROSE = (
    r"`[^`\n]{1,200}`",
    rf"\$(?!\d)[^$\n{STOPS}{PAUSES}]{{1,200}}\$",
    r"\\\([^\n]{1,200}?\\\)|\\\[[^\n]{1,200}?\\\]",
    r"\\[!-/:-@]",  # An escaped mark.
    rf":(?:[a-z+_-][a-z0-9_+-]{{0,39}}|100|[{HAN}]{{1,3}}):(?!:)",  # An emoji's code.
    r"\[[^\[\]()\n,;:]{0,100}[,;:][^\[\]()\n]{0,100}\]",  # A list, or a citation.
    rf"<[^<>\n{STOPS}{PAUSES}]{{1,40}}>",  # A slot in a pattern.
    r"\([^()\n]{0,40}\)(?=[\w-]{0,20}\.[A-Za-z]|[/\\]| ?=)",  # In a file's name or a formula.
    r"&#?[A-Za-z0-9]{1,10};",
    r"</?[A-Za-z][^<>\n]{0,200}>",
    r"\{[^{}\n]{0,200}\}",
    r"(?<=\])\([^()\s]{0,200}\)",  # The target of a link.
    rf"(?<=[A-Za-z_])\([^()（）\n{STOPS}]{{0,200}}\)",  # The arguments of a call.
    r"""(?<=[=(\[+]) ?(?:"[^"\n]{0,200}"|'[^'\n]{0,200}')""",  # A string in code.
    r"[(（][^()（）\[\]\s,，]{1,20}[,，] ?[^()（）\[\]\s]{1,20}\]",  # The interval (0, 1].
    r"\[[^()（）\[\]\s,，]{1,20}[,，] ?[^()（）\[\]\s]{1,20}[)）]",
    r"""[“‘「『"'][^\w\s“‘「『”’」』"'、，]{1,3}[”’」』"']""",  # A mark that is spoken of: “（”.
    r"(?<=[左右]括[号號弧]) ?[()（）](?![^()（）\n]{0,20}[)）])",
    # A face such as (^_^) has no Han character and no word in it, and is not the marker (a).
    rf"[(（](?!{_LATIN}{{1,2}}[)）])(?:(?!{_LATIN}{{2}})[^()（）\n{_WORDLIKE}]){{2,15}}[)）]",
    # A group in the name of a chemical: 三(羟甲基)氨基甲烷 and 聚(乳酸).
    rf"\([^()\n]{{1,20}}基.?\)(?=[{HAN}])|(?<=[聚双])\([^()\n]{{0,20}}[酸烯醇胺酯]\)",
    rf"\({_SYMBOL}{{1,6}}[{HAN}]{_SYMBOL}{{1,6}}\)",  # A face with a character for its mouth.
    r"[:;]-?[DPpO](?=[\s，。！？]|$)",  # The face :D
)
_FIRST_CHARACTER = r"""[`$\\:;\[<(（)）&{ "'“‘「『]"""  # To pass over other places quickly.
_NOT_PROSE_PATTERN = re.compile(f"(?={_FIRST_CHARACTER})(?:{'|'.join(_NOT_PROSE)})")
_REACH = 120  # Characters of a sentence that are read on each side of a mark.
_CLAUSE_END = re.compile(f"[{STOPS}，；：,;\r\n]")


def blank(pattern: re.Pattern[str], text: str) -> str:
    """Put a placeholder in place of each character that the pattern matches."""
    return pattern.sub(lambda match: PLACEHOLDER * len(match[0]), text)


def prose_only(text: str) -> str:
    """Blank out code, formulas, faces and quoted marks. The length is kept."""
    return blank(_NOT_PROSE_PATTERN, text)


def sentence_before(text: str, at: int) -> str:
    """Return the text from the start of the sentence up to ``at``."""
    return text[sentence_around(text, at, at, _REACH)[0] : at]


def clause_before(text: str, at: int) -> str:
    """Return the text from the start of the clause up to ``at``."""
    return _CLAUSE_END.split(text[max(0, at - _REACH) : at])[-1]


def clause_after(text: str, at: int) -> str:
    """Return the text from ``at`` to the end of the clause."""
    return _CLAUSE_END.split(text[at : at + _REACH], maxsplit=1)[0]


def suspect(rule: Rule, start: int, end: int, *replacements: str) -> Finding:
    """Make a finding on marks that may be right as they stand, or have several cures."""
    return Finding(rule, start, end, replacements, SURE, only_suspect=True)


def mend(
    rule: Rule,
    start: int,
    end: int,
    *replacements: str,
    sure: bool = True,
    safe: bool = True,
    pair: int | None = None,
) -> Finding:
    """Make an edit of marks. The two ends of a ``pair`` both give the offset of the first.

    If it is not ``sure``, the usual threshold makes it a suspect. It is safe if its rule is, unless
    ``safe`` is False.
    """
    confidence, safe = SURE if sure else DOUBTFUL, rule.safe and sure and safe
    return Finding(rule, start, end, replacements, confidence, group=pair, safe=safe)
