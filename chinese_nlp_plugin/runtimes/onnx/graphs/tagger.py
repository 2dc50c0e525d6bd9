"""Writes ``modules.tagger`` as a graph, and reads its CRF's transitions."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from chinese_nlp_plugin.decoding.tags import OUTSIDE, may_follow
from chinese_nlp_plugin.decoding.viterbi import Transitions
from chinese_nlp_plugin.runtimes.onnx.graphs import layers
from chinese_nlp_plugin.runtimes.onnx.graphs.graph import INT32, INT64, Array, Graph, Value
from chinese_nlp_plugin.runtimes.onnx.graphs.layers import embed, layer_norm, linear
from chinese_nlp_plugin.runtimes.onnx.graphs.weights import Weights
from chinese_nlp_plugin.storage.tagger_config import BIGRAM_MULTIPLIER, TaggerConfig

# For each gate in ONNX's order, its place in torch's.
_GATES = {"gru": [1, 0, 2], "lstm": [0, 3, 1, 2]}

Embedder = Callable[[Value], Value]  # (batch, time) tokens -> (batch, time, dim)


def embedder(config: TaggerConfig, weights: Weights) -> Embedder:
    """Return the layers below the RNN: BERT, or a plain table of embeddings."""
    if config.bert is None:
        return partial(embed, weights["embed.weight"])
    return partial(_bert, weights / "embed", config.bert)


def emissions(
    config: TaggerConfig, weights: Weights, embed_tokens: Embedder, graph: Graph
) -> Value:
    """tokens, (batch, characters + EOS) -> (batch, characters, levels · tags)"""
    tokens = graph.input("tokens", INT64, ["batch", "time"])
    real = layers.is_real(tokens.slice(axis=1, start=1))
    x = embed_tokens(tokens).slice(axis=1, start=0, end=-1)
    if config.bigram_buckets:
        table = weights.shaped("bigrams.table.weight", config.bigram_buckets, config.bigram_dim)
        x = x.apply("Concat", _bigrams(table, tokens), axis=-1)

    states = _bi_rnn(weights / "rnn", config.rnn, config.rnn_dim, x, real)
    if heads := config.attention_heads:
        mask = layers.padding_mask(real)
        states = states + layers.self_attention(weights / "attention", states, heads, mask)
    outer = linear(weights / "emit", states)
    if not config.inner_dim:
        return outer

    inner_states = _bi_rnn(weights / "inner" / "rnn", config.rnn, config.inner_dim, x, real)
    inner = linear(weights / "inner" / "emit", inner_states.apply("Concat", states, axis=-1))
    return outer.apply("Concat", inner, axis=-1)


def transitions(weights: Weights, tags: Sequence[str]) -> Transitions:
    """Return the scores of a ``ConstrainedCRF``, with minus infinity for what BIO forbids."""
    may_start = [may_follow(OUTSIDE, tag) for tag in tags]
    may_step = [[may_follow(previous, tag) for tag in tags] for previous in tags]
    return Transitions(
        np.where(may_start, weights.shaped("crf.start_transitions", len(tags)), -np.inf),
        np.where(may_step, weights["crf.transitions"], -np.inf),
        weights["crf.end_transitions"],
    )


def _bigrams(table: Array, tokens: Value) -> Value:
    """Return the embeddings of the two bigrams that each character is part of."""
    previous = layers.after_cls(tokens).slice(axis=1, start=0, end=-1)
    bigrams = embed(table, (previous * BIGRAM_MULTIPLIER + tokens).apply("Mod", len(table)))
    ending, starting = bigrams.slice(axis=1, start=0, end=-1), bigrams.slice(axis=1, start=1)
    return ending.apply("Concat", starting, axis=-1)


def _bert(weights: Weights, config: Mapping[str, Any], tokens: Value) -> Value:
    eps = config.get("layer_norm_eps", 1e-12)
    tables = weights / "bert" / "embeddings"
    words = tables["word_embeddings.weight"][weights["rows"]]
    places = tables["position_embeddings.weight"] + tables["token_type_embeddings.weight"][0]
    tokens = layers.after_cls(tokens)
    x = embed(words, tokens) + embed(places, layers.positions(tokens))
    x = layer_norm(tables / "LayerNorm", x, eps)
    mask = layers.padding_mask(layers.is_real(tokens))

    heads = config.get("num_attention_heads", 12)
    for index in range(config["num_hidden_layers"]):
        layer = weights / "bert" / "encoder" / "layer" / index
        parts = [layer / "attention" / "self" / part for part in ("query", "key", "value")]
        matrix = np.concatenate([part.matrix() for part in parts])
        bias = np.concatenate([part["bias"] for part in parts])
        Q, K, V = layers.split_heads(x.graph.linear(x, matrix, bias), 3, heads)
        attended = layers.attend(Q, K, V, mask, head_dim=matrix.shape[1] // heads)
        output = layer / "attention" / "output"
        x = layer_norm(output / "LayerNorm", x + linear(output / "dense", attended), eps)

        hidden = linear(layer / "intermediate" / "dense", x).apply("Gelu")
        output = layer / "output"
        x = layer_norm(output / "LayerNorm", x + linear(output / "dense", hidden), eps)
    return x.slice(axis=1, start=1)


def _bi_rnn(weights: Weights, kind: str, dim: int, x: Value, real: Value) -> Value:
    """(batch, time, input_dim) -> (batch, time, 2 · dim)"""

    def both_directions(name: str) -> Array:
        directions = []
        for direction in ("forwards", "backwards"):
            gates = np.split(weights[f"{direction}.{name}_l0"], len(_GATES[kind]))
            directions.append(np.concatenate([gates[place] for place in _GATES[kind]]))
        return np.stack(directions)

    biases = np.concatenate([both_directions("bias_ih"), both_directions("bias_hh")], axis=1)
    lengths = real.apply("ReduceSum", [1], keepdims=0).cast(INT32)
    as_in_torch = {"linear_before_reset": 1} if kind == "gru" else {}
    y = x.transpose(1, 0, 2).apply(  # -> (time, directions, batch, dim)
        kind.upper(),
        both_directions("weight_ih"),
        both_directions("weight_hh"),
        biases,
        lengths,
        direction="bidirectional",
        hidden_size=dim,
        **as_in_torch,
    )
    return y.transpose(2, 0, 1, 3).reshape(0, 0, -1)
