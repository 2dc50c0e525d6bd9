"""Four characters that would be a common idiom but for one homophone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache

from chinese_nlp_plugin.proofreading.checks.usage.entries import right_phrases
from chinese_nlp_plugin.proofreading.checks.usage.rules import NEAR_IDIOM
from chinese_nlp_plugin.proofreading.checks.usage.surroundings import words_over
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.data_files import read_table
from chinese_nlp_plugin.text.quotations import quotation_at
from chinese_nlp_plugin.text.reading import Reading
from chinese_nlp_plugin.text.sounds import ranked_syllables

_LONGEST_SLOGAN = 12  # In a quotation up to this length, a near miss is taken for a pun.


class Idioms:
    """Idioms of four characters, by each of their halves: one wrong character spares a half."""

    def __init__(self, idioms: Iterable[str]) -> None:
        self._by_half: dict[str, list[tuple[int, str]]] = {}
        for idiom in idioms:
            for offset in (0, 2):
                self._by_half.setdefault(idiom[offset : offset + 2], []).append((offset, idiom))

    def near_misses(self, text: str) -> Iterator[tuple[int, str]]:
        """Where each near miss starts, and its idiom."""
        for at in range(len(text) - 1):
            for offset, idiom in self._by_half.get(text[at : at + 2], ()):
                start, other = at - offset, 2 - offset
                if not 0 <= start <= len(text) - 4:
                    continue
                first, second = text[start + other], text[start + other + 1]
                if first == idiom[other]:
                    if _are_homophones(second, idiom[other + 1]):
                        yield start, idiom
                elif second == idiom[other + 1] and _are_homophones(first, idiom[other]):
                    yield start, idiom


def _are_homophones(a: str, b: str) -> bool:
    syllables = ranked_syllables()
    return a != b and not syllables.get(a, {}).keys().isdisjoint(syllables.get(b, ()))


@cache
def _tables() -> tuple[Idioms, frozenset[str]]:
    """The common idioms, and all the phrases that are right as they stand."""
    rows = read_table(__package__, "common_idioms.txt")
    return Idioms(row[0] for row in rows), right_phrases().union(*rows)


def _reads_as_other_words(text: str, start: int, idiom: str) -> bool:
    """Whether a word runs over an end of the four characters, or takes in the odd one."""
    words = words_over(text, start, start + 4)
    odd = next(at for at in range(start, start + 4) if text[at] != idiom[at - start])
    return (words[0][0], words[-1][1]) != (start, start + 4) or (odd, odd + 1) not in words


def find(reading: Reading) -> Iterator[Finding]:
    """The near misses in Simplified sentences. Taiwan spells many idioms in its own way."""
    text, (idioms, accepted) = reading.text, _tables()
    for start, idiom in idioms.near_misses(text):
        end = start + 4
        if text[start:end] in accepted or reading.is_traditional(start):
            continue
        quotation = quotation_at(text, start, end)
        is_a_pun = quotation is not None and quotation[1] - quotation[0] <= _LONGEST_SLOGAN
        if not is_a_pun and not _reads_as_other_words(text, start, idiom):
            yield Finding(NEAR_IDIOM, start, end, (idiom,))
