"""Entities inside entities. Two entities of a text may nest, but they never cross."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

from chinese_nlp_plugin.results import Entity, Tagging


class HasSpan(Protocol):
    """Anything that stands at ``[start:end]`` of a text."""

    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


S = TypeVar("S", bound=HasSpan)


def in_order(spans: Iterable[S]) -> list[S]:
    """Sort the spans by position, each outer one before those inside it."""
    return sorted(spans, key=lambda span: (span.start, -span.end))


def longest_first(spans: Iterable[S]) -> list[S]:
    """Sort the spans by length, and from left to right where that is equal."""
    return sorted(spans, key=lambda span: (span.start - span.end, span.start))


def contains(outer: HasSpan, inner: HasSpan) -> bool:
    """Whether ``inner`` lies within ``outer``, or has the same extent."""
    return outer.start <= inner.start and inner.end <= outer.end


def disjoint(spans: Iterable[S]) -> Iterator[S]:
    """Yield each span that overlaps none that was yielded before it."""
    taken: set[int] = set()
    for span in spans:
        if taken.isdisjoint(range(span.start, span.end)):
            taken.update(range(span.start, span.end))
            yield span


def uncrossed(spans: Iterable[S]) -> Iterator[S]:
    """Yield each span that neither crosses nor repeats one that was yielded before it."""
    seen: set[tuple[int, int]] = set()
    furthest_end: dict[int, int] = {}  # Of the spans that start at an offset.
    earliest_start: dict[int, int] = {}  # Of the spans that end at an offset.
    for span in spans:
        start, end = span.start, span.end
        crosses = any(
            furthest_end.get(at, end) > end or earliest_start.get(at, start) < start
            for at in range(start + 1, end)
        )
        if not crosses and (start, end) not in seen:
            seen.add((start, end))
            furthest_end[start] = max(end, furthest_end.get(start, end))
            earliest_start[end] = min(start, earliest_start.get(end, start))
            yield span


def families(entities: Iterable[Entity]) -> list[tuple[Entity, list[Entity]]]:
    """Return each outermost entity, with all the entities inside it."""
    found: list[tuple[Entity, list[Entity]]] = []
    for entity in in_order(entities):
        if found and contains(found[-1][0], entity):
            found[-1][1].append(entity)
        else:
            found.append((entity, []))
    return found


def outermost(entities: Iterable[Entity]) -> tuple[Entity, ...]:
    """Return the entities that lie inside no other."""
    return tuple(outer for outer, _ in families(entities))


def levels(tagging: Tagging) -> list[Tagging]:
    """Return the text once for each depth of nesting, with the entities of that depth."""
    found = [Tagging(tagging.text, outermost(tagging.entities))]
    inner = [entity for _, inside in families(tagging.entities) for entity in inside]
    return found + levels(Tagging(tagging.text, tuple(inner))) if inner else found
