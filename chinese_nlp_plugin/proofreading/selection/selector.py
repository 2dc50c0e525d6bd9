"""From findings to a correction.

This is the only place that applies protected words, rules, guards, overlaps and the threshold.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.proofreading.selection.guards import Guard, Outcome, outcomes
from chinese_nlp_plugin.proofreading.selection.lists import (
    USERS_RULE,
    ProtectedWords,
    RuleBook,
    is_in_its_replacement,
)
from chinese_nlp_plugin.proofreading.selection.name_guard import Change
from chinese_nlp_plugin.proofreading.selection.placing import Occupancy, edit_at, edits_of
from chinese_nlp_plugin.proofreading.selection.untouchable import untouchable
from chinese_nlp_plugin.results import Correction, Edit
from chinese_nlp_plugin.text.characters import FOLDING
from chinese_nlp_plugin.text.editing import apply_edits
from chinese_nlp_plugin.text.reading import Reading, Span
from chinese_nlp_plugin.wording import DEFAULT_LANGUAGE

_LEAST_OF_A_RULE = 0.4  # A less confident finding of a rule is no suspect, and is dropped.


@dataclass(frozen=True)
class _Proposal:
    """The findings of one word, or of a pair of brackets, which stand or fall together."""

    change: Change  # In the reading.
    edits: list[Edit]
    confidence: float
    guessed: bool
    only_suspect: bool
    guards: tuple[Guard, ...]

    @property
    def spans(self) -> list[Span]:
        """Return where its edits stand in the passage."""
        return [(edit.start, edit.end) for edit in self.edits]

    @property
    def explained_spans(self) -> list[Span]:
        """Return where another guess would mend the same error: for a slip, also beside it."""
        if not self.guessed:
            return []
        reach = 0 if self.edits[0].kind == "spelling" else 1
        return [(start - reach, end + reach) for start, end in self.spans]


@dataclass(frozen=True)
class _Match(_Proposal):
    """A match of a user's rule. It has no edits if the rule keeps its string as it is."""

    span: Span  # In the passage.
    is_query: bool  # The rule itself only suspects, whatever the guards say.


_P = TypeVar("_P", bound=_Proposal)


def _change(reading: Reading, start: int, end: int, replacement: str) -> Change:
    return Change(reading.text, start, end, replacement.translate(FOLDING), reading.written)


def _unsafe(edits: Iterable[Edit]) -> list[Edit]:
    return [replace(edit, safe=False) for edit in edits]


def _confidence(group: Sequence[Finding]) -> float:
    return round(min(finding.confidence for finding in group), 4)


def _proposal(reading: Reading, group: Sequence[Finding], language: str) -> _Proposal:
    start, end = group[0].start, group[-1].end
    replacement = reading.text[start:end]
    mendable = [finding for finding in group if finding.replacements]
    for finding in reversed(mendable):
        before, after = replacement[: finding.start - start], replacement[finding.end - start :]
        replacement = before + finding.replacements[0] + after
    edits = [edit for finding in group for edit in edits_of(reading, finding, language)]
    return _Proposal(
        _change(reading, start, end, replacement),
        edits if all(edit.safe for edit in edits) else _unsafe(edits),
        _confidence(group),
        group[0].guessed,
        any(each.only_suspect or not (each.rule.edits and each.replacements) for each in group),
        group[0].rule.guards,
    )


def _matches(reading: Reading, span: Span, finding: Finding, edits: list[Edit]) -> list[_Match]:
    """Return the match at a span of the passage, or none if the text there is right already."""
    start, end = (bisect_left(reading.offsets, at) for at in span)
    right = finding.replacements[0] if finding.replacements else reading.text[start:end]
    places = (reading.passage, *span), (reading.written, start, end)
    if any(is_in_its_replacement(*place, right) for place in places):
        return []
    change, suspect = _change(reading, start, end, right), finding.only_suspect
    return [_Match(change, edits, 1.0, False, suspect, USERS_RULE.guards, span, suspect)]


def _groups(findings: Iterable[Finding]) -> Iterable[list[Finding]]:
    groups: dict[object, list[Finding]] = defaultdict(list)
    for finding in sorted(findings, key=lambda finding: finding.start):
        key = finding if finding.group is None else (finding.rule.kind, finding.group)
        groups[key].append(finding)
    return groups.values()


def _apply_rules(matches: Iterable[_Match], locked: Occupancy) -> tuple[list[Edit], list[_Match]]:
    """Return the edits of the user's rules, and the matches that are only suspects.

    The longest match wins. Its span is added to ``locked`` if it edits. If its rule only queries,
    the span is kept from shorter rules, but not from the checks.
    """
    made, suspects, queried = list[Edit](), list[_Match](), Occupancy()
    for match in sorted(matches, key=lambda match: (match.span[0] - match.span[1], match.span[0])):
        if not (locked.is_free(match.span) and queried.is_free(match.span)):
            continue
        if match.is_query:
            queried.take(match.span)
        if match.only_suspect:
            suspects.append(replace(match, guards=()))
        else:
            locked.take(match.span)
            made += match.edits
    return made, suspects


@dataclass(frozen=True)
class Selector:
    """Protected words come first, then the user's rules, and then findings, the surest first."""

    min_confidence: float
    protected: ProtectedWords = field(default_factory=ProtectedWords)
    rule_book: RuleBook = field(default_factory=lambda: RuleBook({}))
    name_tagger: Any = None  # A ``TaggingModel``.
    ignored: frozenset[str] = frozenset()  # The ids of rules.
    language: str = DEFAULT_LANGUAGE  # Of the edits' messages.
    min_suspect_confidence: float = 0.0  # A less confident guess of the model is dropped.

    def select(
        self, readings: Sequence[Reading], findings: Sequence[Iterable[Finding]]
    ) -> list[Correction]:
        """Return the correction of each reading's passage."""
        matches = self._guarded([list(self._rule_matches(reading)) for reading in readings])
        by_rule: list[list[Edit]] = []
        allowed: list[list[_Proposal]] = []
        for reading, found, matched in zip(readings, findings, matches, strict=True):
            proposals = list(self._proposals(reading, found))
            locked = self._locked(reading) if proposals or matched else Occupancy()
            edits, suspects = _apply_rules(matched, locked)
            by_rule.append(edits)
            proposals += suspects
            allowed.append([p for p in proposals if p.edits and locked.is_free(*p.spans)])
        return [
            self._settle(reading.passage, ruled, proposals)
            for reading, ruled, proposals in zip(
                readings, by_rule, self._guarded(allowed), strict=True
            )
        ]

    def _locked(self, reading: Reading) -> Occupancy:
        return Occupancy([*self.protected.spans(reading), *untouchable(reading.passage)])

    def _proposals(self, reading: Reading, findings: Iterable[Finding]) -> Iterator[_Proposal]:
        """Yield the groups of findings, less ignored rules and unlikely findings."""
        for group in _groups(each for each in findings if each.rule.id not in self.ignored):
            least = self.min_suspect_confidence if group[0].guessed else _LEAST_OF_A_RULE
            if _confidence(group) >= min(self.min_confidence, least):
                yield _proposal(reading, group, self.language)

    def _rule_matches(self, reading: Reading) -> Iterator[_Match]:
        """Yield the matches in the passage as it stands, and those that only its reading shows."""
        if USERS_RULE.id in self.ignored:
            return
        for found in self.rule_book.matches(reading.passage):
            span = found.start, found.end
            edit = edit_at(reading.passage, span, found.replacements, found, self.language)
            is_kept = found.replacements == (edit.original,)
            yield from _matches(reading, span, found, [] if is_kept else [edit])
        if reading.written != reading.passage:
            for found in self.rule_book.matches(reading.written):
                span = reading.span_in_passage(found.start, found.end)
                yield from _matches(reading, span, found, edits_of(reading, found, self.language))

    def _guarded(self, passages: list[list[_P]]) -> list[list[_P]]:
        """Return the proposals of each passage that the guards let stand, as edits or suspects."""
        asked = [(p.change, p.guards if p.edits else ()) for each in passages for p in each]
        results = iter(outcomes(asked, self.name_tagger))
        return [
            [
                replace(proposal, only_suspect=True) if outcome is Outcome.SUSPECT else proposal
                for proposal in proposals
                if (outcome := next(results)) is not Outcome.DROPPED
            ]
            for proposals in passages
        ]

    def _settle(self, passage: str, by_rule: list[Edit], proposals: list[_Proposal]) -> Correction:
        """Make the correction. Of overlapping proposals, the first by ``priority`` stays."""

        def is_applied(proposal: _Proposal) -> bool:
            return not proposal.only_suspect and proposal.confidence >= self.min_confidence

        def priority(proposal: _Proposal) -> tuple[bool, bool, float]:
            is_edit = is_applied(proposal)
            return not (is_edit and proposal.edits[0].safe), not is_edit, -proposal.confidence

        edits, suspects = list(by_rule), list[Edit]()
        taken, explained = Occupancy(), Occupancy()
        for proposal in sorted(proposals, key=priority):
            if taken.is_free(*proposal.spans) and explained.is_free(*proposal.explained_spans):
                taken.take(*proposal.spans)
                explained.take(*proposal.explained_spans)
                (edits if is_applied(proposal) else suspects).extend(proposal.edits)
        suspects.sort(key=lambda edit: (edit.start, edit.end))
        return replace(apply_edits(passage, edits), suspects=tuple(_unsafe(suspects)))
