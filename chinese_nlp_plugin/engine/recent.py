"""The cache of a server, which lives in memory."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

_V = TypeVar("_V")

REMEMBERED = 8192


class Recent(Generic[_V]):
    """The values that were used last, by digest. Threads may share it."""

    def __init__(self) -> None:
        self._values: OrderedDict[str, _V] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, keys: Iterable[str]) -> dict[str, _V]:
        with self._lock:
            found = {key: self._values[key] for key in keys if key in self._values}
            for key in found:
                self._values.move_to_end(key)
            return found

    def put(self, entries: Mapping[str, _V]) -> None:
        with self._lock:
            self._values.update(entries)
            while len(self._values) > REMEMBERED:
                self._values.popitem(last=False)
