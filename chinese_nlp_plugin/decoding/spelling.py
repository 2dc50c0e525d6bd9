"""Texts of any length and either script, to the edits that a model proposes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from chinese_nlp_plugin.decoding.batching import Limits, map_batched, pad
from chinese_nlp_plugin.decoding.search import Mask, Problem, Search
from chinese_nlp_plugin.decoding.viterbi import Scores
from chinese_nlp_plugin.text import scripts
from chinese_nlp_plugin.text.annotations import Edit
from chinese_nlp_plugin.text.characters import fold
from chinese_nlp_plugin.text.splitting import Window, windows
from chinese_nlp_plugin.text.untouchable import untouchable
from chinese_nlp_plugin.text.vocabulary import PAD, Ids, Vocabulary

Spans = Iterable[tuple[int, int]]


@dataclass(frozen=True)
class _Reading:
    """One window of text number ``number``, as the model reads it."""

    number: int
    window: Window
    traditional: bool
    simplified: str
    tokens: Ids
    free: Mask

    def __len__(self) -> int:
        return len(self.tokens)


class Proposer:
    """Runs a search over windows of text, and turns what it changes into edits."""

    def __init__(self, source: Vocabulary, target: Vocabulary) -> None:
        self._source, self._target = source, target
        self.copy_ids = source.ids_in(target)
        self.editable = target.han_mask()[self.copy_ids]  # For each source id.

    def propose(
        self,
        search: Search,
        texts: Sequence[str],
        limits: Limits,
        locked: Sequence[Spans] | None = None,
    ) -> list[tuple[list[Edit], float]]:
        """For each text, its edits and their joint log-probability. ``locked`` spans stay."""
        readings = [
            reading
            for number, text in enumerate(texts)
            for reading in self._read(number, text, locked[number] if locked else ())
        ]
        answers = map_batched(lambda batch: self._search(search, batch), readings, limits)
        edits: list[list[Edit]] = [[] for _ in texts]
        totals = [0.0] * len(texts)
        for reading, (output, log_probs) in zip(readings, answers, strict=True):
            edits[reading.number] += self._edits(texts[reading.number], reading, output, log_probs)
            totals[reading.number] += float(log_probs.sum())
        return list(zip(edits, totals, strict=True))

    def _read(self, number: int, text: str, locked: Spans) -> Iterator[_Reading]:
        unlocked = np.ones(len(text), dtype=np.bool_)
        for start, end in (*locked, *untouchable(text)):
            unlocked[start:end] = False
        votes_of_all = scripts.traditional_votes(text)
        for window in windows(text):
            original = text[window.start : window.end]
            traditional = (scripts.traditional_votes(original) or votes_of_all) > 0
            simplified = scripts.to_simplified(original) if traditional else original
            tokens = self._source.encode(simplified)
            free = self.editable[tokens]
            free[:-1] &= unlocked[window.start : window.end]
            if free.any():
                yield _Reading(number, window, traditional, simplified, tokens, free)

    def _search(self, search: Search, batch: list[_Reading]) -> Iterator[tuple[Ids, Scores]]:
        tokens = pad([reading.tokens for reading in batch], PAD)
        free = pad([reading.free for reading in batch], False)
        return zip(*search(Problem(tokens, self.copy_ids[tokens], free)), strict=True)

    def _edits(
        self, text: str, reading: _Reading, output: Ids, log_probs: Scores
    ) -> Iterator[Edit]:
        window = reading.window
        changed = np.flatnonzero(output[: len(reading)] != self.copy_ids[reading.tokens]).tolist()
        if not changed:
            return
        written = list(reading.simplified)
        for index in changed:
            written[index] = self._target.symbols[output[index]]
        if reading.traditional:
            written = list(scripts.to_traditional("".join(written)))
        for index in changed:
            at, replacement = window.start + index, written[index]
            if window.keep_start <= at < window.keep_end and fold(replacement) != fold(text[at]):
                confidence = round(float(np.exp(log_probs[index])), 4)
                yield Edit(at, at + 1, text[at], replacement, confidence)
