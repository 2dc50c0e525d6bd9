"""Finding listed words in a text."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress, count
from operator import add


@lru_cache(maxsize=4)  # The checks search the same passage, one after another.
def pairs_in(text: str, distance: int = 1) -> list[str]:
    """Return each character joined to the one that stands ``distance`` places after it."""
    return list(map(add, text, text[distance:]))


class Matcher:
    """Finds words in a time that grows with their different lengths, not with their number."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = frozenset(words)
        # The lengths of the words that start with these two characters.
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for word in self._words:
            if len(word) > 1:
                self._lengths[word[:2]].add(len(word))
        singles = re.escape("".join(sorted(word for word in self._words if len(word) == 1)))
        self._single = re.compile(f"[{singles}]") if singles else None

    def find(self, text: str) -> Iterator[tuple[int, int]]:
        """Yield the span of every occurrence in order, overlapping ones too."""
        spans = [match.span() for match in self._single.finditer(text)] if self._single else []
        pairs = pairs_in(text) if self._lengths else ()
        for start in compress(count(), map(self._lengths.__contains__, pairs)):
            for length in self._lengths[text[start : start + 2]]:
                if start + length <= len(text) and text[start : start + length] in self._words:
                    spans.append((start, start + length))
        return iter(sorted(spans))
