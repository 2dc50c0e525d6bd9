"""Runs the graphs in ONNX Runtime. This needs neither torch, fairseq nor the hub.

Each sentence is run on its own, without its padding. An int8 product takes its scale from the whole
of its input, so in a batch a sentence's answer would depend on its neighbours. A batch is faster
only in that its sentences share out the CPU's cores.
"""

from __future__ import annotations

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from chinese_nlp_plugin.decoding.batching import Limits, pad
from chinese_nlp_plugin.decoding.search import Mask
from chinese_nlp_plugin.decoding.viterbi import Scores, Transitions
from chinese_nlp_plugin.decoding.vocabulary import PAD, Ids, Vocabulary
from chinese_nlp_plugin.runtimes.onnx.sessions import in_parallel, session
from chinese_nlp_plugin.storage.model_folder import SPELLING, ModelFolder, checksum

ENCODER, DECODER, SLIPS, TAGGER = "encoder.onnx", "decoder.onnx", "slips.onnx", "tagger.onnx"
INNER = "inner."  # The prefix of the inner level's transitions, in a tagger's weights.
ONNX_LIMITS = Limits(tokens=4096)


class Encoded(NamedTuple):
    """The encoder's output for one sentence, with its input."""

    states: Scores  # (1, time, dim)
    tokens: Ids  # (1, time)


def _open_graph(folder: ModelFolder, name: str) -> Any:
    """Open a session for one of the folder's graphs, which must match its checksum.

    Given a path, ONNX Runtime needs half the time and memory that it needs given the bytes.
    """
    path = folder.path / name
    with suppress(OSError):
        if checksum(path) == folder.checksums.get(name) and str(path).isprintable():
            return session(path)
    return session(folder.read(name))  # This reports damage, and takes a path that is not UTF-8.


def _sentences(tokens: Ids) -> list[Ids]:
    """Return each row without its padding, as a batch of one."""
    return [row[row != PAD][None] for row in tokens]


def _best(scores: Scores, k: int) -> tuple[Ids, Scores]:
    """Return the columns of each row's ``k`` highest scores, best first, and those scores."""
    if k == 1:
        ids = scores.argmax(axis=1)[:, None]
    else:
        unordered = np.argpartition(-scores, k - 1, axis=1)[:, :k]
        order = np.argsort(-np.take_along_axis(scores, unordered, axis=1), axis=1)
        ids = np.take_along_axis(unordered, order, axis=1)
    return ids, np.take_along_axis(scores, ids, axis=1)


class OnnxCorrector:
    """A ``SpellingModel``."""

    limits = ONNX_LIMITS
    fingerprint: str

    def __init__(self, folder: ModelFolder) -> None:
        self.source, self.target = Vocabulary(folder.spec.source), Vocabulary(folder.spec.target)
        names = (
            [ENCODER, DECODER, SLIPS] if folder.spec.network.get("slips") else [ENCODER, DECODER]
        )
        self._sessions = {name: _open_graph(folder, name) for name in names}

    def _run(self, graph: str, **inputs: Ids | Scores) -> Scores:
        return self._sessions[graph].run(None, inputs)[0]

    def encode(self, tokens: Ids) -> list[Encoded]:
        def encode_one(sentence: Ids) -> Encoded:
            return Encoded(self._run(ENCODER, tokens=sentence), sentence)

        return in_parallel(encode_one, _sentences(tokens))

    def predict(
        self, memory: list[Encoded], rows: Ids, previous: Ids, where: Mask, k: int
    ) -> tuple[Ids, Scores]:
        def predict_one(drafts: Ids) -> tuple[Ids, Scores]:
            states, tokens = memory[rows[drafts[0]]]
            written = np.flatnonzero(where[drafts].any(axis=0))[-1] + 1
            scores = self._run(
                DECODER,
                states=states.repeat(len(drafts), axis=0),
                tokens=tokens.repeat(len(drafts), axis=0),
                previous=previous[drafts, :written],
                steps=np.flatnonzero(where[drafts, :written]),
            )
            return _best(scores, k)

        asked = np.flatnonzero(where.any(axis=1))
        if not asked.size:
            return np.empty((0, k), np.int64), np.empty((0, k), np.float32)
        # Neighbouring drafts of one sentence, such as its beams, are run together.
        by_sentence = np.split(asked, np.flatnonzero(np.diff(rows[asked])) + 1)
        answers = in_parallel(predict_one, by_sentence)
        return np.concatenate([ids for ids, _ in answers]), np.concatenate([s for _, s in answers])

    def slips(self, memory: list[Encoded]) -> Scores:
        return pad(in_parallel(lambda one: self._run(SLIPS, **one._asdict())[0], memory), 0)


class OnnxTagger:
    """A ``TaggingModel``."""

    limits = ONNX_LIMITS
    fingerprint: str

    def __init__(self, folder: ModelFolder) -> None:
        self.source, self.tags = Vocabulary(folder.spec.source), folder.spec.target
        scores = folder.weights()
        self.transitions = Transitions(*(scores[name] for name in Transitions._fields))
        inner = [scores[INNER + name] for name in Transitions._fields if INNER + name in scores]
        self.inner_transitions = Transitions(*inner) if inner else None
        self._session = _open_graph(folder, TAGGER)

    def emissions(self, tokens: Ids) -> Scores:
        def emit_one(sentence: Ids) -> Scores:
            return self._session.run(None, {"tokens": sentence})[0][0]

        return pad(in_parallel(emit_one, _sentences(tokens)), 0)


def load(folder: ModelFolder) -> OnnxCorrector | OnnxTagger:
    """Load an ONNX folder, behind the interface that ``decoding`` needs."""
    return OnnxCorrector(folder) if folder.spec.job == SPELLING else OnnxTagger(folder)
