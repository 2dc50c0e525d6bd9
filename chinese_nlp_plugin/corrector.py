"""The spelling corrector."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from chinese_nlp_plugin.decoding import search
from chinese_nlp_plugin.decoding.batching import chunks
from chinese_nlp_plugin.decoding.entities import TaggingModel
from chinese_nlp_plugin.decoding.names import outside_names
from chinese_nlp_plugin.decoding.spelling import Proposer
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import StrPath
from chinese_nlp_plugin.model_folder import ENTITIES, NAME_TAGGER, SPELLING, open_folder
from chinese_nlp_plugin.runtimes.loading import load_runtime
from chinese_nlp_plugin.text.annotations import Correction, apply_edits
from chinese_nlp_plugin.text.rules import RuleBook
from chinese_nlp_plugin.text.word_lists import Rules, Words, read_rules, read_words


class Corrector:
    """Corrects Chinese spelling. Make one with ``load``; any number of threads may share it."""

    def __init__(
        self,
        model: search.SpellingModel,
        names: TaggingModel | None,
        rule_book: RuleBook,
        min_confidence: float,
        beam: int,
    ) -> None:
        self._proposer = Proposer(model.source, model.target)
        self._limits = model.limits
        self._search: search.Search = (
            partial(search.input_guided, model)
            if beam == 1
            else partial(search.beam_search, model, beam)
        )
        self._names, self._rule_book, self._min_confidence = names, rule_book, min_confidence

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
    ) -> Corrector:
        """Load the shipped model, or a model folder.

        Args:
            model: ``"spelling"``, or the path of a folder from ``chinese-nlp export``.
            device: ``"cpu"``, ``"cuda"`` or ``"cuda:N"``. By default, CUDA if there is one.
            min_confidence: the least probability at which to edit. By default, the model's own.
            protect: words that nothing may change, or the path of a file of them.
            rules: right strings by wrong strings, or the path of a file of them.
            protect_names: whether to hold back the model's edits inside people's names.
            beam: the width of the search. 1 is input-guided, and much the fastest.

        Raises:
            InputError: if a model, a file or a value cannot be used.
        """
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise InputError(f"min_confidence must be from 0 to 1, not {min_confidence}")
        if not isinstance(beam, int) or beam < 1:
            raise InputError(f"beam must be a positive whole number, not {beam!r}")
        folder = open_folder(model, SPELLING)
        rule_book = RuleBook(read_words(protect), read_rules(rules))
        runtime, names = load_runtime(folder, device), None
        if protect_names:
            tagger = folder.path / NAME_TAGGER if folder.runtime == "onnx" else ENTITIES
            names = load_runtime(open_folder(tagger, ENTITIES), device)
        least = folder.spec.min_confidence if min_confidence is None else min_confidence
        return cls(runtime, names, rule_book, least, beam)

    def correct(self, text: str) -> Correction:
        """Correct one text of any length. All but the reported edits comes back as it was."""
        return next(self.correct_many([text]))

    def correct_many(self, texts: Iterable[str]) -> Iterator[Correction]:
        """Correct texts in batches of like length, and yield the results in order."""
        for chunk in chunks(texts):
            by_rule, locked = zip(*map(self._rule_book.apply, chunk), strict=True)
            by_model = [
                [edit for edit in edits if edit.confidence >= self._min_confidence]
                for edits, _ in self._proposer.propose(self._search, chunk, self._limits, locked)
            ]
            if self._names is not None:
                by_model = outside_names(self._names, chunk, by_model)
            for text, ruled, proposed in zip(chunk, by_rule, by_model, strict=True):
                yield apply_edits(text, [*ruled, *proposed])
