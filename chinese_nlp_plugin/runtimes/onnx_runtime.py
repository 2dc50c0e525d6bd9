"""Inference in ONNX Runtime. This needs neither torch, fairseq nor the hub."""

from __future__ import annotations

import os
from typing import Any

import numpy as np

from chinese_nlp_plugin.decoding.batching import Limits
from chinese_nlp_plugin.decoding.search import Mask
from chinese_nlp_plugin.decoding.viterbi import Scores, Transitions
from chinese_nlp_plugin.model_folder import SPELLING, ModelFolder
from chinese_nlp_plugin.text.vocabulary import Ids, Vocabulary

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

onnxruntime.disable_telemetry_events()
VERSION = onnxruntime.__version__
ENCODER, DECODER, TAGGER = "encoder.onnx", "decoder.onnx", "tagger.onnx"
# Weights are packed once, so a batch costs little to start, and a small one stays in the cache.
ONNX_LIMITS = Limits(tokens=256, padding=16)


def session(graph: bytes) -> Any:
    """A session that, like torch, obeys ``OMP_NUM_THREADS``."""
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    threads = os.environ.get("OMP_NUM_THREADS", "")
    options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
    # A corrector has three sessions, and the threads of an idle one must not spin.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


class OnnxCorrector:
    """A ``SpellingModel``."""

    limits = ONNX_LIMITS

    def __init__(self, folder: ModelFolder) -> None:
        self.source, self.target = Vocabulary(folder.spec.source), Vocabulary(folder.spec.target)
        self._encoder, self._decoder = (session(folder.read(name)) for name in (ENCODER, DECODER))

    def encode(self, tokens: Ids) -> tuple[Scores, Ids]:
        return self._encoder.run(None, {"tokens": tokens})[0], tokens

    def predict(
        self, memory: tuple[Scores, Ids], rows: Ids, previous: Ids, where: Mask, k: int
    ) -> tuple[Ids, Scores]:
        states, tokens = memory
        inputs = {"states": states[rows], "tokens": tokens[rows], "previous": previous}
        (scores,) = self._decoder.run(None, inputs | {"steps": np.flatnonzero(where)})
        ids = scores.argmax(axis=1)[:, None] if k == 1 else np.argsort(-scores, axis=1)[:, :k]
        return ids, np.take_along_axis(scores, ids, axis=1)


class OnnxTagger:
    """A ``TaggingModel``."""

    limits = ONNX_LIMITS

    def __init__(self, folder: ModelFolder) -> None:
        self.source, self.tags = Vocabulary(folder.spec.source), folder.spec.target
        self.transitions = Transitions(**folder.weights())
        self._session = session(folder.read(TAGGER))

    def emissions(self, tokens: Ids) -> Scores:
        return self._session.run(None, {"tokens": tokens})[0]


def load(folder: ModelFolder) -> OnnxCorrector | OnnxTagger:
    """The folder's model, behind the interface that ``decoding`` needs."""
    return OnnxCorrector(folder) if folder.spec.job == SPELLING else OnnxTagger(folder)
