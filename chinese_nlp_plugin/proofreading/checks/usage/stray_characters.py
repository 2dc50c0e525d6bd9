"""Traditional and variant characters in Simplified text.

One such character can make a reading take its whole sentence for Traditional. So the script is
judged again here, on the characters as written, and with the word of the rest of the document.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from chinese_nlp_plugin.proofreading.checks.usage.rules import STRAY_CHARACTER
from chinese_nlp_plugin.proofreading.checks.usage.surroundings import words_over
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.characters import encodes, is_common
from chinese_nlp_plugin.text.data_files import character_table, read_table
from chinese_nlp_plugin.text.quotations import REACH, quotation_at
from chinese_nlp_plugin.text.reading import Reading, Span
from chinese_nlp_plugin.text.splitting import sentences

SIMPLIFIED, TRADITIONAL = "Simplified", "Traditional"

_CLEAR_MAJORITY = 10  # Signs of Simplified for each other form, in a Simplified document.
_MOST_DIFFERENT_STRAYS = 10
_MOST_STRAYS = 2  # In a sentence that has no more signs of Simplified than that.
# Traditional text has these too, but rarely: nearly always it writes 豐, 萬, 於 and so on.
_MOSTLY_SIMPLIFIED = "丰万于几么与体听极确种离网并厂广气机价怀惊洁据触适胜党儿无从优异复筑愿挂"
_OF_SCRIPTS = re.compile(
    "[繁简異异正][体體]|[繁简]化|[汉漢古本俗]字|字形|部首|偏旁|[写寫读讀][作做法成]|[通同古]作"
    "|日[语文]|[韩粤]语|[\u3041-\u30fa]"
)
_BRACKETS = re.compile(r"[（(【\[][^（()）【】\[\]]*[）)】\]]")


@cache
def _standard_forms() -> dict[str, str]:
    rows = read_table(__package__, "character_forms.txt")
    return {form: standard for standard, forms in rows for form in forms}


@cache
def _only_simplified() -> frozenset[str]:
    simplified = (each for each in character_table("STCharacters") if not encodes(each, "big5"))
    return frozenset(simplified).difference(_standard_forms())


@cache
def _signs_of_simplified() -> frozenset[str]:
    return _only_simplified().union(_MOSTLY_SIMPLIFIED)


def has_other_forms(text: str) -> bool:
    """Whether the text has a Traditional or variant character."""
    return not _standard_forms().keys().isdisjoint(text)


def _counts(text: str) -> tuple[int, int]:
    """Count the signs of Simplified, and the Traditional or variant characters."""
    signs, forms = _signs_of_simplified(), _standard_forms()
    return sum(map(signs.__contains__, text)), sum(map(forms.__contains__, text))


def count_forms(text: str) -> Counter[str]:
    """Count each Traditional or variant character."""
    return Counter(filter(_standard_forms().__contains__, text))


def script_of(document: str) -> str | None:
    """Return the script of a document that has other forms, if it is clear.

    One with many different forms cites Traditional text or discusses characters. It counts as
    Traditional, as its forms are meant.
    """
    if not (forms := count_forms(document)):
        return None
    signs, others = _counts(document)
    if others > signs or len(forms) > _MOST_DIFFERENT_STRAYS:
        return TRADITIONAL
    return SIMPLIFIED if signs >= _CLEAR_MAJORITY * others else None


def _enclosure(sentence: str, start: int, end: int) -> Span | None:
    """Return the quotation or brackets around a place, which may have their own script."""
    near = _BRACKETS.finditer(sentence, max(0, start - REACH), end + REACH)
    brackets = (match.span() for match in near if match.start() < start < match.end())
    return quotation_at(sentence, start, end) or next(brackets, None)


def _runs(sentence: str) -> Iterator[Span]:
    marks = "".join("x" if each in _standard_forms() else " " for each in sentence)
    return (run.span() for run in re.finditer("x+", marks))


def _in_sentence(sentence: str, offset: int, script: str | None) -> Iterator[Finding]:
    signs, others = _counts(sentence)
    is_plain = signs > others
    is_likely = others <= _MOST_STRAYS and (signs == others or script == SIMPLIFIED)
    if not others or not (is_plain or is_likely) or _OF_SCRIPTS.search(sentence):
        return
    is_sure = is_plain and not _only_simplified().isdisjoint(sentence)
    mended = "".join(_standard_forms().get(each, each) for each in sentence)
    for start, end in _runs(sentence):
        if enclosure := _enclosure(sentence, start, end):
            own_signs, own_others = _counts(sentence[slice(*enclosure)])
            if own_signs <= own_others:
                continue
        # A character that makes no word with its neighbours may be meant, and a rare one is a name.
        is_in_a_word = any(last - first > 1 for first, last in words_over(mended, start, end))
        if not is_in_a_word and not all(map(is_common, sentence[start:end])):
            continue
        yield Finding(
            STRAY_CHARACTER,
            offset + start,
            offset + end,
            (mended[start:end],),
            only_suspect=not (is_sure and is_in_a_word),
        )


def find(reading: Reading, script: str | None) -> Iterator[Finding]:
    """Yield each run of stray characters. ``script`` is that of the document."""
    if script != TRADITIONAL and has_other_forms(reading.written):
        for start, end in sentences(reading.written):
            yield from _in_sentence(reading.written[start:end], start, script)
