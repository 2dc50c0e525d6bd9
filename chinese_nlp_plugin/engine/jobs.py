"""Correcting and tagging, in the one shape that the engine runs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from chinese_nlp_plugin.results import Correction, Edit, Entity, Tagging
from chinese_nlp_plugin.text.editing import apply_edits

if TYPE_CHECKING:
    from chinese_nlp_plugin.proofreading.pipeline import Context, Pipeline
    from chinese_nlp_plugin.tagger import Tagger

_R = TypeVar("_R")
_S = TypeVar("_S", Edit, Entity)


class Job(Protocol[_R]):
    """Work whose result for a passage is an ``_R``. Jobs that are equal give equal results."""

    def survey(self, passages: Sequence[str], traditional: bool | None = None) -> Sequence[Any]:
        """Return the context of each passage of a document.

        If ``traditional`` is given, it is the script, and in all else each passage stands alone.
        """

    def run(self, texts: Sequence[str], contexts: Sequence[Any]) -> list[_R]:
        """Return the result of each passage of one batch."""

    def for_windows(self) -> Job[_R]:
        """Return the job that does only what can be done on a window apart from its passage."""

    def gather(self, text: str, results: Sequence[tuple[int, _R]]) -> _R:
        """Return one result for ``text``, with what was found at each of these offsets in it."""


def _shifted(spans: Iterable[tuple[int, Iterable[_S]]]) -> tuple[_S, ...]:
    return tuple(replace(s, start=s.start + by, end=s.end + by) for by, each in spans for s in each)


@dataclass(frozen=True)
class CorrectionJob:
    pipeline: Pipeline

    def survey(self, passages: Sequence[str], traditional: bool | None = None) -> list[Context]:
        survey = self.pipeline.survey
        if traditional is None:
            return survey(passages)
        return [survey([text])[0]._replace(traditional=traditional) for text in passages]

    def run(self, texts: Sequence[str], contexts: Sequence[Context]) -> list[Correction]:
        return self.pipeline.correct(texts, contexts)

    def for_windows(self) -> CorrectionJob:
        checks = tuple(check for check in self.pipeline.checks if check.needs)
        return CorrectionJob(replace(self.pipeline, checks=checks))

    def gather(self, text: str, results: Sequence[tuple[int, Correction]]) -> Correction:
        edits = _shifted((at, each.edits) for at, each in results)
        return apply_edits(text, edits, _shifted((at, each.suspects) for at, each in results))


@dataclass(frozen=True)
class TaggingJob:
    tagger: Tagger
    nested: bool

    def survey(self, passages: Sequence[str], traditional: bool | None = None) -> list[None]:
        return [None] * len(passages)

    def run(self, texts: Sequence[str], contexts: Sequence[None]) -> list[Tagging]:
        return list(self.tagger.tag_many(texts, nested=self.nested))

    def for_windows(self) -> TaggingJob:
        return self

    def gather(self, text: str, results: Sequence[tuple[int, Tagging]]) -> Tagging:
        return Tagging(text, _shifted((at, each.entities) for at, each in results))
