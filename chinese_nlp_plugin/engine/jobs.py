"""Correcting and tagging, behind the one interface that the engine runs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from chinese_nlp_plugin.documents.formats.values import ValuePassage
from chinese_nlp_plugin.results import Correction, Edit, Entity, Tagging
from chinese_nlp_plugin.text.editing import apply_edits

if TYPE_CHECKING:
    from chinese_nlp_plugin.engine.inputs import Block
    from chinese_nlp_plugin.proofreading.pipeline import Context, Pipeline
    from chinese_nlp_plugin.tagger import Tagger
    from chinese_nlp_plugin.tagging.aliases import Aliases

_R = TypeVar("_R")
_S = TypeVar("_S", Edit, Entity)


class Job(Protocol[_R]):
    """Work whose result for a passage is an ``_R``. Jobs that are equal give equal results."""

    def survey(self, passages: Sequence[str]) -> Sequence[Any]:
        """Return the context of each passage of a document."""

    def survey_block(self, block: Block, earlier: Any) -> Sequence[Any]:
        """Do the same for a block. ``earlier`` is the last context of its file so far, or None."""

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

    def survey(self, passages: Sequence[str]) -> list[Context]:
        return self.pipeline.survey(passages)

    def survey_block(self, block: Block, earlier: Context | None) -> list[Context]:
        texts = [passage.text for passage in block.document.passages]
        if block.traditional is None:
            return self.survey(texts)
        return [self.survey([text])[0]._replace(traditional=block.traditional) for text in texts]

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

    def survey(self, passages: Sequence[str]) -> list[Aliases]:
        return self.tagger.survey(passages)

    def survey_block(self, block: Block, earlier: Aliases | None) -> list[Aliases]:
        passages = block.document.passages
        if not block.format.is_data:
            return self.tagger.survey([passage.text for passage in passages], earlier)
        # Each value of a data file is a document of its own.
        values = groupby(passages, lambda each: isinstance(each, ValuePassage) and each.value)
        return [known for _, its in values for known in self.survey([each.text for each in its])]

    def run(self, texts: Sequence[str], contexts: Sequence[Aliases]) -> list[Tagging]:
        return list(self.tagger.tag_passages(texts, contexts, self.nested))

    def for_windows(self) -> TaggingJob:
        return self

    def gather(self, text: str, results: Sequence[tuple[int, Tagging]]) -> Tagging:
        return Tagging(text, _shifted((at, each.entities) for at, each in results))
