"""Four characters that would be a common idiom but for one homophone."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from chinese_nlp_plugin.proofreading.checks.usage.entries import right_phrases
from chinese_nlp_plugin.proofreading.checks.usage.rules import NEAR_IDIOM
from chinese_nlp_plugin.proofreading.checks.usage.surroundings import words_over
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.data_files import read_table
from chinese_nlp_plugin.text.near_misses import NearMissIndex
from chinese_nlp_plugin.text.quotations import quotation_at
from chinese_nlp_plugin.text.reading import Reading
from chinese_nlp_plugin.text.sounds import ranked_syllables

_LONGEST_SLOGAN = 12  # In a quotation up to this length, a near miss is taken for a pun.


def are_homophones(a: str, b: str) -> bool:
    syllables = ranked_syllables()
    return not syllables.get(a, {}).keys().isdisjoint(syllables.get(b, ()))


@cache
def _tables() -> tuple[NearMissIndex, frozenset[str]]:
    """Return the common idioms, and all the phrases that are right as they stand."""
    rows = read_table(__package__, "common_idioms.txt")
    return NearMissIndex((row[0] for row in rows), are_homophones), right_phrases().union(*rows)


def _reads_as_other_words(text: str, start: int, odd: int) -> bool:
    """Whether a word runs over an end of the four characters, or takes in the odd one."""
    words = words_over(text, start, start + 4)
    return (words[0][0], words[-1][1]) != (start, start + 4) or (odd, odd + 1) not in words


def find(reading: Reading) -> Iterator[Finding]:
    """Find near misses in Simplified sentences. Taiwan spells many idioms in its own way."""
    text, (idioms, accepted) = reading.text, _tables()
    for start, odd, idiom in idioms.near_misses(text):
        end = start + 4
        if text[start:end] in accepted or reading.is_traditional(start):
            continue
        quotation = quotation_at(text, start, end)
        is_a_pun = quotation is not None and quotation[1] - quotation[0] <= _LONGEST_SLOGAN
        if not is_a_pun and not _reads_as_other_words(text, start, odd):
            yield Finding(NEAR_IDIOM, start, end, (idiom,))
