"""Passages to corrections: reading, then each check, then selection."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files.word_lists import Advice
from chinese_nlp_plugin.proofreading import registry
from chinese_nlp_plugin.proofreading.contract import Ask, Check, Finding, Need, Subject
from chinese_nlp_plugin.proofreading.model.model import Model
from chinese_nlp_plugin.proofreading.selection.exercises import exercises
from chinese_nlp_plugin.proofreading.selection.lists import ProtectedWords, RuleBook
from chinese_nlp_plugin.proofreading.selection.selector import Selector
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.text.reading import Reading, read
from chinese_nlp_plugin.text.scripts import traditional_votes

_TERMS = "the model's terms"  # The name of its survey, beside those of the checks.


class Context(NamedTuple):
    """What the rest of a document says about one passage.

    ``traditional`` is the document's script, for a passage that could be in either. ``notes``
    holds each survey's note on the passage, by the name of its check. The errors of an exercise
    are meant, so they are only suspects.
    """

    traditional: bool
    notes: Mapping[str, object]
    is_exercise: bool = False


@dataclass(frozen=True)
class Pipeline:
    """A model with one choice of checks and settings. Any number of threads may share it."""

    model: Model
    selector: Selector
    checks: tuple[Check, ...] = ()

    def available_checks(self) -> tuple[Check, ...]:
        """Return the checks whose needs the model can meet."""
        return tuple(check for check in registry.CHECKS if check.needs in self.model.offers)

    def checks_named(self, checks: registry.CheckNames) -> tuple[Check, ...]:
        """Return the checks with these names. ``all`` stands for those that are available."""
        named, available = registry.parse_checks(checks), self.available_checks()
        for check in registry.CHECKS:
            if check.name in named and check not in available:
                cause = f"the check {check.name} needs a model that was trained with --slips"
                raise InputError(cause, code="needs-model")
        return tuple(check for check in available if check.name in named or registry.ALL in named)

    def with_checks(self, checks: registry.CheckNames) -> Pipeline:
        """Return a pipeline with these checks, and with what they need loaded."""
        pipeline = replace(self, checks=self.checks_named(checks))
        self.model.load(pipeline._needs)
        return pipeline

    def with_threshold(self, min_confidence: float | None) -> Pipeline:
        """Return a pipeline that edits from this confidence up. None leaves it as it is."""
        if min_confidence is None:
            return self
        if not 0 <= min_confidence <= 1:
            raise InputError(f"min_confidence must be from 0 to 1, not {min_confidence}")
        return replace(self, selector=replace(self.selector, min_confidence=min_confidence))

    def with_lists(self, protect: Iterable[str], rules: Mapping[str, str | Advice]) -> Pipeline:
        """Return a pipeline with these protected words and rules in place of its own."""
        protected, rule_book = ProtectedWords(protect), RuleBook(rules)
        selector = replace(self.selector, protected=protected, rule_book=rule_book)
        return replace(self, selector=selector)

    def ignoring(self, rules: Iterable[str]) -> Pipeline:
        """Return a pipeline with the rules of these ids, and no others, switched off."""
        return replace(self, selector=replace(self.selector, ignored=frozenset(rules)))

    def with_language(self, language: str) -> Pipeline:
        """Return a pipeline whose edits give their reasons in one of ``wording.LANGUAGES``."""
        return replace(self, selector=replace(self.selector, language=language))

    @cached_property
    def _needs(self) -> Need:
        return reduce(or_, (check.needs for check in self.checks), Need.NOTHING)

    def survey(self, passages: Sequence[str]) -> list[Context]:
        """Read a whole document through, and return the context of each of its passages."""
        surveys = {check.name: check.survey(passages) for check in self.checks if check.survey}
        if self._needs & Need.NETWORK:
            surveys[_TERMS] = self.model.survey(passages)
        traditional = sum(map(traditional_votes, passages)) > 0
        return [
            Context(traditional, {name: note(at, text) for name, note in surveys.items()}, asks)
            for at, (text, asks) in enumerate(zip(passages, exercises(passages), strict=True))
        ]

    def correct(self, texts: Sequence[str], contexts: Sequence[Context]) -> list[Correction]:
        """Correct one batch of passages, each in the context of its own document."""
        pairs = zip(texts, contexts, strict=True)
        readings = [read(text, context.traditional) for text, context in pairs]
        terms = [context.notes.get(_TERMS) for context in contexts]
        asks = self.model.read_batch(readings, self._needs, terms)
        return self.selector.select(readings, list(map(self._find, readings, contexts, asks)))

    def _find(self, reading: Reading, context: Context, ask: Ask) -> Iterator[Finding]:
        protected = self.selector.protected.words
        for check in self.checks:
            counts = self.model.counts if Need.WORD_COUNTS in check.needs else None
            subject = Subject(reading, context.notes.get(check.name), ask, counts, protected)
            for finding in check.find(subject):
                yield replace(finding, only_suspect=True) if context.is_exercise else finding
