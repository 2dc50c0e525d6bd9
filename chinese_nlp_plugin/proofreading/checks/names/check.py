"""The check ``names``: near misses of well-known names, listed words and the document's names."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from chinese_nlp_plugin.proofreading.checks.names.survey import FAMOUS, survey, well_known
from chinese_nlp_plugin.proofreading.contract import Check, Finding, Kind, Rule, Subject
from chinese_nlp_plugin.text.characters import FOLDING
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
_LEAST_ODDS = 10.0
_MOST_CONFIDENCE = 0.9


# The share of a text's words that one name is expected to have.
_SHARE_OF_A_DOCUMENTS_NAME, _SHARE_OF_A_LISTED_WORD, _SHARE_OF_A_WHOLE_LIST = 3e-3, 1e-3, 0.02

Candidate = tuple[NearMiss, float]  # With that share.


@lru_cache(maxsize=4)
def _index_of(listed: frozenset[str]) -> NearMissIndex:
    return NearMissIndex((word.translate(FOLDING) for word in listed), chance_of_typo)


def _is_another_transcription(reading: Reading, miss: NearMiss) -> bool:
    """Whether a foreign name may be spelt so too: a lesser one, or in Traditional text."""
    may_vary = reading.is_traditional(miss.start) or well_known()[miss.word] < FAMOUS
    return may_vary and looks_foreign(miss.word) and may_transcribe(reading.text[miss.wrong])


def _candidates(subject: Subject) -> Iterator[Candidate]:
    """Yield the near misses of protected words, and those that the survey noted."""
    reading, listed = subject.reading, subject.protected
    folded = reading.written.translate(FOLDING)
    for miss in _index_of(listed).near_misses(folded):
        yield miss, min(_SHARE_OF_A_LISTED_WORD, _SHARE_OF_A_WHOLE_LIST / len(listed))
    for written, name, wrong, is_well_known in subject.note or ():
        if (start := folded.find(written)) < 0:
            continue
        miss = NearMiss(start, start + wrong, name)
        if not is_well_known:
            yield miss, _SHARE_OF_A_DOCUMENTS_NAME
        elif not _is_another_transcription(reading, miss):
            yield miss, well_known()[name] / WORDS_COUNTED


def _odds(text: str, miss: NearMiss, share: float) -> float:
    """Return how much likelier the place is as the name with a typo than as anything else."""
    before = text[max(0, miss.start - _AROUND) : miss.start]
    after = text[miss.end : miss.end + _AROUND]
    slip = chance_of_typo(miss.meant, text[miss.wrong])
    as_slip = as_words(before) * share * slip * as_words(after)
    return as_slip / as_words(before + text[miss.start : miss.end] + after)


def _respelt(reading: Reading, miss: NearMiss) -> str:
    """Return the name as written, with its wrong character mended in the sentence's script."""
    meant = reading.in_script(miss.start, miss.end, miss.word)[miss.wrong - miss.start]
    written = reading.written
    return written[miss.start : miss.wrong] + meant + written[miss.wrong + 1 : miss.end]


def find(subject: Subject) -> Iterator[Finding]:
    """Yield a suspect on each near miss, which spans the whole name."""
    if not (subject.note or subject.protected):
        return
    reading = subject.reading
    found: dict[Span, list[tuple[float, str]]] = defaultdict(list)
    for miss, share in _candidates(subject):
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
        done, ranked = end, sorted(found[start, end], reverse=True)
        odds = ranked[0][0]
        confidence = min(odds / (odds + _LEAST_ODDS), _MOST_CONFIDENCE)
        names = tuple(dict.fromkeys(name for _, name in ranked))
        yield Finding(NEAR_MISS, start, end, names, confidence)


NAMES = Check(
    "names",
    Wording("写错的人名、地名和专名", "misspelt names"),
    (NEAR_MISS,),
    find,
    survey=survey,
)
