"""Which words follow one another in the clean text of a training run."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise


class Bigrams:
    """``following[a][b]`` and ``preceding[b][a]`` both count the word b just after the word a."""

    def __init__(self, sentences: Iterable[Sequence[str]]) -> None:
        self.counts: Counter[str] = Counter()
        self.following: dict[str, Counter[str]] = defaultdict(Counter)
        self.preceding: dict[str, Counter[str]] = defaultdict(Counter)
        for words in sentences:
            self.counts.update(words)
            for first, second in pairwise(words):
                self.following[first][second] += 1
                self.preceding[second][first] += 1

    def attest(self, *words: str) -> bool:
        """Return whether the text has each of the words directly after the one before it."""
        return all(second in self.following[first] for first, second in pairwise(words))

    def between(self, before: str, after: str) -> dict[str, float]:
        """Return the words that fit between two others, each weighted by how well it fits."""
        following, preceding = self.following[before], self.preceding[after]
        fitting = sorted(following.keys() & preceding.keys())
        return {word: following[word] * preceding[word] / self.counts[word] for word in fitting}
