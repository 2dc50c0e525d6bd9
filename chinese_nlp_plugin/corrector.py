"""The proofreader."""

from __future__ import annotations

import pickle
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from chinese_nlp_plugin.decoding.batching import in_groups
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import StrPath
from chinese_nlp_plugin.files.word_lists import Rules, Words, read_rules, read_words
from chinese_nlp_plugin.proofreading.model.model import Model
from chinese_nlp_plugin.proofreading.pipeline import Pipeline
from chinese_nlp_plugin.proofreading.registry import CheckNames, parse_checks
from chinese_nlp_plugin.proofreading.selection.selector import Selector
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.runtimes.loading import choose_runtime, load_runtime
from chinese_nlp_plugin.storage.answers import Answers
from chinese_nlp_plugin.storage.model_folder import (
    DEFAULT_NAME_TAGGER,
    ENTITIES,
    NAME_TAGGER,
    SPELLING,
    open_folder,
)
from chinese_nlp_plugin.tagging.cached import CachedTagger

MAX_BEAM = 64

_ANSWERS = Answers()  # Correctors share them, so that one with other settings reads nothing again.


def load_pipeline(
    model: StrPath = SPELLING,
    device: str | None = None,
    runtime: str | None = None,
    protect_names: bool = True,
    beam: int = 1,
    answers: Answers | None = None,
) -> Pipeline:
    """Return a pipeline with no checks yet. Its network is loaded when a check first needs it.

    The networks' ``answers`` are by default kept in a memory of its own.
    """
    if not isinstance(beam, int) or not 1 <= beam <= MAX_BEAM:
        raise InputError(f"beam must be a whole number from 1 to {MAX_BEAM}, not {beam!r}")
    folder = open_folder(model, SPELLING)
    choose_runtime(folder, device, runtime)
    answers = answers or Answers()
    tagger = None
    if protect_names:
        location = folder.path / NAME_TAGGER if folder.runtime == "onnx" else DEFAULT_NAME_TAGGER
        network = load_runtime(open_folder(location, ENTITIES), device, runtime)
        tagger = CachedTagger(network, answers)
    lazy_model = Model(folder, partial(load_runtime, folder, device, runtime), beam, answers)
    selector = Selector(
        folder.spec.min_confidence,
        name_tagger=tagger,
        min_suspect_confidence=folder.spec.min_suspect_confidence,
    )
    return Pipeline(lazy_model, selector)


@dataclass(frozen=True, eq=False, repr=False)
class Corrector:
    """Corrects Chinese text. Make one with ``load``; any number of threads may share it.

    It can be sent to a process pool, in which each process loads it once.
    """

    pipeline: Pipeline  # For this package's commands and servers. It is not a public interface.
    _options: Mapping[str, Any] | None = None  # What ``load`` needs to make it again.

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
            model: ``"spelling"``, the path of a folder from ``chinese-nlp export``, or a
                ``BertForMaskedLM`` corrector's folder or name on Hugging Face.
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
        # All that can be refused is looked at before the network, which takes a while to load.
        checks = parse_checks("spelling" if checks is None else checks)
        protect, rules = tuple(read_words(protect)), read_rules(rules)
        pipeline = load_pipeline(model, device, runtime, protect_names, beam, _ANSWERS)
        pipeline = pipeline.with_threshold(min_confidence).with_lists(protect, rules)
        options = {
            "model": model,
            "device": device,
            "min_confidence": min_confidence,
            "protect": protect,
            "rules": rules,
            "protect_names": protect_names,
            "beam": beam,
            "checks": checks,
            "runtime": runtime,
        }
        return cls(pipeline.with_checks(checks), options)

    def __reduce__(self) -> tuple[Any, ...]:
        return _loaded, (pickle.dumps(self._options),)

    def correct(self, text: str, min_confidence: float | None = None) -> Correction:
        """Correct one text of any length. All but the reported edits comes back as it was."""
        return next(self.correct_many([text], min_confidence))

    def correct_many(
        self, texts: Iterable[str], min_confidence: float | None = None
    ) -> Iterator[Correction]:
        """Correct texts in batches of like length, and yield the results in order.

        Each text is a document of its own. ``min_confidence`` holds for this call only.
        """
        pipeline = self.pipeline.with_threshold(min_confidence)
        for batch in in_groups(texts):
            contexts = [pipeline.survey([text])[0] for text in batch]
            yield from pipeline.correct(batch, contexts)


@lru_cache(maxsize=2)
def _loaded(options: bytes) -> Corrector:
    """Load a corrector that was sent to this process. A pool sends it again with every task."""
    return Corrector.load(**pickle.loads(options))
