"""Readings of any length, cut into the pieces that the corrector's network takes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from chinese_nlp_plugin.decoding.batching import Limits, map_batched, pad
from chinese_nlp_plugin.decoding.search import Problem
from chinese_nlp_plugin.decoding.vocabulary import PAD, Ids, Vocabulary
from chinese_nlp_plugin.text.reading import Reading
from chinese_nlp_plugin.text.splitting import Window, windows

R = TypeVar("R")


@dataclass(frozen=True)
class EncodedWindow:
    """One window of reading number ``number``, as text and in the source's ids."""

    number: int
    window: Window
    text: str
    tokens: Ids

    def __len__(self) -> int:
        return len(self.tokens)

    def answers_for(self, index: int) -> bool:
        """Whether the answer at this index counts here, and not in an overlapping window."""
        at, window = self.window.start + index, self.window
        return window.keep_start <= at < window.keep_end or at == window.keep_end == window.end


class WindowEncoder:
    """Splits text into padded batches of ids, for one pair of vocabularies."""

    def __init__(self, source: Vocabulary, target: Vocabulary) -> None:
        self._source = source
        self._copy_ids = source.ids_in(target)
        self._editable = target.han_mask()[self._copy_ids]  # For each source id.

    def problem(self, rows: Sequence[Ids]) -> Problem:
        """The batch of these sentences, in which every Han character is free to change."""
        tokens = pad(rows, PAD)
        return Problem(tokens, self._copy_ids[tokens], self._editable[tokens])

    def windows(self, readings: Sequence[Reading]) -> Iterator[EncodedWindow]:
        """Yield each window that has something to edit, in order."""
        for number, reading in enumerate(readings):
            for window in windows(reading.text):
                text = reading.text[window.start : window.end]
                tokens = self._source.encode(text)
                if self._editable[tokens].any():
                    yield EncodedWindow(number, window, text, tokens)

    def solve(
        self, readings: Sequence[Reading], solver: Callable[[Problem], Iterable[R]], limits: Limits
    ) -> Iterable[tuple[EncodedWindow, R]]:
        """Each piece that has something to edit, in order, with its row of the solver's answer."""

        def solve_batch(batch: list[EncodedWindow]) -> Iterable[R]:
            return solver(self.problem([piece.tokens for piece in batch]))

        pieces = list(self.windows(readings))
        return zip(pieces, map_batched(solve_batch, pieces, limits), strict=True)
