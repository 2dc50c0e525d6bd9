"""Finding the listed words, where they are whole and their context makes them wrong."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cache

from chinese_nlp_plugin.proofreading.checks.usage.entries import (
    Certainty,
    Entry,
    entries,
    right_phrases,
)
from chinese_nlp_plugin.proofreading.checks.usage.surroundings import (
    are_common_words,
    is_in_another_word,
    straddles_words,
)
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.proofreading.selection.word_guard import cuts_a_word
from chinese_nlp_plugin.text.matching import Matcher
from chinese_nlp_plugin.text.name_odds import shares
from chinese_nlp_plugin.text.reading import Reading

_IDIOM_LENGTH = 4


@cache
def _matcher() -> Matcher:
    return Matcher([*entries(), *right_phrases()])


@cache
def _matcher_of_doubtful() -> Matcher:
    return Matcher(
        word
        for word, (first, *_) in entries().items()
        if first.certainty is Certainty.SUSPECT and not first.contexts
    )


def count_doubtful(text: str) -> Counter[str]:
    """Count the listed words that are suspected wherever they stand, such as 图象."""
    return Counter(text[start:end] for start, end in _matcher_of_doubtful().find(text))


def _is_an_accident(text: str, start: int, end: int, entry: Entry) -> bool:
    """Whether the match is made of parts of other words."""
    if entry.contexts or entry.right is None:
        return straddles_words(text, start, end)
    if end - start >= _IDIOM_LENGTH:  # A misspelt idiom throws out the words beside it too.
        return cuts_a_word(text, start, end, entry.right)
    return straddles_words(text, start, end) or is_in_another_word(text, start, end, entry.right)


def _finding(reading: Reading, start: int, end: int, entry: Entry) -> Finding | None:
    text, is_traditional = reading.text, reading.is_traditional(start)
    if is_traditional and entry.certainty is not Certainty.EDIT:
        return None
    if not entry.holds_at(text, start, end) or _is_an_accident(text, start, end, entry):
        return None
    is_short = not entry.contexts and end - start == 2
    may_be_chance = is_short and are_common_words(entry.wrong)
    may_be_a_name = is_short and all(each in shares()["given"] for each in entry.wrong)
    return Finding(
        entry.rule,
        start,
        end,
        () if entry.right is None else (reading.in_script(start, end, entry.right),),
        only_suspect=may_be_chance or is_traditional or entry.certainty is Certainty.SUSPECT,
        detail=entry.detail,
        safe=entry.rule.safe and not may_be_a_name,
    )


def find(reading: Reading) -> Iterator[Finding]:
    """Yield the findings of all the tables, the longest first."""
    text = reading.text
    spans = sorted(_matcher().find(text), key=lambda span: span[0] - span[1])
    right = {at for span in spans if text[slice(*span)] in right_phrases() for at in range(*span)}
    for start, end in spans:
        for entry in entries()[text[start:end]] if start not in right else ():
            if finding := _finding(reading, start, end, entry):
                yield finding
                break
