"""Writes the layers that the corrector's graphs and the tagger's share."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from chinese_nlp_plugin.decoding.vocabulary import BOS, PAD
from chinese_nlp_plugin.runtimes.onnx.graphs import quantisation
from chinese_nlp_plugin.runtimes.onnx.graphs.graph import FLOAT, Array, Value
from chinese_nlp_plugin.runtimes.onnx.graphs.weights import Weights

MASKED = -3e4  # The score of a key that may not be seen.
ACTIVATIONS = {"relu": "Relu", "gelu": "Gelu"}


def linear(weights: Weights, x: Value) -> Value:
    return x.graph.linear(x, weights.matrix(), weights.bias())


def layer_norm(weights: Weights, x: Value, eps: float) -> Value:
    return x.apply("LayerNormalization", weights["weight"], weights["bias"], epsilon=float(eps))


def embed(table: Array, ids: Value) -> Value:
    """Look up rows of a table. A large one is kept in fp16."""
    if table.size < quantisation.SMALLEST_QUANTISED:
        return ids.graph.node("Gather", table, ids)
    return ids.graph.node("Gather", table.astype(np.float16), ids).cast(FLOAT)


def after_cls(tokens: Value) -> Value:
    """Put BERT's [CLS] before each sentence."""
    return tokens.apply("Pad", [0, 1, 0, 0], BOS)


def is_real(tokens: Value) -> Value:
    """Return 1.0 for each token and 0.0 for padding: (batch, time)"""
    return tokens.apply("Equal", PAD).apply("Not").cast(FLOAT)


def positions(tokens: Value) -> Value:
    """Return 0, 1, 2 and so on: (time,). Padding is on the right, so all sentences share them."""
    time = tokens.apply("Shape").apply("Gather", 1)
    return tokens.graph.node("Range", 0, time, 1)


def padding_mask(real: Value) -> Value:
    """(batch, keys) -> (batch, 1, 1, keys) scores to add"""
    return ((real - 1.0) * -MASKED).unsqueeze(1, 2)


def split_heads(x: Value, parts: int, heads: int) -> list[Value]:
    """(batch, time, parts · dim) -> ``parts`` tensors of (batch, heads, time, head_dim)"""
    return x.reshape(0, 0, parts * heads, -1).transpose(0, 2, 1, 3).split(axis=1, parts=parts)


def attend(Q: Value, K: Value, V: Value, added: Value, head_dim: int) -> Value:
    """``softmax(Q Kᵀ / √d + added) V``, as (batch, queries, dim)"""
    scores = Q.apply("FusedMatMul", K, transB=1, alpha=head_dim**-0.5) + added
    return (scores.apply("Softmax", axis=-1) @ V).transpose(0, 2, 1, 3).reshape(0, 0, -1)


def self_attention(
    weights: Weights,
    x: Value,
    heads: int,
    mask: Value,
    bias: Callable[[Value], Value] | None = None,
) -> Value:
    """Mirror ``modules.attention.SelfAttention``. ``bias`` maps the queries to scores to add."""
    head_dim = len(weights["out.bias"]) // heads
    Q, K, V = split_heads(linear(weights / "qkv", x), 3, heads)
    added = mask if bias is None else bias(Q) + mask
    return linear(weights / "out", attend(Q, K, V, added, head_dim))
