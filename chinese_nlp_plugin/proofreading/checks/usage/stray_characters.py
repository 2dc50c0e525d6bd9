"""Traditional and variant characters in Simplified text.

One such character can make a reading take its whole sentence for Traditional. So the script is
judged again here, on the characters as written, and with the word of the rest of the document.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache

from chinese_nlp_plugin.proofreading.checks.usage.rules import STRAY_CHARACTER
from chinese_nlp_plugin.proofreading.checks.usage.surroundings import are_common_words, words_over
from chinese_nlp_plugin.proofreading.contract import Finding, Notes
from chinese_nlp_plugin.text.characters import encodes, is_common
from chinese_nlp_plugin.text.data_files import read_table
from chinese_nlp_plugin.text.opencc_tables import character_table
from chinese_nlp_plugin.text.quotations import REACH, quotation_at
from chinese_nlp_plugin.text.reading import Reading, Span
from chinese_nlp_plugin.text.splitting import sentences

SIMPLIFIED, TRADITIONAL = "Simplified", "Traditional"

_CLEAR_MAJORITY = 10  # Signs of Simplified for each other form, in a Simplified document.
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


def _has_other_forms(text: str) -> bool:
    return not _standard_forms().keys().isdisjoint(text)


def _counts(text: str) -> tuple[int, int]:
    """How many characters are signs of Simplified, and how many are Traditional or variant."""
    signs, forms = _signs_of_simplified(), _standard_forms()
    return sum(map(signs.__contains__, text)), sum(map(forms.__contains__, text))


def survey(passages: Sequence[str]) -> Notes:
    """Tells each passage with a Traditional or variant form its document's script, if clear."""
    whole, script = "".join(passages), None
    if _has_other_forms(whole):
        signs, others = _counts(whole)
        if signs >= _CLEAR_MAJORITY * others:
            script = SIMPLIFIED
        elif others > signs:
            script = TRADITIONAL
    return lambda _, text: script if script and _has_other_forms(text) else None


def _own_stretch(sentence: str, start: int, end: int) -> Span | None:
    """The quotation or the brackets around a place. They may be in a script of their own."""
    near = _BRACKETS.finditer(sentence, max(0, start - REACH), end + REACH)
    brackets = (match.span() for match in near if match.start() < start < match.end())
    return quotation_at(sentence, start, end) or next(brackets, None)


def _runs(sentence: str) -> Iterator[Span]:
    marks = "".join("x" if each in _standard_forms() else " " for each in sentence)
    return (run.span() for run in re.finditer("x+", marks))


def _in_sentence(sentence: str, offset: int, script: object) -> Iterator[Finding]:
    signs, others = _counts(sentence)
    is_plain = signs > others
    is_likely = others <= _MOST_STRAYS and (signs == others or script == SIMPLIFIED)
    if not others or not (is_plain or is_likely) or _OF_SCRIPTS.search(sentence):
        return
    is_sure = is_plain and not _only_simplified().isdisjoint(sentence)
    mended = "".join(_standard_forms().get(each, each) for each in sentence)
    for start, end in _runs(sentence):
        if stretch := _own_stretch(sentence, start, end):
            own_signs, own_others = _counts(sentence[slice(*stretch)])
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
            only_suspect=not (is_sure and (is_in_a_word or are_common_words(mended[start:end]))),
        )


def find(reading: Reading, script: object) -> Iterator[Finding]:
    """Each run of stray characters. ``script`` is the survey's note on the passage."""
    if script != TRADITIONAL and _has_other_forms(reading.written):
        for start, end in sentences(reading.written):
            yield from _in_sentence(reading.written[start:end], start, script)
