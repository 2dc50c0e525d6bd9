"""Stores approximate counts of millions of strings, in three bytes each, by their hashes."""

from __future__ import annotations

import zlib
from bisect import bisect_left
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]

_BUCKETS = 1 << 16
_LEVELS_PER_DOUBLING = 8  # A count is stored as its logarithm, to within 5%.
_COUNT_OF_LEVEL = [2 ** (level / _LEVELS_PER_DOUBLING) for level in range(256)]


def _hash(string: str) -> int:
    return zlib.crc32(string.encode("utf-16-le", "surrogatepass"))


def pack(counts: Mapping[str, float]) -> Arrays:
    """Return the arrays of a ``HashedCounts``. Each count must be at least 1.

    The hashes are sorted. Their upper halves name a bucket, so only the lower halves are kept.
    """
    hashes = np.fromiter(map(_hash, counts), np.uint32, len(counts))
    levels = np.log2(np.fromiter(counts.values(), np.float64, len(counts))) * _LEVELS_PER_DOUBLING
    order = np.lexsort((-levels, hashes))  # Of two strings with one hash, the commoner is found.
    buckets, keys = np.divmod(hashes[order], _BUCKETS)
    return {
        "starts": np.searchsorted(buckets, np.arange(_BUCKETS + 1)).astype(np.uint32),
        "keys": keys.astype(np.uint16),
        "levels": levels[order].round().clip(0, 255).astype(np.uint8),
    }


class HashedCounts:
    """Looks counts up. With a million strings stored, 1 absent string in 4,000 gets a count."""

    def __init__(self, arrays: Arrays) -> None:
        self._starts, self._keys = arrays["starts"].data, arrays["keys"].data
        self._levels = arrays["levels"].data
        # The rival corrections of one place ask about nearly the same strings.
        self.count = lru_cache(maxsize=2048)(self._look_up)

    def __getitem__(self, string: str) -> float:
        """Return the string's count, or 0."""
        return self.count(string)

    def _look_up(self, string: str) -> float:
        bucket, key = divmod(_hash(string), _BUCKETS)
        end = self._starts[bucket + 1]
        index = bisect_left(self._keys, key, self._starts[bucket], end)
        found = index < end and self._keys[index] == key
        return _COUNT_OF_LEVEL[self._levels[index]] if found else 0.0
