"""The check ``names``: near misses of well-known names, listed words and the document's names."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache

from chinese_nlp_plugin.proofreading.findings import Finding, Subject
from chinese_nlp_plugin.proofreading.name_odds import WORDS_COUNTED, as_words
from chinese_nlp_plugin.proofreading.near_misses import NameIndex, NearMiss, table
from chinese_nlp_plugin.text.characters import fold

_AROUND = 4
_LEAST_ODDS = 1.0
_LISTED, _OF_THE_DOCUMENT = 1e-3, 3e-3


@cache
def _well_known_counts() -> dict[str, int]:
    counts = {}
    for count, *names in table("well_known.txt"):
        counts.update(dict.fromkeys(names, int(count)))
    return counts


@cache
def _well_known() -> NameIndex:
    return NameIndex(name for name, count in _well_known_counts().items() if count)


@lru_cache(maxsize=4)
def _listed(words: frozenset[str]) -> NameIndex:
    return NameIndex("".join(map(fold, word)) for word in words)


def _odds(text: str, miss: NearMiss, share: float) -> float:
    before = text[max(0, miss.start - _AROUND) : miss.start]
    after = text[miss.end : miss.end + _AROUND]
    as_slip = as_words(before) * share * miss.chance * as_words(after)
    return as_slip / as_words(before + text[miss.start : miss.end] + after)


def _candidates(subject: Subject) -> Iterator[tuple[NearMiss, float]]:
    text = subject.reading.text
    for miss in _listed(subject.listed).near_misses(text):
        yield miss, _LISTED
    respellings = set(subject.context.about(text).respellings)
    for miss in NameIndex(usual for _, usual in respellings).near_misses(text):
        if (text[miss.start : miss.end], miss.name) in respellings:
            yield miss, _OF_THE_DOCUMENT
    for miss in _well_known().near_misses(text):
        if text[miss.start : miss.end] not in _well_known_counts():
            yield miss, _well_known_counts()[miss.name] / WORDS_COUNTED


def check(subject: Subject) -> Iterator[Finding]:
    """Suspects."""
    reading = subject.reading
    for miss, share in _candidates(subject):
        if _odds(reading.text, miss, share) >= _LEAST_ODDS:
            name = reading.in_script(miss.start, miss.end, miss.name)
            yield Finding(miss.start, miss.end, (name,), 0.5, "name", only_suspect=True)
