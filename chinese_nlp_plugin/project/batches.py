"""Asking a model about many parts: small ones share a batch, and large ones take several."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from chinese_nlp_plugin.project.failures import naming
from chinese_nlp_plugin.project.parts import Part
from chinese_nlp_plugin.reports.results import Answered, Result

Question = TypeVar("Question")

BATCH = 32_768  # Characters.
WATCHED_BATCH = 2_048  # For someone who waits for a progress bar to move, or for a question.

_BYTES_IN_A_CHARACTER = 3
_LEAST_SIZE = 256  # Bytes that even an empty part counts for, so that not too many are held.


@dataclass(frozen=True)
class Batcher(Generic[Question, Result]):
    """``questions`` gives one question for each passage of a part; ``answer`` answers a batch.

    ``advance`` is told how many more bytes of input are done.
    """

    questions: Callable[[Part], Sequence[Question]]
    answer: Callable[[Sequence[Question]], Iterable[Result]]
    characters: int = BATCH
    advance: Callable[[float], object] = lambda size: None

    def answered(self, parts: Iterable[Part]) -> Iterator[Answered[Result]]:
        """Each part with its results, in order. Only one group of parts is held at a time."""
        for group in self._groups(parts):
            with naming(max(group, key=lambda part: part.size).document.name):
                results = self._results(group)
            start = 0
            for part in group:
                end = start + len(part.document.passages)
                yield Answered(part.document, results[start:end], part.first_line, part.format)
                start = end

    def _groups(self, parts: Iterable[Part]) -> Iterator[list[Part]]:
        group: list[Part] = []
        size = 0
        for part in parts:
            group.append(part)
            size += max(part.size, _LEAST_SIZE)
            if part.is_awaited or size >= _BYTES_IN_A_CHARACTER * self.characters:
                yield group
                group, size = [], 0
        if group:
            yield group

    def _results(self, group: Sequence[Part]) -> list[Result]:
        questions: list[Question] = []
        lengths: list[int] = []
        for part in group:
            questions += self.questions(part)
            lengths += [len(passage.text) + 1 for passage in part.document.passages]
        size, length = sum(part.size for part in group), sum(lengths)
        results: list[Result] = []
        for batch in self._batches(lengths):
            results += self.answer(questions[batch])
            self.advance(size * sum(lengths[batch]) / length)
        if not questions:
            self.advance(size)
        return results

    def _batches(self, lengths: Sequence[int]) -> Iterator[slice]:
        """Consecutive slices. What is left at the end joins the last one if it is small."""
        start, filled, left = 0, 0, sum(lengths)
        for end, length in enumerate(lengths, 1):
            filled, left = filled + length, left - length
            if not left or (filled >= self.characters and left >= self.characters / 2):
                yield slice(start, end)
                start, filled = end, 0
