"""Feeding the engine a stream of parts: small ones share a batch, and large ones take several."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from chinese_nlp_plugin.engine.engine import Engine, Work
from chinese_nlp_plugin.engine.failures import attribute_errors_to
from chinese_nlp_plugin.engine.jobs import Job
from chinese_nlp_plugin.engine.parts import Part
from chinese_nlp_plugin.engine.processed import Processed

BATCH = 32_768  # Characters.
WATCHED_BATCH = 2_048  # For someone who waits for a progress bar to move, or for a question.

_BYTES_IN_A_CHARACTER = 3
_LEAST_SIZE = 256  # Bytes that even an empty part counts for, so that not too many are held.


def process(
    parts: Iterable[Part],
    job_of: Callable[[str], Job[Any]],
    engine: Engine,
    characters: int,
    advance: Callable[[float], object],
) -> Iterator[Processed[Any]]:
    """Each part with its results, in order. Only one group of parts is held at a time.

    Args:
        job_of: gives the job for a file's name.
        characters: the size of a batch.
        advance: is told how many more bytes of input are done.
    """
    for group in _groups(parts, _BYTES_IN_A_CHARACTER * characters):
        documents = [
            Work(
                job_of(p.document.name), [each.text for each in p.document.passages], p.traditional
            )
            for p in group
        ]
        size = sum(part.size for part in group)
        with attribute_errors_to(max(group, key=lambda part: part.size).document.name):
            plan = engine.plan(documents)
            for batch, share in plan.batches(characters):
                plan.found |= engine.run(batch)
                advance(size * share)
            if not plan.missing:
                advance(size)
            results = iter(plan.take_finished().values())
        for part in group:
            its_own = list(islice(results, len(part.document.passages)))
            yield Processed(part.document, its_own, part.first_line, part.format)


def _groups(parts: Iterable[Part], full: int) -> Iterator[list[Part]]:
    group: list[Part] = []
    size = 0
    for part in parts:
        group.append(part)
        size += max(part.size, _LEAST_SIZE)
        if part.is_awaited or size >= full:
            yield group
            group, size = [], 0
    if group:
        yield group
