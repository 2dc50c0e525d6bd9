"""The proofreader."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from chinese_nlp_plugin.decoding.batching import chunks
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import StrPath
from chinese_nlp_plugin.files.word_lists import Rules, Words, read_rules, read_words
from chinese_nlp_plugin.proofreading.context import Context, Survey
from chinese_nlp_plugin.proofreading.model.model import Model
from chinese_nlp_plugin.proofreading.pipeline import Pipeline
from chinese_nlp_plugin.proofreading.registry import CheckNames, parse_checks
from chinese_nlp_plugin.proofreading.selection.lists import ProtectedWords, RuleBook
from chinese_nlp_plugin.proofreading.selection.selector import Selector
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.runtimes.loading import choose_runtime, load_runtime
from chinese_nlp_plugin.storage.model_folder import (
    DEFAULT_NAME_TAGGER,
    ENTITIES,
    NAME_TAGGER,
    SPELLING,
    open_folder,
)

MAX_BEAM = 64


def _checked_confidence(value: float) -> float:
    if not 0 <= value <= 1:
        raise InputError(f"min_confidence must be from 0 to 1, not {value}")
    return value


@dataclass(frozen=True, eq=False, repr=False)
class Corrector:
    """Corrects Chinese text. Make one with ``load``; any number of threads may share it."""

    pipeline: Pipeline  # For this package's commands and servers. It is not a public interface.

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
        checks: CheckNames | None = None,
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
            checks: ``"all"``, or the names of some checks, which docs/checks.md lists.
                By default ``spelling`` alone, which replaces only Han characters, one for one.
            runtime: ``"onnx"``, which is int8 and the default on a CPU, or ``"torch"``.

        Raises:
            InputError: if a model, a file or a value cannot be used.
        """
        # All that can be refused is looked at before the models, which take a while to load.
        if not isinstance(beam, int) or not 1 <= beam <= MAX_BEAM:
            raise InputError(f"beam must be a whole number from 1 to {MAX_BEAM}, not {beam!r}")
        checks = parse_checks("spelling" if checks is None else checks)
        folder = open_folder(model, SPELLING)
        least = folder.spec.min_confidence if min_confidence is None else min_confidence
        protected, rule_book = ProtectedWords(read_words(protect)), RuleBook(read_rules(rules))
        selector = Selector(_checked_confidence(least), protected, rule_book)

        choose_runtime(folder, device, runtime)
        lazy_model = Model(folder, partial(load_runtime, folder, device, runtime), beam)
        if protect_names:
            has_its_own = folder.runtime == "onnx"
            location = folder.path / NAME_TAGGER if has_its_own else DEFAULT_NAME_TAGGER
            tagger = load_runtime(open_folder(location, ENTITIES), device, runtime)
            selector = replace(selector, name_tagger=tagger)
        return cls(Pipeline(lazy_model, selector).with_checks(checks))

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
            contexts = [self.survey([text]).context(0, text) for text in chunk]
            yield from corrector.correct_in_contexts(chunk, contexts)

    # What follows serves this package's commands and servers, and is not a public interface.

    @property
    def min_confidence(self) -> float:
        return self.pipeline.selector.min_confidence

    @property
    def checks(self) -> tuple[str, ...]:
        return tuple(check.name for check in self.pipeline.checks)

    def configured(
        self,
        checks: CheckNames | None = None,
        min_confidence: float | None = None,
        protect: Words | None = None,
        rules: Rules | None = None,
    ) -> Corrector:
        """A corrector with these settings in place of ours. It shares the loaded models."""
        selector = self.pipeline.selector
        if min_confidence is not None:
            selector = replace(selector, min_confidence=_checked_confidence(min_confidence))
        if protect is not None:
            selector = replace(selector, protected=ProtectedWords(read_words(protect)))
        if rules is not None:
            selector = replace(selector, rule_book=RuleBook(read_rules(rules)))
        pipeline = replace(self.pipeline, selector=selector)
        return Corrector(pipeline if checks is None else pipeline.with_checks(checks))

    def survey(self, passages: Sequence[str]) -> Survey:
        return self.pipeline.survey(passages)

    def correct_in_contexts(
        self, texts: Sequence[str], contexts: Sequence[Context]
    ) -> list[Correction]:
        return self.pipeline.correct(texts, contexts)

    def cache_key(self, text: str, context: Context) -> str:
        return self.pipeline.cache_key(text, context)
