"""Batches of sequences of like length, so that little is spent on padding."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from math import inf
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

S = TypeVar("S", bound=Sized)
R = TypeVar("R")
_GROUP_SIZE = 32_768  # Characters.


class Limits(NamedTuple):
    """The most that a batch may hold."""

    tokens: float = inf  # Padding included.
    padding: float = inf
    sentences: float = inf


def pad(rows: Sequence[NDArray[Any]], value: float) -> NDArray[Any]:
    """Stack arrays of different lengths, padded on the right."""
    shape = (len(rows), max(map(len, rows)), *rows[0].shape[1:])
    padded = np.full(shape, value, dtype=rows[0].dtype)
    for index, row in enumerate(rows):
        padded[index, : len(row)] = row
    return padded


def fill_batches(
    order: Iterable[int], length: Callable[[int], int], limits: Limits
) -> Iterator[list[int]]:
    """Group indices in their order. An item too long for ``limits`` is a batch of its own."""
    batch: list[int] = []
    longest = real = 0
    for index in order:
        longest, real = max(longest, length(index)), real + length(index)
        tokens = longest * (len(batch) + 1)
        if batch and (
            tokens > limits.tokens
            or tokens - real > limits.padding
            or len(batch) >= limits.sentences
        ):
            yield batch
            batch, longest, real = [], length(index), length(index)
        batch.append(index)
    if batch:
        yield batch


def map_batched(
    function: Callable[[list[S]], Iterable[R]], items: Sequence[S], limits: Limits
) -> list[R]:
    """Apply ``function`` to batches sorted by length, and give results in the items' order."""
    order = sorted(range(len(items)), key=lambda index: len(items[index]))
    results: dict[int, R] = {}
    for batch in fill_batches(order, lambda index: len(items[index]), limits):
        results.update(zip(batch, function([items[index] for index in batch]), strict=True))
    return [results[index] for index in range(len(items))]


def in_groups(texts: Iterable[str]) -> Iterator[list[str]]:
    """Yield consecutive texts in groups: enough to sort into even batches, but never all."""
    if isinstance(texts, str):
        raise TypeError("expected an iterable of texts, not one string")
    group, size = [], 0
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise TypeError(f"expected a string, not {type(text).__name__}, at index {index}")
        group.append(text)
        size += len(text) + 1
        if size >= _GROUP_SIZE:
            yield group
            group, size = [], 0
    if group:
        yield group
