"""Whether a line is a Chinese sentence, so that its ASCII marks are punctuation and not syntax.

No reader knows every dialect of data and markup. So a line's marks are edited only if it ends
as a sentence does, and if its commas separate clauses and not the cells of a row.
"""

from __future__ import annotations

import re
from enum import Enum
from typing import NamedTuple

from chinese_nlp_plugin.proofreading.checks.punctuation.marks import CLOSERS, OPENERS, PAUSES, STOPS
from chinese_nlp_plugin.text.characters import HAN, HAN_RUN
from chinese_nlp_plugin.text.lexicon import dictionary, segment
from chinese_nlp_plugin.text.reading import PLACEHOLDER


class Verdict(Enum):
    SENTENCE = "its ASCII marks are mended"
    DOUBTFUL = "they are suspects"
    SYNTAX = "they are left alone"


class LineVerdict(NamedTuple):
    """The verdict on a line. A mark before ``key_end`` belongs to a key, as in ``作者: 王明``."""

    verdict: Verdict
    key_end: int = 0


_SIGNS_OF_SYNTAX = (
    r"[\[［][A-Z]{1,2}(?:/[A-Z]{2})?[\]］] ?(?:[.．]|//)",  # A reference's type in GB/T 7714: [M].
    r"\.《[^《》]{1,60}》\.",  # The journal of a reference.
    rf"[{STOPS}?!][\"']?[,;]",  # A delimiter after the end of a sentence.
    r"""["'] ?[,:;] ?["'\[{]""",  # Quoted cells, or a quoted key.
    rf"^[^{STOPS}{PAUSES}]{{0,40}}?(?:->|=>|::|:=)",  # A diagram, or a definition.
    r"[{}] *[,;]? *$",
)
_SYNTAX = re.compile("|".join(_SIGNS_OF_SYNTAX))
_CHINESE = f"{HAN}{OPENERS}{CLOSERS}"
# Marks that may part cells: those that touch Chinese, so not the comma of 1,000 or of "a, b".
_DELIMITER = re.compile(
    rf"""(?<=[{_CHINESE}])["')]?(?:[,;]+(?![{STOPS}{PAUSES}])|\. +(?=\S))"""
    rf"""|(?<![{STOPS}{PAUSES},;])[,;]+(?= ?["'(]?[{_CHINESE}])"""
)
_KEY = re.compile(rf"\s*:?(?P<key>[^{STOPS}{PAUSES}{OPENERS},;:=(]{{1,24}}?)(?:: *| *= *)(?!\d)")
_LABEL = re.compile(f"^[{HAN}]{{1,4}}(?<![说道问答])：(?=.)")  # As 关键词： is, before a list.
_INTRODUCES = re.compile("(?:[说道问答喊是有为]|如下|包括|[例比]如|注意|表示|指出)$")
_STOP = re.compile(rf"""[{STOPS}…]|[{PAUSES}] *$|[{HAN}{CLOSERS})][?!]+[{CLOSERS}"')]* *$""")
_FINAL_DOT = re.compile(rf"""[{HAN}{CLOSERS})]\.+[{CLOSERS}"')]* *$""")
# What no list of terms has: a particle that ends a clause, or a pronoun with its predicate.
_SPEECH = re.compile(f"[{HAN}][了吗呢吧啊](?![{HAN}])|(?<![其自])[我你您他她]们?(?![的们])[{HAN}]")
# Phrases that stand before a comma by themselves: of time and place, links and replies.
_PHRASE = re.compile(
    "[0-9一二三四五六七八九十] ?(?:[年月日号点]|世纪|年代)$"
    "|..(?:[时后前来称上中下]|方面|期间|时候)$"
    "|(?:获悉|发现|表示|认为|指出|显示|强调|来看|来说|而言|如此)$|^截[至止]"
    "|^(?:首先|其次|最后|另外|同时|总之|综上|那么|如今"
    "|[例比]如|注意|第.|[你您]好|[是好对]的|谢谢|对不起|抱歉|[嗯哦噢啊哎唉哈嘿喂呀]+)$|^[请据经]."
)
_OTHER_WORD = re.compile(f"[A-Za-z]+|{PLACEHOLDER}+")
# jieba's tags of adverbs, conjunctions, prepositions, pronouns and particles other than 的.
_FUNCTION_TAGS = frozenset({"d", "c", "p", "r", "y", "ul", "uz", "ug", "ud", "uv", "zg"})
_LINK_TAGS = frozenset({"c", "d", "ad", "r", "f", "t"})  # These may stand alone.
_PREDICATE_TAGS = frozenset({"v", "a", "i", "l", "z"})
_LONG_CLAUSE = 16  # Han characters. No name or label is this long.
_LONGEST_TERM = 4  # Characters in the usual name, label or tag.
_LONGEST_SPACED_KEY = 12  # A space after the colon is YAML's way, and seldom a writer's.


def _parse(cell: str) -> tuple[list[str], list[str]]:
    """Return the Chinese words of a short text, and their parts of speech."""
    words = [word for run in HAN_RUN.findall(cell) for word in segment(run).words]
    return words, [dictionary().tags_of_non_nouns.get(word, "n") for word in words]


def _is_clause(cell: str) -> bool:
    """Whether a cell has the grammar of a clause, unlike a name, a label or a number."""
    runs = HAN_RUN.findall(cell)
    if sum(map(len, runs)) >= _LONG_CLAUSE or _SPEECH.search(cell) or _PHRASE.search(cell.strip()):
        return True
    words, tags = _parse(cell)
    if len(words) == 1 and cell.strip() == words[0]:
        return len(words[0]) > 1 and tags[0] in _LINK_TAGS
    length = sum(map(len, runs))
    if length >= _LONGEST_TERM and ("是" in words or not _FUNCTION_TAGS.isdisjoint(tags)):
        return True
    if len(words) > 1 and tags[-1] in ("a", "t"):  # As in 时间紧, or 今年夏天.
        return True
    is_long = len(words) + len(_OTHER_WORD.findall(cell)) > 2 or length > _LONGEST_TERM + 1
    return is_long and not _PREDICATE_TAGS.isdisjoint(tags)


def _are_clauses(cells: list[str]) -> bool:
    """Whether the cells are mostly clauses. A sentence may have the odd phrase or list of nouns.

    A row starts with its id or its name.
    """
    odd = [cell for cell in cells if not _is_clause(cell)]
    short = [cell for cell in odd if sum(map(len, HAN_RUN.findall(cell))) <= _LONGEST_TERM]
    nouns = [cell for cell in short if _PREDICATE_TAGS.isdisjoint(_parse(cell)[1])]
    if cells and cells[0] in short:
        return cells[0] not in nouns and 3 * len(short) <= len(cells)
    return 3 * len(nouns) <= len(cells) and 2 * len(odd) <= len(cells)


def _reads_as_a_sentence(line: str, cells: list[str]) -> bool:
    *leading, last = cells
    if _STOP.search(last) or (_FINAL_DOT.search(last) and _is_clause(last)):
        return _are_clauses(leading)
    if line.rstrip().endswith(":") and _INTRODUCES.search(line.rstrip(": ")):
        return all(map(_is_clause, cells))
    has_sign = _SPEECH.search(line) or (not leading and "，" in line)
    is_finished = len(HAN_RUN.findall(last)) > 0 and (len(last) > 2 or _is_clause(last))
    return bool(has_sign) and is_finished and all(map(_is_clause, leading))


def _is_plainly_a_row(line: str, cells: list[str]) -> bool:
    """Whether a line that is no sentence has cells of numbers, of Latin or of single terms."""
    has_ascii_cell = any(cell.isascii() for cell in cells)
    is_list = len(line) <= (_LONGEST_TERM + 1) * len(cells) and not _STOP.search(line)
    return len(cells) > 1 and (has_ascii_cell or is_list)


def weigh(line: str) -> LineVerdict:
    """Judge whether a line is a sentence. It is Simplified, with code and formulas blanked."""
    if _SYNTAX.search(line):
        return LineVerdict(Verdict.SYNTAX)
    if key_end := end_of_key(line):
        line = line[key_end:]
        if line.startswith(('"', "'", "[", "(")):
            return LineVerdict(Verdict.SYNTAX)
    cells = _DELIMITER.split(_LABEL.sub("", line))
    if _reads_as_a_sentence(line, cells):
        return LineVerdict(Verdict.SENTENCE, key_end)
    return LineVerdict(Verdict.SYNTAX if _is_plainly_a_row(line, cells) else Verdict.DOUBTFUL)


def end_of_key(line: str) -> int:
    """Return where the value starts in a line such as ``作者: 王明``, or 0 if it has no key.

    Words that lead into the rest of a sentence are no key.
    """
    key = _KEY.match(line)
    if key is None or _INTRODUCES.search(key["key"]):
        return 0
    longest = _LONGEST_TERM if key[0].endswith(":") else _LONGEST_SPACED_KEY
    is_long = sum(map(len, HAN_RUN.findall(key["key"]))) > longest
    return 0 if is_long and _is_clause(key["key"]) else key.end()


def is_table(passage: str) -> bool:
    """Whether all lines have one number of commas, and the first is a header or a plain row.

    The other rows may well read as sentences.
    """
    first, *others = passage.strip().splitlines() or [""]
    if not others or "," not in first:
        return False
    is_even = all(line.count(",") == first.count(",") for line in others if line.strip())
    return is_even and weigh(first).verdict is not Verdict.SENTENCE and not _STOP.search(first)
