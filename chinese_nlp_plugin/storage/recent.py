"""A bounded mapping that forgets what has gone unused the longest."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from typing import Any


class Recent:
    """Keeps the ``size`` values that were used last, by digest. Threads may share it."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[bytes, Any] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, keys: Iterable[bytes]) -> dict[bytes, Any]:
        with self._lock:
            found = {key: self._values[key] for key in keys if key in self._values}
            for key in found:
                self._values.move_to_end(key)
            return found

    def put(self, entries: Mapping[bytes, Any]) -> None:
        with self._lock:
            self._values.update(entries)
            while len(self._values) > self._size:
                self._values.popitem(last=False)
