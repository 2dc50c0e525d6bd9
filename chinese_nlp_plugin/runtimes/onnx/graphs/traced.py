"""Traces, in torch, a tagger's encoder that is not a plain BERT, such as ELECTRA."""

from __future__ import annotations

import io
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper

from chinese_nlp_plugin.decoding.vocabulary import Ids
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.modules.adapters import merge_adapters
from chinese_nlp_plugin.modules.tagger.network import TaggerNetwork
from chinese_nlp_plugin.runtimes.onnx.graphs.graph import OPSET, Array, Value
from chinese_nlp_plugin.runtimes.onnx.sessions import session
from chinese_nlp_plugin.storage.model_folder import ModelSpec


class TracedEmbedder:
    """An ``Embedder``. ``sample`` is a padded batch of several sentences."""

    def __init__(self, spec: ModelSpec, stored: Mapping[str, Array], sample: Ids) -> None:
        network = TaggerNetwork.restore(spec)
        network.load_stored_weights({name: torch.tensor(a) for name, a in stored.items()})
        merge_adapters(network.eval())
        self._graph = onnx.load_from_string(_trace(network.embed, torch.from_numpy(sample))).graph

    def __call__(self, tokens: Value) -> Value:
        """Copy the traced nodes into our graph, with products by a matrix as linear layers."""
        graph = tokens.graph
        arrays = {tensor.name: numpy_helper.to_array(tensor) for tensor in self._graph.initializer}
        values: dict[str, Any] = {**arrays, "tokens": tokens, "": None}
        for node in self._graph.node:
            inputs = [values[name] for name in node.input]
            if node.op_type == "MatMul" and node.input[1] in arrays and inputs[1].ndim == 2:
                outputs = [graph.linear(inputs[0], np.ascontiguousarray(inputs[1].T))]
            else:
                attributes = {a.name: helper.get_attribute_value(a) for a in node.attribute}
                outputs = graph.nodes(node.op_type, inputs, len(node.output), **attributes)
            values.update(zip(node.output, outputs, strict=True))
        return values["output"]


@torch.no_grad()
def _trace(module: torch.nn.Module, sample: torch.Tensor) -> bytes:
    """Trace the module. That can fix a size unnoticed, so check the graph on other sizes."""
    stream: Any = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            module,
            (sample[1:, 1:],),
            stream,
            input_names=["tokens"],
            output_names=["output"],
            dynamic_axes={"tokens": {0: "batch", 1: "time"}},
            opset_version=OPSET,
            dynamo=False,  # The newer exporter needs onnxscript.
        )
    graph: bytes = stream.getvalue()
    (output,) = session(graph).run(None, {"tokens": sample.numpy()})
    if not np.allclose(output, module(sample), rtol=1e-2, atol=1e-2):
        raise InputError("this network does not export to ONNX: its graph gives other results")
    return graph
