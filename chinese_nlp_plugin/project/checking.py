"""Correcting the passages of parts, each with its file's settings, and through the cache."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, starmap
from typing import NamedTuple

from chinese_nlp_plugin.corrector import Corrector
from chinese_nlp_plugin.project.cache import ResultCache
from chinese_nlp_plugin.project.parts import Part
from chinese_nlp_plugin.project.settings import Settings
from chinese_nlp_plugin.proofreading.context import Context
from chinese_nlp_plugin.results import Correction


class Question(NamedTuple):
    """A passage, with all that is needed to correct it apart from its document."""

    corrector: Corrector
    text: str
    context: Context


@dataclass(frozen=True)
class Checker:
    """The two halves of a ``Batcher`` that corrects."""

    loaded: Corrector
    settings: Settings
    cache: ResultCache | None = None

    def questions(self, part: Part) -> list[Question]:
        """One question for each passage."""
        corrector = self.settings.corrector_of(part.document.name, self.loaded)
        texts = [passage.text for passage in part.document.passages]
        if part.traditional is None:
            contexts = list(starmap(corrector.survey(texts).context, enumerate(texts)))
        else:
            alone = [corrector.survey([text]).context(0, text) for text in texts]
            contexts = [context._replace(traditional=part.traditional) for context in alone]
        return [Question(corrector, *asked) for asked in zip(texts, contexts, strict=True)]

    def answer(self, questions: Sequence[Question]) -> list[Correction]:
        """The corrections, in order. Only those that the cache lacks are worked out, once each."""
        if self.cache is None:
            return list(_corrected(questions))
        keys = [corrector.cache_key(text, context) for corrector, text, context in questions]
        stored = self.cache.get(keys, [question.text for question in questions])
        missing = {keys[at]: questions[at] for at, found in enumerate(stored) if found is None}
        fresh = dict(zip(missing, _corrected(list(missing.values())), strict=True))
        if fresh:
            self.cache.put(list(fresh), list(fresh.values()))
        return [found or fresh[key] for key, found in zip(keys, stored, strict=True)]


def _corrected(questions: Sequence[Question]) -> Iterator[Correction]:
    for corrector, same_settings in groupby(questions, key=lambda question: question.corrector):
        batch = list(same_settings)
        texts, contexts = [each.text for each in batch], [each.context for each in batch]
        yield from corrector.correct_in_contexts(texts, contexts)
