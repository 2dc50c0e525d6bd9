"""Finding listed words in a text."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator


class Matcher:
    """Finds words in a time that grows with their different lengths, not with their number."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = frozenset(words)
        # The lengths of the words that start with these two characters.
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for word in self._words:
            if len(word) > 1:
                self._lengths[word[:2]].add(len(word))
        firsts = re.escape("".join(sorted({word[:1] for word in self._words})))
        self._first_character = re.compile(f"[{firsts}]" if firsts else "(?!)")

    def find(self, text: str) -> Iterator[tuple[int, int]]:
        """The span of every occurrence, overlapping ones too."""
        for first in self._first_character.finditer(text if self._words else ""):
            start = first.start()
            if first[0] in self._words:
                yield start, start + 1
            for length in self._lengths.get(text[start : start + 2], ()):
                if start + length <= len(text) and text[start : start + length] in self._words:
                    yield start, start + length
