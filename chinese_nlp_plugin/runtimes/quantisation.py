"""Making a network's large matrix products int8, at little cost in accuracy."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from chinese_nlp_plugin.errors import require

SMALLEST_QUANTISED = 1 << 15  # Smaller matrices, such as the Gaussian bias's, stay in fp32.
_OUTLYING = 4  # A channel, or a row of weights, stands out at this many times the median one.
_MOST_SPLIT_OFF = 4


class _Balanced(nn.Module):
    """A linear layer whose weights take over part of the range of its input's channels."""

    scale: Tensor

    def __init__(self, linear: nn.Linear, excess: Tensor) -> None:
        super().__init__()
        self.register_buffer("scale", 1 / excess)
        self.linear = linear
        linear.weight = nn.Parameter(linear.weight * excess, requires_grad=False)

    def forward(self, x: Tensor) -> Tensor:
        return self.linear(x * self.scale)


class _Split(nn.Module):
    """A linear layer, with a few of its rows in a matrix too small to be quantised."""

    rows: Tensor
    places: Tensor

    def __init__(self, linear: nn.Linear, chosen: Tensor) -> None:
        super().__init__()
        self.register_buffer("rows", linear.weight[chosen].T.contiguous())
        self.register_buffer("places", torch.eye(linear.out_features)[chosen])
        self.linear = linear
        linear.weight = nn.Parameter(linear.weight.index_fill(0, chosen, 0), requires_grad=False)

    def forward(self, x: Tensor) -> Tensor:
        return self.linear(x) + x @ self.rows @ self.places


def _large_layers(module: nn.Module) -> list[tuple[nn.Module, str, nn.Linear]]:
    """Each linear layer that will be quantised, after its parent and its name there."""
    return [
        (parent, name, child)
        for parent in module.modules()
        for name, child in parent.named_children()
        if isinstance(child, nn.Linear) and child.weight.numel() >= SMALLEST_QUANTISED
    ]


@torch.no_grad()
def split_off_outliers(module: nn.Module) -> None:
    """Keep in fp32 the few rows in which one huge weight would round all the others coarsely.

    In BERT these rows write the channels that dominate each layer norm, so their errors reach every
    other channel. They cause half of int8's error.
    """
    for parent, name, layer in _large_layers(module):
        peaks = layer.weight.abs().amax(dim=1)
        largest = peaks.topk(min(_MOST_SPLIT_OFF, len(peaks))).indices
        chosen = largest[peaks[largest] > _OUTLYING * peaks.median()]
        if len(chosen):
            setattr(parent, name, _Split(layer, chosen))


@torch.no_grad()
def balance(module: nn.Module, run: Callable[[], Any]) -> None:
    """Shrink the few very large channels that ``run`` shows, as SmoothQuant does.

    ONNX Runtime gives a whole input one scale, so these would leave the others few of its 256
    levels. In fp32 the module computes what it did before.
    """
    peaks: dict[nn.Module, Tensor] = {}

    def record(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        peaks[layer] = inputs[0].abs().flatten(0, -2).amax(dim=0)

    with ExitStack() as hooks:
        for _, _, layer in _large_layers(module):
            hooks.enter_context(layer.register_forward_pre_hook(record))
        run()
    for parent, name, layer in _large_layers(module):
        excess = (peaks[layer] / peaks[layer].median().clamp(min=1e-6)).clamp(min=1)
        if excess.max() > _OUTLYING:
            setattr(parent, name, _Balanced(layer, excess.sqrt()))


def quantise(graph: bytes) -> bytes:
    """An ONNX graph with int8 weights, whose inputs are quantised as it runs."""
    onnx = require("onnx", extra="onnx")
    quantization = require("onnxruntime.quantization", extra="onnx")
    model = onnx.load_from_string(graph)
    large = {w.name for w in model.graph.initializer if np.prod(w.dims) >= SMALLEST_QUANTISED}
    products = [node for node in model.graph.node if node.op_type in ("MatMul", "Gemm")]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "int8.onnx")
        quantization.quantize_dynamic(
            model,
            path,
            op_types_to_quantize=["MatMul"],
            nodes_to_exclude=[node.name for node in products if node.input[1] not in large],
            per_channel=True,
            reduce_range=True,  # With 8-bit weights, sums saturate on CPUs without VNNI.
        )
        return path.read_bytes()
