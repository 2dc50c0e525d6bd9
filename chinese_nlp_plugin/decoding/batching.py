"""Batches of sequences of like length, so that little is spent on padding."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

S = TypeVar("S", bound=Sized)
R = TypeVar("R")

MAX_TOKENS = 1024


def pad(rows: Sequence[NDArray[Any]], value: float) -> NDArray[Any]:
    """Stack arrays of different lengths, padded on the right."""
    shape = (len(rows), max(map(len, rows)), *rows[0].shape[1:])
    padded = np.full(shape, value, dtype=rows[0].dtype)
    for index, row in enumerate(rows):
        padded[index, : len(row)] = row
    return padded


def fill_batches(
    order: Iterable[int],
    length: Callable[[int], int],
    max_tokens: int | None,
    max_sentences: int | None = None,
) -> Iterator[list[int]]:
    """Group indices in their order. An item longer than ``max_tokens`` is a batch of its own."""
    batch: list[int] = []
    longest = 0
    for index in order:
        longest = max(longest, length(index))
        too_large = max_tokens is not None and longest * (len(batch) + 1) > max_tokens
        if batch and (too_large or len(batch) == max_sentences):
            yield batch
            batch, longest = [], length(index)
        batch.append(index)
    if batch:
        yield batch


def map_batched(
    function: Callable[[list[S]], Iterable[R]], items: Sequence[S], max_tokens: int = MAX_TOKENS
) -> list[R]:
    """Apply ``function`` to batches sorted by length, and give results in the items' order."""
    order = sorted(range(len(items)), key=lambda index: len(items[index]))
    results: dict[int, R] = {}
    for batch in fill_batches(order, lambda index: len(items[index]), max_tokens):
        results.update(zip(batch, function([items[index] for index in batch]), strict=True))
    return [results[index] for index in range(len(items))]


def chunks(texts: Iterable[str], characters: int = 32_768) -> Iterator[list[str]]:
    """Consecutive texts, enough at a time to sort into even batches, and never all of a stream."""
    if isinstance(texts, str):
        raise TypeError("expected an iterable of texts, not one string")
    chunk, size = [], 0
    for text in texts:
        if not isinstance(text, str):
            raise TypeError(f"expected a string, not {type(text).__name__}")
        chunk.append(text)
        size += len(text) + 1
        if size >= characters:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
