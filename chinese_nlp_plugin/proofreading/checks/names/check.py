"""The check ``names``: near misses of well-known names, listed words and the document's names."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from chinese_nlp_plugin.proofreading.checks.names.document_names import Respellings, survey_names
from chinese_nlp_plugin.proofreading.contract import Check, Finding, Kind, Rule, Subject
from chinese_nlp_plugin.text.characters import FOLDING
from chinese_nlp_plugin.text.data_files import read_table
from chinese_nlp_plugin.text.lexicon import WORDS_COUNTED
from chinese_nlp_plugin.text.name_odds import as_words, looks_foreign, may_transcribe
from chinese_nlp_plugin.text.near_misses import (
    NearMiss,
    NearMissIndex,
    chance_of_typo,
)
from chinese_nlp_plugin.text.reading import Reading, Span
from chinese_nlp_plugin.wording import Wording

NEAR_MISS = Rule(
    "names/near-miss",
    Kind("name", Wording("名称", "Near miss of a name")),
    Wording(
        "这与一个已知的或文中别处的名称只差一个音近或形近的字。",
        "This is one like character away from a name that is known, or that stands elsewhere here.",
    ),
    edits=False,
    guards=(),
)

_AROUND = 4  # The characters on each side that may claim a part of a near miss for their word.
_LEAST_ODDS = 2.0
_MOST_CONFIDENCE = 0.9
_FAMOUS = 100  # A name with this count has one settled spelling.

# The share of a text's words that one name is expected to have.
_SHARE_OF_A_DOCUMENTS_NAME, _SHARE_OF_A_LISTED_WORD, _SHARE_OF_A_WHOLE_LIST = 3e-3, 1e-3, 0.02

Account = tuple[NearMiss, float]  # With that share.


@cache
def _counts() -> dict[str, int]:
    """The count of each well-known name. Lesser names that are near one of them have 0."""
    counts = {}
    for count, *names in read_table(__package__, "well_known.txt"):
        counts.update(dict.fromkeys(names, int(count)))
    return counts


@cache
def _well_known_index() -> NearMissIndex:
    return NearMissIndex((name for name, count in _counts().items() if count), chance_of_typo)


@lru_cache(maxsize=4)
def _index_of(listed: frozenset[str]) -> NearMissIndex:
    return NearMissIndex((word.translate(FOLDING) for word in listed), chance_of_typo)


def _is_another_transcription(reading: Reading, miss: NearMiss) -> bool:
    """Lesser foreign names have no one spelling, and Taiwan and Hong Kong have their own of all."""
    may_vary = reading.is_traditional(miss.start) or _counts()[miss.word] < _FAMOUS
    return may_vary and looks_foreign(miss.word) and may_transcribe(reading.text[miss.wrong])


def _near_well_known(reading: Reading) -> Iterator[Account]:
    for miss in _well_known_index().near_misses(reading.text):
        is_someone_else = reading.text[miss.start : miss.end] in _counts()
        if not is_someone_else and not _is_another_transcription(reading, miss):
            yield miss, _counts()[miss.word] / WORDS_COUNTED


def _near_listed(subject: Subject) -> Iterator[Account]:
    folded = subject.reading.written.translate(FOLDING) if subject.protected else ""
    for miss in _index_of(subject.protected).near_misses(folded):
        yield miss, min(_SHARE_OF_A_LISTED_WORD, _SHARE_OF_A_WHOLE_LIST / len(subject.protected))


def _near_the_documents(subject: Subject) -> Iterator[Account]:
    if subject.note is None:
        return
    folded = subject.reading.written.translate(FOLDING)
    for start, rare, usual in Respellings(subject.note).find(folded):
        if _counts().get(rare, 0) < _FAMOUS:
            wrong = start + next(index for index in range(len(rare)) if rare[index] != usual[index])
            yield NearMiss(start, wrong, usual), _SHARE_OF_A_DOCUMENTS_NAME


def _odds(text: str, miss: NearMiss, share: float) -> float:
    """How much likelier the place is as the name with a slip in it than as anything else."""
    before = text[max(0, miss.start - _AROUND) : miss.start]
    after = text[miss.end : miss.end + _AROUND]
    slip = chance_of_typo(miss.meant, text[miss.wrong])
    as_slip = as_words(before) * share * slip * as_words(after)
    return as_slip / as_words(before + text[miss.start : miss.end] + after)


def _respelt(reading: Reading, miss: NearMiss) -> str:
    """What is written, with the one character mended in the script of its sentence."""
    meant = reading.in_script(miss.start, miss.end, miss.word)[miss.wrong - miss.start]
    written = reading.written
    return written[miss.start : miss.wrong] + meant + written[miss.wrong + 1 : miss.end]


def find(subject: Subject) -> Iterator[Finding]:
    """A suspect on each near miss, which spans the whole name."""
    reading = subject.reading
    candidates = [*_near_listed(subject), *_near_the_documents(subject), *_near_well_known(reading)]
    found: dict[Span, list[tuple[float, str]]] = defaultdict(list)
    for miss, share in candidates:
        odds = _odds(reading.text, miss, share)
        if odds < _LEAST_ODDS:
            continue
        name = _respelt(reading, miss)
        if name != reading.written[miss.start : miss.end]:  # They may differ only in script.
            found[miss.start, miss.end].append((odds, name))
    done = 0
    for start, end in sorted(found, key=lambda span: (span[0], -span[1])):
        if end <= done:  # A part of the name before, such as its last three characters.
            continue
        done, accounts = end, sorted(found[start, end], reverse=True)
        odds = accounts[0][0]
        confidence = min(odds / (odds + _LEAST_ODDS), _MOST_CONFIDENCE)
        names = tuple(dict.fromkeys(name for _, name in accounts))
        yield Finding(NEAR_MISS, start, end, names, confidence)


NAMES = Check(
    "names",
    Wording("写错的人名、地名和专名", "misspelt names"),
    (NEAR_MISS,),
    find,
    survey=survey_names,
)
