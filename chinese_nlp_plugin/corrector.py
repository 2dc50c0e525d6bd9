"""The proofreader."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from chinese_nlp_plugin import __version__
from chinese_nlp_plugin.decoding.batching import chunks
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import StrPath
from chinese_nlp_plugin.model_folder import (
    DEFAULT_NAME_TAGGER,
    ENTITIES,
    NAME_TAGGER,
    SPELLING,
    open_folder,
)
from chinese_nlp_plugin.proofreading.checks import CHECKS, parse_checks
from chinese_nlp_plugin.proofreading.context import Context, survey
from chinese_nlp_plugin.proofreading.findings import Finding, Subject
from chinese_nlp_plugin.proofreading.lists import ProtectedWords, RuleBook
from chinese_nlp_plugin.proofreading.model import Model
from chinese_nlp_plugin.proofreading.select import Selector
from chinese_nlp_plugin.runtimes.loading import load_runtime
from chinese_nlp_plugin.text.annotations import Correction
from chinese_nlp_plugin.text.reading import read
from chinese_nlp_plugin.text.word_lists import Rules, Words, read_rules, read_words

MAX_BEAM = 64

Checks = str | Iterable[str]


def _checked_confidence(value: float) -> float:
    if not 0 <= value <= 1:
        raise InputError(f"min_confidence must be from 0 to 1, not {value}")
    return value


@dataclass(frozen=True, eq=False, repr=False)
class Corrector:
    """Corrects Chinese text. Make one with ``load``; any number of threads may share it."""

    _model: Model
    _selector: Selector
    _fingerprint: str
    checks: tuple[str, ...] = ("spelling",)

    @classmethod
    def load(
        cls,
        model: StrPath = SPELLING,
        *,
        device: str | None = None,
        min_confidence: float | None = None,
        protect: Words = (),
        rules: Rules = (),
        protect_names: bool = True,
        beam: int = 1,
        checks: Checks | None = None,
        runtime: str | None = None,
    ) -> Corrector:
        """Load the shipped model, or a model folder.

        Args:
            model: ``"spelling"``, or the path of a folder from ``chinese-nlp export``.
            device: ``"cpu"``, which is the default, ``"cuda"`` or ``"cuda:N"``.
            min_confidence: the least probability at which to edit. By default, the model's own.
            protect: words that nothing may change, or the path of a file of them.
            rules: right strings by wrong strings, or the path of a file of them.
            protect_names: whether to hold back edits inside people's names.
            beam: the width of the search, up to 64. 1 is input-guided, and much the fastest.
            checks: ``"all"``, or some of ``spelling``, ``slips``, ``punctuation`` and ``names``.
                By default ``spelling`` alone, which replaces only Han characters, one for one.
            runtime: ``"onnx"``, which is int8 and the default on a CPU, or ``"torch"``.

        Raises:
            InputError: if a model, a file or a value cannot be used.
        """
        # All that can be refused is looked at before the models, which take a while to load.
        if not isinstance(beam, int) or not 1 <= beam <= MAX_BEAM:
            raise InputError(f"beam must be a whole number from 1 to {MAX_BEAM}, not {beam!r}")
        if checks is not None:
            checks = checks if isinstance(checks, str) else list(checks)
            parse_checks(checks)
        folder = open_folder(model, SPELLING)
        least = folder.spec.min_confidence if min_confidence is None else min_confidence
        protected, rule_book = ProtectedWords(read_words(protect)), RuleBook(read_rules(rules))
        selector = Selector(_checked_confidence(least), protected, rule_book)

        network = load_runtime(folder, device, runtime)
        parts = [__version__, network.fingerprint, folder.checksums, beam]
        if protect_names:
            has_its_own = folder.runtime == "onnx"
            location = folder.path / NAME_TAGGER if has_its_own else DEFAULT_NAME_TAGGER
            tagger = load_runtime(open_folder(location, ENTITIES), device, runtime)
            selector = replace(selector, name_tagger=tagger)
            parts.append(tagger.fingerprint)
        corrector = cls(Model(network, folder, beam), selector, json.dumps(parts))
        return corrector.configured(checks=checks)

    def correct(self, text: str, min_confidence: float | None = None) -> Correction:
        """Correct one text of any length. All but the reported edits comes back as it was."""
        return next(self.correct_many([text], min_confidence))

    def correct_many(
        self, texts: Iterable[str], min_confidence: float | None = None
    ) -> Iterator[Correction]:
        """Correct texts in batches of like length, and yield the results in order.

        Each text is a document of its own. ``min_confidence`` holds for this call only.
        """
        corrector = self.configured(min_confidence=min_confidence)
        for chunk in chunks(texts):
            yield from corrector.correct_in_contexts(chunk, [self.survey([text]) for text in chunk])

    # What follows serves this package's commands and servers, and is not a public interface.

    @property
    def min_confidence(self) -> float:
        return self._selector.min_confidence

    def configured(
        self,
        checks: Checks | None = None,
        min_confidence: float | None = None,
        protect: Words | None = None,
        rules: Rules | None = None,
    ) -> Corrector:
        """A corrector with these settings in place of ours. It shares the loaded models."""
        selector = self._selector
        if min_confidence is not None:
            selector = replace(selector, min_confidence=_checked_confidence(min_confidence))
        if protect is not None:
            selector = replace(selector, protected=ProtectedWords(read_words(protect)))
        if rules is not None:
            selector = replace(selector, rule_book=RuleBook(read_rules(rules)))
        chosen = self.checks if checks is None else self._available(checks)
        return replace(self, _selector=selector, checks=chosen)

    def _available(self, checks: Checks) -> tuple[str, ...]:
        """The named checks. ``all`` means all that the model can do."""
        named = checks.replace(" ", "").split(",") if isinstance(checks, str) else list(checks)
        parsed = parse_checks(named)
        if self._model.finds_slips:
            return parsed
        if "slips" in named:
            raise InputError("the check slips needs a model that was trained with --slips")
        return tuple(name for name in parsed if name != "slips")

    def survey(self, passages: Iterable[str]) -> Context:
        """Read a document through once, for its script and its names."""
        return survey(passages, with_names="names" in self.checks)

    def correct_passages(
        self, texts: Iterable[str], context: Context, min_confidence: float | None = None
    ) -> Iterator[Correction]:
        """Correct passages of the document whose ``survey`` is ``context``."""
        corrector = self.configured(min_confidence=min_confidence)
        for chunk in chunks(texts):
            yield from corrector.correct_in_contexts(chunk, [context] * len(chunk))

    def correct_in_contexts(
        self, texts: Sequence[str], contexts: Sequence[Context]
    ) -> list[Correction]:
        """Correct one batch of passages, each with the context of its own document."""
        pairs = zip(texts, contexts, strict=True)
        readings = [read(text, context.traditional) for text, context in pairs]
        proposed = self._model.propose(readings, "spelling" in self.checks, "slips" in self.checks)
        findings: list[list[Finding]] = []
        for reading, context, guesses in zip(readings, contexts, proposed, strict=True):
            about, listed = context.about(reading.passage), self._selector.protected.words
            subject = Subject(reading, about, guesses, listed, self._model.counts)
            findings.append([found for name in self.checks for found in CHECKS[name](subject)])
        return self._selector.select(readings, findings)

    def cache_key(self, text: str, context: Context) -> str:
        """A digest of everything that decides the correction of this passage."""
        lists = self._selector.protected.digest, self._selector.rule_book.digest
        settings = self._fingerprint, self.checks, self.min_confidence, lists
        return hashlib.sha256(ascii((settings, context.about(text), text)).encode()).hexdigest()
