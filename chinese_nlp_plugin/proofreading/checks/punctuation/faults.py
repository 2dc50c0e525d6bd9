"""Finding the faults of one passage's marks, whatever the rest of its document does."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from chinese_nlp_plugin.proofreading.checks.punctuation.conventions import check_conventions
from chinese_nlp_plugin.proofreading.checks.punctuation.marks import (
    DOUBTFUL,
    prose_only,
)
from chinese_nlp_plugin.proofreading.checks.punctuation.pairs import check_pairs
from chinese_nlp_plugin.proofreading.checks.punctuation.sentence_evidence import (
    Verdict,
    end_of_key,
    is_table,
    weigh,
)
from chinese_nlp_plugin.proofreading.checks.punctuation.stops import check_stops
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.reading import PLACEHOLDER, Reading, Span
from chinese_nlp_plugin.text.splitting import sentences

_LATIN_WORD = re.compile("[A-Za-z]+")
_ASCII = re.compile("[!-~]")
_LINE = re.compile(r"[^\r\n]+")
_SHORTEST_WRAPPED_LINE = 16


def _is_foreign(sentence: str) -> bool:
    """Whether a sentence is English or code, though it may quote some Chinese."""
    characters = sum(map(len, HAN_RUN.findall(sentence)))
    words = len(_LATIN_WORD.findall(sentence))
    if characters and any(mark in sentence for mark in "。，！？"):
        return False
    return characters < 4 * words


def anchor(finding: Finding) -> int:
    """Return the offset at which a finding is judged: for a pair, that of its first end."""
    return finding.start if finding.group is None else finding.group


def _lines(reading: Reading, text: str) -> list[Span]:
    """Return the span of each line. Only a long line is taken to be wrapped into the next."""
    spans: list[Span] = []
    may_go_on = False
    for line in _LINE.finditer(reading.passage):
        start, end = (bisect_left(reading.offsets, at) for at in line.span())
        if may_go_on and spans[-1][1] == start and not end_of_key(text[start:end]):
            spans[-1] = spans[-1][0], end
        else:
            spans.append((start, end))
        may_go_on = end - start >= _SHORTEST_WRAPPED_LINE
    return spans


def _on_evidence(reading: Reading, prose: str, findings: Sequence[Finding]) -> Iterator[Finding]:
    """Yield the findings. Those on ASCII marks stay edits only in Chinese sentences."""
    on_ascii = {anchor(f) for f in findings if _ASCII.search(prose, f.start, f.end)}
    if not on_ascii:
        yield from findings
        return
    in_table = is_table(reading.passage)
    pairs = zip(prose, reading.text, strict=True)
    simplified = "".join(old if old == PLACEHOLDER else new for old, new in pairs)
    lines = _lines(reading, simplified)
    weighed = {}
    for finding in findings:
        at = anchor(finding)
        if at not in on_ascii:
            yield finding
        elif not in_table:
            start, end = lines[bisect_right(lines, at, key=lambda span: span[0]) - 1]
            if start not in weighed:
                weighed[start] = weigh(simplified[start:end])
            verdict, key_end = weighed[start]
            if verdict is Verdict.SENTENCE and at - start >= key_end:
                yield finding
            elif verdict is not Verdict.SYNTAX:
                yield replace(finding, confidence=DOUBTFUL, only_suspect=True, safe=False)


def faults_in(reading: Reading, paired: str = "") -> list[Finding]:
    """Return the findings on the marks of a passage's Chinese sentences, in order."""
    if not HAN_RUN.search(reading.written):
        return []
    text = prose_only(reading.written)
    findings = [*check_stops(text), *check_pairs(reading, text, paired)]
    findings += list(check_conventions(reading, text, findings))
    if not findings:
        return []
    spans = list(sentences(text))
    starts = [start for start, _ in spans]
    foreign = [_is_foreign(text[start:end]) for start, end in spans]
    findings = [each for each in findings if not foreign[bisect_right(starts, anchor(each)) - 1]]
    findings.sort(key=lambda finding: (finding.start, finding.end))
    return list(_on_evidence(reading, text, findings))
