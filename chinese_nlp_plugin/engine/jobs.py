"""Correcting and tagging, in the one shape that the engine runs."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from chinese_nlp_plugin.results import Correction, Tagging
from chinese_nlp_plugin.text.editing import apply_edits

if TYPE_CHECKING:
    from chinese_nlp_plugin.proofreading.context import Context
    from chinese_nlp_plugin.proofreading.pipeline import Pipeline
    from chinese_nlp_plugin.tagger import Tagger

_R = TypeVar("_R", covariant=True)

# A result less its text, which no cache keeps: the edits and the suspects, or the entities alone.
Found = Sequence[tuple[Any, ...]]
Preview = Callable[[str], Found]  # ``Job.preview`` of one passage, or of a stretch of it.


def shifted(found: Found, by: int) -> Found:
    """What was found in a stretch, as it stands in a passage that has ``by`` characters before."""
    if not by:
        return found
    return [tuple(replace(s, start=s.start + by, end=s.end + by) for s in each) for each in found]


class Job(Protocol[_R]):
    """Work whose result for a passage is an ``_R``."""

    def survey(
        self, passages: Sequence[str], traditional: bool | None
    ) -> Callable[[int, str], Any]:
        """From a passage's index and its text, or a stretch of it, to the context of that text.

        If ``traditional`` is given, it is the script, and in all else each passage stands alone.
        """

    def key(self, text: str, context: Any) -> str:
        """A digest of everything that decides what is found in the text."""

    def find(self, texts: Sequence[str], contexts: Sequence[Any]) -> list[Found]:
        """Run the models on one batch."""

    def preview(self, text: str, context: Any) -> Found:
        """What is found with no network, which may depend on text beyond a network's window."""

    def result(self, passage: str, found: Found) -> _R:
        """What was found in a passage, as users get it."""


@dataclass(frozen=True)
class CorrectionJob:
    pipeline: Pipeline

    def survey(
        self, passages: Sequence[str], traditional: bool | None
    ) -> Callable[[int, str], Context]:
        survey = self.pipeline.survey
        if traditional is None:
            return survey(passages).context
        return lambda _, text: survey([text]).context(0, text)._replace(traditional=traditional)

    def key(self, text: str, context: Context) -> str:
        return self.pipeline.cache_key(text, context)

    def find(self, texts: Sequence[str], contexts: Sequence[Context]) -> list[Found]:
        return [(each.edits, each.suspects) for each in self.pipeline.correct(texts, contexts)]

    def preview(self, text: str, context: Context) -> Found:
        correction = self.pipeline.preview(text, context)
        return correction.edits, correction.suspects

    def result(self, passage: str, found: Found) -> Correction:
        edits, suspects = found
        return replace(apply_edits(passage, edits), suspects=suspects)


@dataclass(frozen=True)
class TaggingJob:
    tagger: Tagger
    nested: bool

    def survey(
        self, passages: Sequence[str], traditional: bool | None
    ) -> Callable[[int, str], None]:
        return lambda index, text: None

    def key(self, text: str, context: None) -> str:
        return hashlib.sha256(ascii(("entities", self.nested, text)).encode()).hexdigest()

    def find(self, texts: Sequence[str], contexts: Sequence[None]) -> list[Found]:
        return [(each.entities,) for each in self.tagger.tag_many(texts, nested=self.nested)]

    def preview(self, text: str, context: None) -> Found:
        return ()

    def result(self, passage: str, found: Found) -> Tagging:
        return Tagging(passage, *found)
