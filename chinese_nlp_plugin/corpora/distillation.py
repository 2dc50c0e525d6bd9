"""Distillation: a tagger, the teacher, labels prose for a smaller one to learn from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Protocol

from chinese_nlp_plugin.corpora.preparation.holdout import HeldOut
from chinese_nlp_plugin.corpora.synthesis.anonymised import masked_again, unmasked
from chinese_nlp_plugin.corpora.synthesis.judgments import with_whole_organisations
from chinese_nlp_plugin.decoding.nesting import families
from chinese_nlp_plugin.decoding.partial_labels import UNKNOWN
from chinese_nlp_plugin.results import Entity, Tagging

SURE = 0.7  # The least confidence at which a tagger counts as sure of a name.


class Labeller(Protocol):
    """What is needed here of a ``Tagger``."""

    @property
    def can_nest(self) -> bool: ...

    def tag_many(self, texts: Iterable[str], nested: bool = False) -> Iterator[Tagging]: ...


def pseudo_labelled(
    teacher: Labeller, texts: Iterable[str], held_out: HeldOut
) -> Iterator[Tagging]:
    """Yield the teacher's labels for each text that is neither empty nor held out.

    A name that it is unsure of gets a partial label, so the student is not pushed either way. So
    does the inside of each name, if the teacher has no inner level.
    """
    unseen = [text for text in texts if text and text not in held_out]
    answers = teacher.tag_many(map(unmasked, unseen), nested=teacher.can_nest)
    for text, answer in zip(unseen, answers, strict=True):
        tagging = masked_again(text, with_whole_organisations(answer))
        entities: list[Entity] = []
        for outer, inside in families(tagging.entities):
            unknown = replace(outer, label=UNKNOWN)
            if outer.confidence < SURE or outer.label == UNKNOWN:
                entities.append(unknown)
            else:
                entities += [outer, *inside] if teacher.can_nest else [outer, unknown]
        yield Tagging(tagging.text, tuple(entities))


def doubted(student: Labeller, texts: Iterable[str]) -> Iterator[str]:
    """Yield the distinct texts in which the student is unsure of a name.

    A student reads thirty times as fast as its teacher, and these texts hold its mistakes three
    times as densely as other prose does. So they are the ones worth the teacher's time.
    """
    for tagging in student.tag_many(dict.fromkeys(texts)):
        if any(entity.confidence < SURE for entity in tagging.entities):
            yield tagging.text
