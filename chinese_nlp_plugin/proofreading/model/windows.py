"""Readings of any length, cut into the windows that the corrector's network takes."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from chinese_nlp_plugin.decoding.batching import Limits, map_batched, pad
from chinese_nlp_plugin.decoding.search import Problem
from chinese_nlp_plugin.decoding.vocabulary import PAD, Ids, Vocabulary
from chinese_nlp_plugin.text.reading import Reading
from chinese_nlp_plugin.text.splitting import Window, windows

R = TypeVar("R")

# All but the first letter of a Latin word, or of words that spaces or a name's marks join.
_REST_OF_LATIN = re.compile("(?<=[A-Za-z])[A-Za-z0-9 _./-]*[A-Za-z]")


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
        """Return whether the answer at this index counts here, and not in an overlapping window."""
        at, window = self.window.start + index, self.window
        return window.keep_start <= at < window.keep_end or at == window.keep_end == window.end


class WindowEncoder:
    """Splits text into padded batches of ids, for one pair of vocabularies."""

    def __init__(self, source: Vocabulary, target: Vocabulary, joins_latin: bool = False) -> None:
        self._source, self._joins_latin = source, joins_latin
        self._copy_ids = source.ids_in(target)
        self._editable = target.han_mask[self._copy_ids]  # For each source id.

    def shorten(self, text: str) -> tuple[str, Sequence[int]]:
        """Return what the network reads of a text, and the offset of each character and the end.

        With ``joins_latin``, Latin words in a row are read as one token: their first letter.
        """
        runs = _REST_OF_LATIN.finditer(text) if self._joins_latin else ()
        skipped = {at for run in runs for at in range(*run.span())}
        if not skipped:
            return text, range(len(text) + 1)
        kept = [at for at in range(len(text)) if at not in skipped]
        return "".join(text[at] for at in kept), [*kept, len(text)]

    def problem(self, rows: Sequence[Ids]) -> Problem:
        """Return a batch of these windows, in which every Han character is free to change."""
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
        """Return each window that has something to edit, with its row of the solver's answer."""

        def solve_batch(batch: list[EncodedWindow]) -> Iterable[R]:
            return solver(self.problem([window.tokens for window in batch]))

        encoded = list(self.windows(readings))
        return zip(encoded, map_batched(solve_batch, encoded, limits), strict=True)
