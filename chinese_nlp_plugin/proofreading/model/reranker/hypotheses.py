"""Joining candidate characters into word-level corrections."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from chinese_nlp_plugin.proofreading.model.candidates import Candidate
from chinese_nlp_plugin.storage.word_counts import LONGEST_WORD, WordCounts, skeleton


@dataclass(frozen=True)
class Hypothesis:
    """``text[start:end]`` should read ``replacement``.

    ``text`` is the reading, with the likely wrong characters of other words corrected. The
    network gives the hypothesis ``probability``, and gives the place as it stands ``kept``.
    """

    text: str
    start: int
    end: int
    replacement: str
    kind: str
    probability: float
    kept: float

    @property
    def original(self) -> str:
        return self.text[self.start : self.end]

    @property
    def mended(self) -> str:
        return self.text[: self.start] + self.replacement + self.text[self.end :]

    def changed_offsets(self) -> list[int]:
        """Return where a wrong spelling differs from its replacement."""
        pairs = enumerate(zip(self.original, self.replacement, strict=True), self.start)
        return [at for at, (old, new) in pairs if old != new]


def _with_best_options(text: str, candidates: Iterable[Candidate]) -> str:
    characters = list(text)
    for candidate in candidates:
        characters[candidate.start] = next(iter(candidate.options))
    return "".join(characters)


def _in_one_word(draft: str, first: int, second: int, counts: WordCounts) -> bool:
    if second - first >= LONGEST_WORD:
        return False
    position = max(0, first - LONGEST_WORD)
    for word in counts.segment(skeleton(draft[position : second + LONGEST_WORD])):
        position += len(word)
        if position > first:
            break
    return position > second


def _by_word(text: str, wrong: Sequence[Candidate], counts: WordCounts) -> list[list[Candidate]]:
    """Group the candidates whose best options would make one word."""
    draft = _with_best_options(text, wrong)
    words: list[list[Candidate]] = []
    for candidate in wrong:
        if words and _in_one_word(draft, words[-1][0].start, candidate.start, counts):
            words[-1].append(candidate)
        else:
            words.append([candidate])
    return words


def _single(text: str, candidate: Candidate) -> list[Hypothesis]:
    start, end, kind, kept = candidate.start, candidate.end, candidate.kind, candidate.kept
    return [
        Hypothesis(text, start, end, new, kind, p, kept) for new, p in candidate.options.items()
    ]


def _joint(text: str, word: Sequence[Candidate]) -> list[Hypothesis]:
    """Return the rivals for a word with several candidates.

    One changes them all. The others change those that the search chose or, if it chose none, one.
    """
    chosen = [candidate for candidate in word if candidate.chosen]
    parts = [chosen] if chosen else [[candidate] for candidate in word]
    start, end = word[0].start, word[-1].end
    kept = math.prod(candidate.kept for candidate in word)
    rivals = []
    for changed in [word, *parts] if len(chosen) < len(word) else [word]:
        probability = math.prod(max(c.options.values()) if c in changed else c.kept for c in word)
        replacement = _with_best_options(text, changed)[start:end]
        rivals.append(Hypothesis(text, start, end, replacement, "spelling", probability, kept))
    return rivals


def rival_hypotheses(
    text: str, candidates: Sequence[Candidate], counts: WordCounts
) -> Iterator[list[Hypothesis]]:
    """Yield the rival corrections of each doubtful word or slip in a reading's text."""
    wrong = [candidate for candidate in candidates if candidate.kind == "spelling"]
    slips = [[candidate] for candidate in candidates if candidate.kind != "spelling"]
    draft = _with_best_options(text, (candidate for candidate in wrong if candidate.chosen))
    for word in (*_by_word(text, wrong, counts), *slips):
        start, end = word[0].start, word[-1].end
        if word[0].kind != "spelling":  # A wrong character beside a slip may be the same error.
            start, end = max(0, start - 1), end + 1
        context = draft[:start] + text[start:end] + draft[end:]
        yield _single(context, word[0]) if len(word) == 1 else _joint(context, word)
