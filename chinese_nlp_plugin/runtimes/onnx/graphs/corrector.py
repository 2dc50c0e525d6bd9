"""Writes the encoder, the decoder and the slip head of ``modules.corrector`` as graphs."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import fields
from functools import cached_property, partial

import numpy as np

from chinese_nlp_plugin.decoding.relations import Traits
from chinese_nlp_plugin.decoding.vocabulary import Vocabulary
from chinese_nlp_plugin.runtimes.onnx.graphs import layers
from chinese_nlp_plugin.runtimes.onnx.graphs.gaussian_bias import Positions, gaussian_bias
from chinese_nlp_plugin.runtimes.onnx.graphs.graph import FLOAT, INT32, INT64, Array, Graph, Value
from chinese_nlp_plugin.runtimes.onnx.graphs.layers import embed, layer_norm, linear
from chinese_nlp_plugin.runtimes.onnx.graphs.weights import Weights
from chinese_nlp_plugin.storage.lse_config import LSEConfig
from chinese_nlp_plugin.storage.model_folder import ModelSpec

_FINAL_NORM_EPS = 1e-5


def _sinusoids(positions: Value, dim: int) -> Value:
    """(time,) -> (time, dim)"""
    frequencies = np.exp(np.arange(dim // 2) * (-math.log(10_000) / (dim // 2)))
    angles = positions.cast(FLOAT).unsqueeze(1) * frequencies
    return angles.apply("Sin").apply("Concat", angles.apply("Cos"), axis=1)


def _with_positions(weights: Weights, x: Value, positions: Value, dim: int, eps: float) -> Value:
    """Add learned or sinusoidal positions to embeddings, and apply their layer norm, if any."""
    if "embed_positions.weight" in weights:
        x = x + embed(weights["embed_positions.weight"], positions)
    else:
        x = x + _sinusoids(positions, dim)
    return layer_norm(weights / "embed_norm", x, eps) if "embed_norm.weight" in weights else x


def _projection(weights: Weights, x: Value) -> Value:
    """Apply a linear layer, if there is one. A network has it only where two widths differ."""
    return linear(weights, x) if "weight" in weights else x


class CorrectorGraphs:
    """Each public method writes one graph and returns its output. Padding is on the right."""

    def __init__(self, spec: ModelSpec, weights: Weights) -> None:
        self.config = LSEConfig(**spec.network)
        self._source, self._target = Vocabulary(spec.source), Vocabulary(spec.target)
        self._weights = weights

    def encoder(self, graph: Graph) -> Value:
        """tokens -> states, (batch, time, dim)"""
        config, weights = self.config, self._weights / "encoder"
        dim, norm_first = config.encoder_embed_dim, config.encoder_normalize_before
        tokens = graph.input("tokens", INT64, ["batch", "time"])
        if config.warm_start:
            tokens = layers.after_cls(tokens)
        real, positions = layers.is_real(tokens), layers.positions(tokens)
        at = Positions(j=positions.cast(FLOAT), I=real.apply("ReduceSum", [1]).unsqueeze(2))
        mask = layers.padding_mask(real)

        x = embed(weights.shaped("embed_tokens.weight", len(self._source), dim), tokens)
        if not (config.warm_start or config.no_scale_embedding):
            x = x * dim**0.5
        x = _with_positions(weights, x, positions, dim, config.layer_norm_eps)
        for index in range(config.encoder_layers):
            layer = weights / "layers" / index
            biased_at = at if index in config.encoder_bias_layers else None
            attend = partial(self._self_attention, config.encoder_attention_heads, mask, biased_at)
            x = self._residual(layer / "attention", attend, x, norm_first)
            x = self._residual(layer / "feed_forward", self._feed_forward, x, norm_first)
        if config.warm_start:
            x = x.slice(axis=1, start=1)
        return layer_norm(weights / "final_norm", x, _FINAL_NORM_EPS) if norm_first else x

    def decoder(self, graph: Graph) -> Value:
        """states, tokens, previous and steps -> log-probabilities, (steps, vocabulary)

        ``steps`` index the flattened ``previous``. All but Han characters get minus infinity.
        """
        states, tokens = self._memory(graph)
        previous = graph.input("previous", INT64, ["batch", "written"])
        steps = graph.input("steps", INT64, ["steps"])
        features, faced_tokens = self._features(states, tokens, previous)
        features = features.apply("Flatten", axis=2).apply("Gather", steps)
        faced_tokens = faced_tokens.reshape(-1).apply("Gather", steps)

        logits = self._output_layer(features)
        if self.config.confusion_prior:
            faced = graph.node("Gather", self._source.ids_in(self._target), faced_tokens)
            logits = logits + self._prior(features, faced)
        return logits.apply("LogSoftmax", axis=-1) + np.where(self._target.han_mask, 0, -np.inf)

    def slips(self, graph: Graph) -> Value:
        """states and tokens -> log-probabilities, (batch, time, labels)"""
        weights = self._weights / "slip_head"
        states, tokens = self._memory(graph)
        states = states * layers.is_real(tokens).unsqueeze(2)
        padded = states.apply("Pad", [0, 1, 0, 0, 1, 0])
        before, after = padded.slice(axis=1, start=0, end=-2), padded.slice(axis=1, start=2)
        neighbourhoods = graph.node("Concat", before, states, after, axis=-1)
        hidden = linear(weights / "hidden", neighbourhoods).apply("Gelu")
        return linear(weights / "output", hidden).apply("LogSoftmax", axis=-1)

    def _memory(self, graph: Graph) -> tuple[Value, Value]:
        states = graph.input("states", FLOAT, ["batch", "time", self.config.encoder_embed_dim])
        return states, graph.input("tokens", INT64, ["batch", "time"])

    def _residual(
        self,
        weights: Weights,
        inner: Callable[[Weights, Value], Value],
        x: Value,
        norm_first: bool,
    ) -> Value:
        norm = partial(layer_norm, weights / "norm", eps=self.config.layer_norm_eps)
        if norm_first:
            return x + inner(weights / "inner", norm(x))
        return norm(x + inner(weights / "inner", x))

    def _self_attention(
        self, heads: int, mask: Value, at: Positions | None, weights: Weights, x: Value
    ) -> Value:
        """Apply self-attention, with the Gaussian bias if ``at`` is given."""
        if at is None:
            return layers.self_attention(weights, x, heads, mask)
        bias = partial(gaussian_bias, weights / "gaussian_bias", self.config, at)
        return layers.self_attention(weights, x, heads, mask, bias)

    def _source_attention(self, states: Value, mask: Value, weights: Weights, x: Value) -> Value:
        dim, heads = self.config.decoder_embed_dim, self.config.decoder_attention_heads
        (Q,) = layers.split_heads(linear(weights / "q", x), 1, heads)
        K, V = layers.split_heads(linear(weights / "kv", states), 2, heads)
        return linear(weights / "out", layers.attend(Q, K, V, mask, dim // heads))

    def _feed_forward(self, weights: Weights, x: Value) -> Value:
        hidden = linear(weights / "fc1", x).apply(layers.ACTIVATIONS[self.config.activation_fn])
        return linear(weights / "fc2", hidden)

    def _features(self, states: Value, tokens: Value, previous: Value) -> tuple[Value, Value]:
        """Return each step's features, and the source token at the same position."""
        config, weights = self.config, self._weights / "decoder"
        norm_first = config.decoder_normalize_before
        positions = layers.positions(previous)
        j = positions.cast(FLOAT)
        at = Positions(j, I=j + 1.0)  # I is the visible prefix.
        causal_mask = j.apply("Greater", j.unsqueeze(1)).cast(FLOAT) * layers.MASKED

        # Step i faces the source's i-th token, or its last one once the source has ended.
        real = layers.is_real(tokens)
        last = real.apply("ReduceSum", [1]).cast(INT64) - 1
        faced = last.apply("Min", positions).unsqueeze(2)  # (batch, written, 1)

        x = embed(self._decoder_embeddings, previous)
        x = _with_positions(weights, x, positions, config.decoder_embed_dim, config.layer_norm_eps)
        if config.aligned_decoder:
            state = states.apply("GatherND", faced, batch_dims=1)
            x = x + _projection(weights / "project_state", state)
        to_source = partial(self._source_attention, states, layers.padding_mask(real))
        for index in range(config.decoder_layers):
            layer = weights / "layers" / index
            biased_at = at if index in config.decoder_bias_layers else None
            heads = config.decoder_attention_heads
            to_self = partial(self._self_attention, heads, causal_mask, biased_at)
            x = self._residual(layer / "attention", to_self, x, norm_first)
            x = self._residual(layer / "source_attention", to_source, x, norm_first)
            x = self._residual(layer / "feed_forward", self._feed_forward, x, norm_first)
        if norm_first:
            x = layer_norm(weights / "final_norm", x, _FINAL_NORM_EPS)
        x = _projection(weights / "project_out", x)
        if config.aligned_decoder:
            x = state + x
        return x, tokens.apply("GatherND", faced, batch_dims=1)

    @cached_property
    def _decoder_embeddings(self) -> Array:
        """The table of the decoder's inputs, already scaled and projected to its width."""
        weights = self._weights / "decoder"
        own = "embed_tokens.weight" in weights
        table = weights["embed_tokens.weight" if own else "output.embedding.weight"]
        if not self.config.no_scale_embedding:
            table = table * table.shape[1] ** 0.5
        if "project_in.weight" in weights:
            table = table @ (weights / "project_in").matrix().T + weights["project_in.bias"]
        return table

    def _output_layer(self, x: Value) -> Value:
        config, weights = self.config, self._weights / "decoder" / "output"
        if config.warm_start:
            x = linear(weights / "transform" / 0, x).apply(layers.ACTIVATIONS[config.activation_fn])
            x = layer_norm(weights / "transform" / 2, x, config.layer_norm_eps)
        return x.graph.linear(x, weights["embedding.weight"], weights.bias())

    def _prior(self, features: Value, faced: Value) -> Value:
        weights = self._weights / "decoder" / "prior"
        from_context = weights["from_context"] * weights["from_context"].shape[1] ** -0.5
        bonuses = features.graph.linear(features, from_context, weights["bonus"])
        relations = features.graph.node("Gather", self._relations, faced).cast(INT32)
        return bonuses.apply("GatherElements", relations, axis=1)

    @cached_property
    def _relations(self) -> Array:
        weights = self._weights / "decoder" / "prior"
        return Traits(**{trait.name: weights[trait.name] for trait in fields(Traits)}).table()
