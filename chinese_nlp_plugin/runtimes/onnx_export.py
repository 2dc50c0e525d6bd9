"""A network as self-contained int8 ONNX graphs."""

from __future__ import annotations

import io
from dataclasses import replace
from typing import Any

import numpy as np
import safetensors.numpy
import torch
from torch import Tensor, nn

from chinese_nlp_plugin import model_folder
from chinese_nlp_plugin.decoding.batching import pad
from chinese_nlp_plugin.errors import InputError, require
from chinese_nlp_plugin.modules.adapters import merge_adapters
from chinese_nlp_plugin.modules.lse import LSENetwork
from chinese_nlp_plugin.modules.network import Network
from chinese_nlp_plugin.modules.on_arrays import HanScores
from chinese_nlp_plugin.modules.tagger import TaggerNetwork
from chinese_nlp_plugin.runtimes import onnx_runtime
from chinese_nlp_plugin.runtimes.quantisation import balance, quantise, split_off_outliers
from chinese_nlp_plugin.text.vocabulary import EOS, PAD, UNK

Inputs = dict[str, Tensor]

_AXES = {
    "tokens": {0: "batch", 1: "time"},
    "states": {0: "batch", 1: "time"},
    "previous": {0: "batch", 1: "written"},
    "steps": {0: "steps"},
}
# Any prose shows which of BERT's channels are large, as long as it has marks and common words.
_PROSE = (
    "昨天下午，市政府在北京召开了新闻发布会，介绍今年前3个月的经济情况。",
    "“你吃饭了吗？”王小明问。我说：还没有呢，等一会儿再去吧！",
    "合同双方应当按照约定履行义务、承担责任；任何一方不得擅自变更（见第12条）。",
    "这种药每日服用两次，可以缓解头痛和发热，但是对儿童的效果并不明显",
)


class _States(nn.Module):
    def __init__(self, network: LSENetwork) -> None:
        super().__init__()
        self.encoder = network.encoder

    def forward(self, tokens: Tensor) -> Tensor:
        return self.encoder(tokens).states


def _example(vocabulary_size: int, lengths: list[int]) -> Tensor:
    tokens = torch.full((len(lengths), max(lengths) + 1), PAD)
    for row, length in enumerate(lengths):
        tokens[row, :length] = UNK + torch.arange(length) * 37 % (vocabulary_size - UNK)
        tokens[row, length] = EOS
    return tokens


def _trace(module: nn.Module, traced_on: Inputs, checked_on: Inputs) -> bytes:
    """The module's graph. Tracing can freeze a size unnoticed, so other sizes are checked."""
    stream: Any = io.BytesIO()
    torch.onnx.export(
        module.eval(),
        tuple(traced_on.values()),
        stream,
        input_names=list(traced_on),
        output_names=["output"],
        dynamic_axes={name: _AXES[name] for name in traced_on},
        opset_version=17,
        dynamo=False,  # The newer exporter unrolls an RNN to the length of its example.
    )
    graph: bytes = stream.getvalue()
    arrays = {name: tensor.numpy() for name, tensor in checked_on.items()}
    (output,) = onnx_runtime.session(graph).run(None, arrays)
    if not np.allclose(output, module(*checked_on.values()), rtol=1e-2, atol=1e-2):
        raise InputError("this network does not export to ONNX: its graph gives other results")
    return graph


def _corrector_graphs(network: LSENetwork) -> dict[str, bytes]:
    def decoder_inputs(tokens: Tensor, written: int) -> Inputs:
        previous = network.decoder.copy_ids[tokens[:, :written]]
        steps = torch.arange(0, previous.numel(), 2)
        return {"states": encoder(tokens), "tokens": tokens, "previous": previous, "steps": steps}

    encoder = _States(network)
    a, b = (_example(len(network.source), lengths) for lengths in ([6, 4], [9, 12, 8]))
    return {
        onnx_runtime.ENCODER: _trace(encoder, {"tokens": a}, {"tokens": b}),
        onnx_runtime.DECODER: _trace(
            HanScores(network), decoder_inputs(a, 5), decoder_inputs(b, 8)
        ),
    }


@torch.no_grad()
def onnx_files(network: Network, card: str) -> dict[str, bytes]:
    """The files of the network's ONNX folder. Its adapters are merged on the way."""
    require("onnx", extra="onnx")
    merge_adapters(network.eval())
    split_off_outliers(network)
    payload = {}
    assert isinstance(network, LSENetwork | TaggerNetwork)
    prose = torch.from_numpy(pad([network.source.encode(text) for text in _PROSE], PAD))
    if isinstance(network, LSENetwork):
        balance(network, lambda: network(prose, network.decoder.copy_ids[prose].roll(1, dims=1)))
        graphs = _corrector_graphs(network)
    else:
        balance(network, lambda: network(prose))
        a, b = ({"tokens": _example(len(network.source), n)} for n in ([6, 4], [9, 12, 8]))
        graphs = {onnx_runtime.TAGGER: _trace(network, a, b)}
        payload[model_folder.WEIGHTS] = safetensors.numpy.save(network.crf.transitions()._asdict())
    payload.update({name: quantise(graph) for name, graph in graphs.items()})
    spec = replace(network.spec, base=None, base_fingerprint=None)
    return model_folder.folder_files(spec, "onnx", payload, card)
