"""Converts a model's stored weights to the files of a self-contained int8 ONNX folder."""

from __future__ import annotations

import threading
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

import numpy as np
import safetensors.numpy
from tqdm import tqdm

from chinese_nlp_plugin.decoding.batching import pad
from chinese_nlp_plugin.decoding.vocabulary import PAD, Ids, Vocabulary
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.runtimes.onnx.graphs import tagger
from chinese_nlp_plugin.runtimes.onnx.graphs.corrector import CorrectorGraphs
from chinese_nlp_plugin.runtimes.onnx.graphs.graph import Array
from chinese_nlp_plugin.runtimes.onnx.graphs.quantisation import quantise
from chinese_nlp_plugin.runtimes.onnx.graphs.support import has_foreign_encoder
from chinese_nlp_plugin.runtimes.onnx.graphs.weights import Weights, WeightsMismatch
from chinese_nlp_plugin.runtimes.onnx.runtime import DECODER, ENCODER, INNER, SLIPS, TAGGER
from chinese_nlp_plugin.runtimes.onnx.sessions import GRAPH_ERRORS
from chinese_nlp_plugin.storage import model_folder
from chinese_nlp_plugin.storage.model_folder import SPELLING, ModelFolder, ModelSpec
from chinese_nlp_plugin.storage.tagger_config import TaggerConfig

NamedContents = Iterator[tuple[str, bytes]]

# The calibration sample. Any prose with punctuation and common words finds BERT's large channels.
_PROSE = (
    "昨天下午，市政府在北京召开了新闻发布会，介绍今年前3个月的经济情况。",
    "“你吃饭了吗？”王小明问。我说：还没有呢，等一会儿再去吧！",
    "合同双方应当按照约定履行义务、承担责任；任何一方不得擅自变更（见第12条）。",
    "这种药每日服用两次，可以缓解头痛和发热，但是对儿童的效果并不明显",
)


class _Progress(tqdm):
    """A bar that leaves no thread behind, and does not fix multiprocessing's start method."""

    monitor_interval = 0
    _lock = threading.RLock()


def convert_folder(folder: ModelFolder) -> dict[str, bytes]:
    """Return the files of the ONNX folder that is equivalent to a torch folder."""
    stored = folder.weights()
    try:
        payload = onnx_payload(folder.spec, stored)
    except InputError:
        raise
    except (TypeError, LookupError, ValueError, ArithmeticError, *GRAPH_ERRORS) as error:
        cause = str(error).partition("\n")[0]
        cause = f"the weights do not fit the network: {cause}"
        raise model_folder.damaged(folder.path, cause) from None
    spec = replace(folder.spec, base=None, base_fingerprint=None)
    return model_folder.folder_files(spec, "onnx", payload, card="")


def onnx_payload(spec: ModelSpec, stored: Mapping[str, Array]) -> dict[str, bytes]:
    """Build an ONNX folder's graphs and weights, by file name, from a torch folder's weights."""
    pretrained = _base_weights(spec)
    steps = 3 + bool(spec.network.get("slips"))  # Reading the base, and then each file.
    with _Progress(
        desc=f"Building the int8 {spec.job} model",
        total=steps,
        bar_format="{desc} |{bar:20}| {elapsed}",
        leave=False,
        disable=None,  # Unless stderr is a terminal.
    ) as progress:
        weights = Weights({**pretrained, **stored})
        progress.update()
        source = Vocabulary(spec.source)
        prose = pad([source.encode(text) for text in _PROSE], PAD)
        if spec.job == SPELLING:
            files = _corrector_files(spec, weights, prose)
        else:
            files = _tagger_files(spec, weights, stored, prose)
        payload = {}
        for name, contents in files:
            payload[name] = contents
            progress.update()
    if unused := stored.keys() - weights.used:
        raise WeightsMismatch(f"{min(unused)} should be absent")
    return payload


def _base_weights(spec: ModelSpec) -> dict[str, Array]:
    """Return the weights that a frozen base supplies, under the network's names."""
    if spec.base is None:
        return {}
    from chinese_nlp_plugin.storage.base_files import BaseFiles  # This loads the hub's client.
    from chinese_nlp_plugin.storage.bert_names import as_lse_weights

    base = BaseFiles(spec.base)
    base.check(spec.base_fingerprint)
    if spec.job == SPELLING:
        source, target = Vocabulary(spec.source), Vocabulary(spec.target)
        return dict(as_lse_weights(base, spec.network["encoder_layers"], source, target))
    return {f"embed.bert.{name}": array for name, array in base.arrays.items()}


def _corrector_files(spec: ModelSpec, weights: Weights, prose: Ids) -> NamedContents:
    graphs = CorrectorGraphs(spec, weights)
    encoder, states = quantise(graphs.encoder, {"tokens": prose})
    yield ENCODER, encoder

    memory = {"states": states, "tokens": prose}
    copy = Vocabulary(spec.source).ids_in(Vocabulary(spec.target))[prose]
    written = {"previous": np.roll(copy, 1, axis=1), "steps": np.flatnonzero(prose != PAD)}
    yield DECODER, quantise(graphs.decoder, memory | written)[0]
    if graphs.config.slips:
        yield SLIPS, quantise(graphs.slips, memory)[0]


def _tagger_files(
    spec: ModelSpec, weights: Weights, stored: Mapping[str, Array], prose: Ids
) -> NamedContents:
    config = TaggerConfig(**spec.network)
    embedder: tagger.Embedder
    if has_foreign_encoder(spec):
        from chinese_nlp_plugin.runtimes.onnx.graphs.traced import (
            TracedEmbedder,  # This loads torch.
        )

        embedder = TracedEmbedder(spec, stored, prose)
        weights.used.update(name for name in stored if name.startswith("embed."))
    else:
        embedder = tagger.embedder(config, weights)
    graph, _ = quantise(partial(tagger.emissions, config, weights, embedder), {"tokens": prose})
    yield TAGGER, graph

    scores = tagger.transitions(weights / "crf", spec.target)._asdict()
    if config.inner_dim:
        inner = tagger.transitions(weights / "inner" / "crf", spec.target)
        scores |= {INNER + name: score for name, score in inner._asdict().items()}
    yield model_folder.WEIGHTS, safetensors.numpy.save(scores)
