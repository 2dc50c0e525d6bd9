"""A tagger's network behind the cache of answers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from chinese_nlp_plugin.decoding.batching import pad
from chinese_nlp_plugin.decoding.viterbi import Scores
from chinese_nlp_plugin.decoding.vocabulary import PAD, Ids
from chinese_nlp_plugin.storage.answers import Answers


class CachedTagger:
    """A ``TaggingModel`` that gives ``network`` only the windows that it has not read yet."""

    def __init__(self, network: Any, answers: Answers) -> None:
        self._network, self._answers = network, answers

    def __getattr__(self, name: str) -> Any:
        return getattr(self._network, name)

    def emissions(self, tokens: Ids) -> Scores:
        windows = [row[row != PAD].tolist() for row in tokens]
        rows = self._answers.recall(self._network.fingerprint, windows, self._emit)
        return pad([np.asarray(row, np.float32) for row in rows], 0)

    def _emit(self, windows: list[list[int]]) -> Iterator[Scores]:
        emissions = self._network.emissions(pad([np.array(ids, np.int64) for ids in windows], PAD))
        # A copy does not keep the whole batch alive. The last token, EOS, has no emissions.
        return (row[: len(ids) - 1].copy() for row, ids in zip(emissions, windows, strict=True))
