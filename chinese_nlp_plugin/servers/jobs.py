"""Correcting and tagging, in the one shape that the engine runs."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol, TypeVar

from chinese_nlp_plugin.corrector import Corrector
from chinese_nlp_plugin.proofreading.context import Context, Survey
from chinese_nlp_plugin.results import Correction, Edit, Entity, Tagging
from chinese_nlp_plugin.tagger import Tagger
from chinese_nlp_plugin.text.editing import apply_edits

R = TypeVar("R", covariant=True)
S = TypeVar("S", Edit, Entity)


class Item(NamedTuple):
    """A passage or a part of one, with what its document shows."""

    text: str
    context: Context


class Job(Protocol[R]):
    """Work whose result for a passage is an ``R``."""

    def find(self, items: list[Item]) -> list[Any]:
        """What the models find in each item. It does not hold the item's text."""

    def survey(self, passages: Sequence[str]) -> Survey:
        """What a document shows about its passages."""

    def key(self, item: Item) -> str:
        """A digest of everything that decides what is found in the item."""

    def join(self, passage: str, found: Iterable[tuple[int, Any]]) -> R:
        """The result of a passage, from the offset of each part and what was found there."""


def _shifted(spans: Sequence[S], offset: int) -> Sequence[S]:
    if not offset:
        return spans
    return [replace(span, start=span.start + offset, end=span.end + offset) for span in spans]


@dataclass(frozen=True)
class CorrectionJob:
    """What it finds in an item is a pair: the edits and the suspects."""

    corrector: Corrector

    def find(self, items: list[Item]) -> list[Any]:
        texts, contexts = [item.text for item in items], [item.context for item in items]
        corrections = self.corrector.correct_in_contexts(texts, contexts)
        return [(correction.edits, correction.suspects) for correction in corrections]

    def survey(self, passages: Sequence[str]) -> Survey:
        return self.corrector.survey(passages)

    def key(self, item: Item) -> str:
        return self.corrector.cache_key(item.text, item.context)

    def join(self, passage: str, found: Iterable[tuple[int, Any]]) -> Correction:
        edits: list[Edit] = []
        suspects: list[Edit] = []
        for offset, (part_edits, part_suspects) in found:
            edits += _shifted(part_edits, offset)
            suspects += _shifted(part_suspects, offset)
        return replace(apply_edits(passage, edits), suspects=tuple(suspects))


@dataclass(frozen=True)
class TaggingJob:
    """What it finds in an item is its entities."""

    tagger: Tagger
    nested: bool

    def find(self, items: list[Item]) -> list[Any]:
        taggings = self.tagger.tag_many([item.text for item in items], nested=self.nested)
        return [tagging.entities for tagging in taggings]

    def survey(self, passages: Sequence[str]) -> Survey:
        return Survey((), ())

    def key(self, item: Item) -> str:
        return hashlib.sha256(ascii(("entities", self.nested, item.text)).encode()).hexdigest()

    def join(self, passage: str, found: Iterable[tuple[int, Any]]) -> Tagging:
        entities: list[Entity] = []
        for offset, part_entities in found:
            entities += _shifted(part_entities, offset)
        return Tagging(passage, tuple(entities))
