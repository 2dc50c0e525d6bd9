"""The check ``spelling``: wrong Han characters."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from chinese_nlp_plugin.proofreading.checks.spelling.conversion import wrong_forms
from chinese_nlp_plugin.proofreading.checks.spelling.twins import mistaken_twins
from chinese_nlp_plugin.proofreading.contract import Check, Finding, Kind, Need, Rule, Subject
from chinese_nlp_plugin.proofreading.selection.guards import OF_SUMS
from chinese_nlp_plugin.text.characters import fold
from chinese_nlp_plugin.text.spellings import is_a_matter_of_style
from chinese_nlp_plugin.text.sums import miswritten_numerals
from chinese_nlp_plugin.wording import Wording

KIND = Kind("spelling", Wording("错别字", "Wrong character"))
WRONG_CHARACTER = Rule(
    "spelling/character",
    KIND,
    Wording(
        "这个字与上下文不合，像是音近或形近的别字。",
        "This character does not fit here, and seems to stand for one of a like sound or shape.",
    ),
    safe=True,
)
CAPITAL_NUMERAL = Rule(
    "spelling/capital-numeral",
    KIND,
    Wording("大写金额要用规定的数字。", "A sum in words takes the prescribed capital numerals."),
    guards=OF_SUMS,
)
CONVERSION = Rule(
    "spelling/conversion",
    KIND,
    Wording(
        "这个词的繁体用另一个字，像是简繁转换留下的错误。",
        "This word takes another Traditional form; a conversion may have chosen the wrong one.",
    ),
    source="OpenCC",
)
LOOK_ALIKE = Rule(
    "spelling/look-alike",
    KIND,
    Wording(
        "这是一个形似常用字的生僻字或异体字。",
        "This is a rare or variant character that looks like the common one.",
    ),
)

_SUM_CONFIDENCE, _FORM_CONFIDENCE, _TWIN_CONFIDENCE = 0.99, 0.9, 0.95
# The window seldom tells which of these is meant. Taiwan writes 滿 for 蠻.
_OPEN_CHOICES = ({"他", "她", "它"}, {"权力", "权利"}, {"满", "蛮"})


def _is_an_open_choice(text: str, at: int, new: str) -> bool:
    """Return whether the change of one character turns a word of such a set into another."""
    stems = "", text[max(0, at - 1) : at]
    changes = [{stem + fold(text[at]), stem + fold(new)} for stem in stems]
    return any(change <= words for change in changes for words in _OPEN_CHOICES)


def find(subject: Subject) -> Iterator[Finding]:
    """Yield the model's wrong characters, and those that it cannot see: sums, forms and twins."""
    reading = subject.reading
    for finding in subject.ask(WRONG_CHARACTER):
        at, new = finding.start, finding.replacements[0]
        if _is_an_open_choice(reading.text, at, new):
            finding = replace(finding, only_suspect=True)
        if not is_a_matter_of_style(reading, at, new):
            yield finding
    for at, numeral in miswritten_numerals(reading.text, reading.written):
        replacement = reading.in_script(at, at + 1, numeral)
        yield Finding(CAPITAL_NUMERAL, at, at + 1, (replacement,), _SUM_CONFIDENCE)
    if subject.counts is not None:
        for at, form in wrong_forms(reading, subject.counts):
            yield Finding(CONVERSION, at, at + 1, (form,), _FORM_CONFIDENCE)
        for at, twin in mistaken_twins(reading, subject.counts):
            is_variant = fold(reading.text[at]) == twin  # A guess may not change only the form.
            yield Finding(LOOK_ALIKE, at, at + 1, (twin,), _TWIN_CONFIDENCE, guessed=not is_variant)


SPELLING = Check(
    "spelling",
    Wording("错别字", "wrong characters"),
    (WRONG_CHARACTER, CAPITAL_NUMERAL, CONVERSION, LOOK_ALIKE),
    find,
    needs=Need.DECODER | Need.WORD_COUNTS,
)
