"""BERT's sizes and weights, under the names that the LSE network gives them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.modules.lse_config import LSEConfig
from chinese_nlp_plugin.text.vocabulary import Vocabulary

_LAYER = {
    "attention.inner.out": "attention.output.dense",
    "attention.norm": "attention.output.LayerNorm",
    "feed_forward.inner.fc1": "intermediate.dense",
    "feed_forward.inner.fc2": "output.dense",
    "feed_forward.norm": "output.LayerNorm",
}
_OUTSIDE_LAYERS = {
    "encoder.embed_norm": "embeddings.LayerNorm",
    "decoder.output.transform.0": "cls.predictions.transform.dense",
    "decoder.output.transform.2": "cls.predictions.transform.LayerNorm",
}


def sizes(base: BaseEncoder) -> dict[str, Any]:
    """The fields of ``LSEConfig`` that the base decides."""
    config = base.config
    if config["model_type"] != "bert" or "cls.predictions.bias" not in base.weights:
        raise InputError(f"{base.name}: a warm start needs a BERT with its masked-LM head")
    return {
        "encoder_embed_dim": config["hidden_size"],
        "encoder_ffn_embed_dim": config["intermediate_size"],
        "encoder_layers": config["num_hidden_layers"],
        "encoder_attention_heads": config["num_attention_heads"],
        "encoder_normalize_before": False,
        "share_decoder_input_output_embed": True,
        "activation_fn": config.get("hidden_act", "gelu"),
        "layer_norm_eps": config.get("layer_norm_eps", 1e-12),
        "max_positions": config["max_position_embeddings"] - 1,  # [CLS] takes one.
    }


def translate(
    base: BaseEncoder, config: LSEConfig, source: Vocabulary, target: Vocabulary
) -> Iterator[tuple[str, Tensor]]:
    """Each pretrained parameter's name in the LSE network, and its value."""
    bert = base.weights
    words = bert["embeddings.word_embeddings.weight"]
    first_segment = bert["embeddings.token_type_embeddings.weight"][0]
    positions = bert["embeddings.position_embeddings.weight"]
    yield "encoder.embed_tokens.weight", words[base.rows(source)]
    yield "encoder.embed_positions.weight", positions + first_segment
    yield "decoder.output.embedding.weight", words[base.rows(target)]
    yield "decoder.output.bias", bert["cls.predictions.bias"][base.rows(target)]
    for kind in ("weight", "bias"):
        for ours, theirs in _OUTSIDE_LAYERS.items():
            yield f"{ours}.{kind}", bert[f"{theirs}.{kind}"]
        for index in range(config.encoder_layers):
            our_layer, their_layer = f"encoder.layers.{index}", f"encoder.layer.{index}"
            qkv = [
                bert[f"{their_layer}.attention.self.{p}.{kind}"] for p in ("query", "key", "value")
            ]
            yield f"{our_layer}.attention.inner.qkv.{kind}", torch.cat(qkv)
            for ours, theirs in _LAYER.items():
                yield f"{our_layer}.{ours}.{kind}", bert[f"{their_layer}.{theirs}.{kind}"]
