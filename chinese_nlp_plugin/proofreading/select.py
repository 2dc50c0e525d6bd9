"""From findings to a correction.

This is the only place that applies protected words, rules, names, overlaps and the threshold.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from chinese_nlp_plugin.decoding.entities import TaggingModel
from chinese_nlp_plugin.proofreading.findings import Finding
from chinese_nlp_plugin.proofreading.lists import ProtectedWords, RuleBook
from chinese_nlp_plugin.proofreading.name_guard import Change, renamings
from chinese_nlp_plugin.proofreading.placing import Occupancy, edits_of
from chinese_nlp_plugin.text.annotations import Correction, Edit, apply_edits
from chinese_nlp_plugin.text.characters import fold
from chinese_nlp_plugin.text.reading import Reading, Span
from chinese_nlp_plugin.text.sums import changes_a_number
from chinese_nlp_plugin.text.untouchable import untouchable

SUSPECT_CONFIDENCE = 0.4  # A finding from here up to the threshold is a suspect.


@dataclass(frozen=True)
class _Proposal:
    """The findings of one word, or of a pair of brackets, which stand or fall together."""

    change: Change  # In the reading.
    edits: list[Edit]
    confidence: float
    guessed: bool
    only_suspect: bool

    @property
    def spans(self) -> list[Span]:
        """Where its edits stand in the passage."""
        return [(edit.start, edit.end) for edit in self.edits]

    @property
    def explained_spans(self) -> list[Span]:
        """Where another guess would be a second account of the same error: also beside a slip."""
        if not self.guessed:
            return []
        reach = 0 if self.edits[0].kind == "spelling" else 1
        return [(start - reach, end + reach) for start, end in self.spans]


def _proposal(reading: Reading, word: Sequence[Finding]) -> _Proposal:
    start, end = word[0].start, word[-1].end
    replacement = reading.text[start:end]
    for finding in reversed(word):
        before, after = replacement[: finding.start - start], replacement[finding.end - start :]
        replacement = before + finding.replacements[0] + after
    return _Proposal(
        Change(reading.text, start, end, "".join(map(fold, replacement))),
        [edit for finding in word for edit in edits_of(reading, finding)],
        round(min(finding.confidence for finding in word), 4),
        word[0].guessed,
        word[0].only_suspect,
    )


def _words(findings: Iterable[Finding]) -> Iterable[list[Finding]]:
    words: dict[object, list[Finding]] = defaultdict(list)
    for finding in sorted(findings, key=lambda finding: finding.start):
        words[finding if finding.word is None else (finding.kind, finding.word)].append(finding)
    return words.values()


@dataclass(frozen=True)
class Selector:
    """Protected words come first, then rules, and then findings, the surest first."""

    min_confidence: float
    protected: ProtectedWords = field(default_factory=ProtectedWords)
    rule_book: RuleBook = field(default_factory=lambda: RuleBook({}))
    name_tagger: TaggingModel | None = None

    def select(
        self, readings: Sequence[Reading], findings: Sequence[Iterable[Finding]]
    ) -> list[Correction]:
        """For each reading, the correction of its passage."""
        by_rule: list[list[Edit]] = []
        allowed: list[list[_Proposal]] = []
        for reading, found in zip(readings, findings, strict=True):
            locked = Occupancy([*self.protected.spans(reading), *untouchable(reading.passage)])
            by_rule.append(self._apply_rules(reading, locked))
            proposals = [_proposal(reading, word) for word in _words(found)]
            allowed.append([each for each in proposals if self._is_allowed(each, locked)])
        outside_names = self._outside_names(allowed)
        return [
            self._settle(reading.passage, ruled, proposals)
            for reading, ruled, proposals in zip(readings, by_rule, outside_names, strict=True)
        ]

    def _rule_matches(self, reading: Reading) -> Iterator[tuple[Span, list[Edit]]]:
        """Matches in the passage as it stands, and those that only its reading shows."""
        for start, end, right in self.rule_book.matches(reading.passage):
            wrong = reading.passage[start:end]
            yield (start, end), [Edit(start, end, wrong, right, 1.0, "rule")] * (wrong != right)
        if reading.written != reading.passage:
            for start, end, right in self.rule_book.matches(reading.written):
                finding = Finding(start, end, (right,), 1.0, "rule")
                yield reading.span_in_passage(start, end), edits_of(reading, finding)

    def _apply_rules(self, reading: Reading, locked: Occupancy) -> list[Edit]:
        """The edits of the rules, the longest match first. What a rule matches is then locked."""

        def longest_first(match: tuple[Span, list[Edit]]) -> tuple[int, int]:
            (start, end), _ = match
            return start - end, start

        made: list[Edit] = []
        for span, edits in sorted(self._rule_matches(reading), key=longest_first):
            if locked.is_free(span):
                locked.take(span)
                made += edits
        return made

    def _is_allowed(self, proposal: _Proposal, locked: Occupancy) -> bool:
        if not proposal.edits or proposal.confidence < min(self.min_confidence, SUSPECT_CONFIDENCE):
            return False
        if proposal.guessed and changes_a_number(*proposal.change):
            return False
        return locked.is_free(*proposal.spans)

    def _outside_names(self, allowed: list[list[_Proposal]]) -> list[list[_Proposal]]:
        if self.name_tagger is None:
            return allowed
        guesses = [each.change for proposals in allowed for each in proposals if each.guessed]
        verdicts = iter(renamings(self.name_tagger, guesses))
        return [
            [each for each in proposals if not (each.guessed and next(verdicts))]
            for proposals in allowed
        ]

    def _settle(self, passage: str, by_rule: list[Edit], proposals: list[_Proposal]) -> Correction:
        """Of proposals that overlap, the surest stays: as edits, or else as suspects."""

        def is_applied(proposal: _Proposal) -> bool:
            return not proposal.only_suspect and proposal.confidence >= self.min_confidence

        edits, suspects = list(by_rule), list[Edit]()
        taken, explained = Occupancy(), Occupancy()
        for proposal in sorted(proposals, key=lambda p: (not is_applied(p), -p.confidence)):
            if taken.is_free(*proposal.spans) and explained.is_free(*proposal.explained_spans):
                taken.take(*proposal.spans)
                explained.take(*proposal.explained_spans)
                (edits if is_applied(proposal) else suspects).extend(proposal.edits)
        suspects.sort(key=lambda edit: (edit.start, edit.end))
        return replace(apply_edits(passage, edits), suspects=tuple(suspects))
