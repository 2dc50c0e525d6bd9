"""The guards: reasons to hold back a change, whichever check or rule proposed it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

from chinese_nlp_plugin.proofreading.selection.name_guard import Change, parts_of_names, renamings
from chinese_nlp_plugin.proofreading.selection.word_guard import cuts_a_word
from chinese_nlp_plugin.text import quotations, varieties
from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.splitting import sentence_around
from chinese_nlp_plugin.text.sums import changes_a_number, changes_part_of_a_number

if TYPE_CHECKING:
    from chinese_nlp_plugin.decoding.emissions import TaggingModel

_REACH = quotations.REACH
_CANTONESE_NEARBY = 2  # So many Cantonese words near a sentence make it Cantonese too.


class Outcome(IntEnum):
    """What may become of a change. Of several outcomes, the greatest holds."""

    EDIT = 0
    SUSPECT = 1
    DROPPED = 2


Test = Callable[[Sequence[Change], "TaggingModel | None"], Sequence[bool]]


@dataclass(frozen=True, eq=False)
class Guard:
    """``holds`` says for each of a batch of changes whether it gets the ``outcome``."""

    name: str
    outcome: Outcome
    holds: Test


def _each(test: Callable[[Change], bool]) -> Test:
    return lambda changes, _: [test(change) for change in changes]


def _of_text(test: Callable[[str, int, int, str], bool]) -> Test:
    return _each(lambda change: test(change.text, change.start, change.end, change.replacement))


def _with_tagger(test: Callable[[TaggingModel, Sequence[Change]], list[bool]]) -> Test:
    """Return a test that asks the tagger about changes to Han characters, if there is a tagger."""

    def holds(changes: Sequence[Change], tagger: TaggingModel | None) -> list[bool]:
        if tagger is None:
            return [False] * len(changes)
        verdicts = iter(test(tagger, [change for change in changes if _changes_han(change)]))
        return [_changes_han(change) and next(verdicts) for change in changes]

    return holds


def _changes_han(change: Change) -> bool:
    text, start, end, replacement, _ = change
    return HAN_RUN.findall(text[start:end]) != HAN_RUN.findall(replacement) or bool(
        HAN_RUN.fullmatch(replacement)  # Another form of the same characters.
    )


def _sentence_span(change: Change) -> tuple[int, int]:
    """Return the sentence around a change. A stop inside its quotation does not end it."""
    text, start, end = change[:3]
    start, end = quotations.quotation_at(text, start, end) or (start, end)
    return sentence_around(text, start, end, _REACH)


def _in_quoted_example(change: Change) -> bool:
    text, start, end, replacement, _ = change
    first, last = _sentence_span(change)
    return quotations.is_an_example(text[first:last], start - first, end - first, replacement)


def _in_a_pun(change: Change) -> bool:
    first, last = _sentence_span(change)
    return quotations.is_a_pun(change.text[first:last], change.start - first, change.end - first)


def _in_cantonese(change: Change) -> bool:
    text, start, end = change[:3]
    nearby = varieties.cantonese_words(text[max(0, start - _REACH) : end + _REACH])
    if nearby != 1:
        return nearby >= _CANTONESE_NEARBY
    return varieties.cantonese_words(text[slice(*_sentence_span(change))]) > 0


def _in_classical_chinese(change: Change) -> bool:
    text, start, end = change[:3]
    quotation = quotations.quotation_at(text, start, end)
    if quotation:
        before, quoted = text[max(0, quotation[0] - _REACH) : quotation[0]], text[slice(*quotation)]
        is_cited = varieties.is_cited_from_a_classic(before, quoted)
        if is_cited or varieties.is_classical(quoted, is_quoted=True):
            return True
    return varieties.is_classical(text[slice(*_sentence_span(change))])


def _in_japanese(change: Change) -> bool:
    return varieties.is_japanese_without_kana(change.written[slice(*_sentence_span(change))])


NAMES = Guard("names", Outcome.DROPPED, _with_tagger(renamings))
NUMBERS = Guard("numbers", Outcome.DROPPED, _of_text(changes_a_number))
EXAMPLES = Guard("quoted examples", Outcome.SUSPECT, _each(_in_quoted_example))
PUNS = Guard("puns", Outcome.DROPPED, _each(_in_a_pun))
CANTONESE = Guard("Cantonese", Outcome.DROPPED, _each(_in_cantonese))
CLASSICAL = Guard("classical Chinese", Outcome.SUSPECT, _each(_in_classical_chinese))
JAPANESE = Guard("Japanese", Outcome.DROPPED, _each(_in_japanese))
PART_OF_A_WORD = Guard("part of a word", Outcome.SUSPECT, _of_text(cuts_a_word))
PART_OF_A_NAME = Guard("part of a name", Outcome.SUSPECT, _with_tagger(parts_of_names))
PART_OF_A_NUMBER = Guard("part of a number", Outcome.SUSPECT, _of_text(changes_part_of_a_number))

# In each set the cheap guards come first, as a change that is dropped meets no more of them.
OF_WORDS = (NUMBERS, CANTONESE, JAPANESE, PUNS, EXAMPLES, CLASSICAL, NAMES)
OF_SUMS = (EXAMPLES, NAMES)  # A mended sum has the only value that it can have.
OF_MARKS = (NUMBERS, EXAMPLES, NAMES)  # Cantonese and the classics are punctuated like the rest.
# A user who lists a whole name or number means it. Only a match by accident is held back.
OF_USERS_RULES = (EXAMPLES, PART_OF_A_NUMBER, PART_OF_A_WORD, PART_OF_A_NAME)


def outcomes(
    guarded: Sequence[tuple[Change, Sequence[Guard]]], tagger: TaggingModel | None
) -> list[Outcome]:
    """Return the outcome of each change. Each guard is asked once, about all of its changes."""
    results = [Outcome.EDIT] * len(guarded)
    for guard in dict.fromkeys(guard for _, guards in guarded for guard in guards):
        asked = [
            index
            for index, (_, guards) in enumerate(guarded)
            if results[index] < guard.outcome and guard in guards
        ]
        verdicts = guard.holds([guarded[index][0] for index in asked], tagger)
        for index, is_held in zip(asked, verdicts, strict=True):
            if is_held:
                results[index] = guard.outcome
    return results
