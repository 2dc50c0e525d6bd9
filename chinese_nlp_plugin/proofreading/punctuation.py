"""The check ``punctuation``: half-width marks, doubled marks, unpaired brackets and quotes."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator

from chinese_nlp_plugin.proofreading.findings import Finding, Subject
from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.splitting import sentences

_LATIN_WORD = re.compile("[A-Za-z]+")


def _is_foreign(sentence: str) -> bool:
    """Whether a sentence is English or code, though it may quote some Chinese."""
    characters = sum(map(len, HAN_RUN.findall(sentence)))
    words = len(_LATIN_WORD.findall(sentence))
    if characters and any(mark in sentence for mark in "。，！？"):
        return False
    return characters < 4 * words


def check(subject: Subject) -> Iterator[Finding]:
    """The findings on the marks of the passage's Chinese sentences, in order."""
    # Their patterns are slow to compile, and most runs do not ask for this check.
    from chinese_nlp_plugin.proofreading.marks import prose_only
    from chinese_nlp_plugin.proofreading.pairs import check_pairs
    from chinese_nlp_plugin.proofreading.stops import check_stops

    reading = subject.reading
    if not HAN_RUN.search(reading.written):
        return
    text = prose_only(reading.written)
    findings = [*check_stops(text), *check_pairs(reading, text)]
    if not findings:
        return
    spans = list(sentences(text))
    starts = [start for start, _ in spans]
    foreign = [_is_foreign(text[start:end]) for start, end in spans]
    for finding in sorted(findings, key=lambda finding: (finding.start, finding.end)):
        at = finding.start if finding.word is None else finding.word  # A pair is judged once.
        if not foreign[bisect_right(starts, at) - 1]:
            yield finding
