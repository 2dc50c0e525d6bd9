"""Gives BERT's sizes and weights the names that they have in the LSE network."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chinese_nlp_plugin.decoding.vocabulary import Vocabulary
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.storage.base_files import BaseFiles

_SIZES = {
    "encoder_embed_dim": "hidden_size",
    "encoder_ffn_embed_dim": "intermediate_size",
    "encoder_layers": "num_hidden_layers",
    "encoder_attention_heads": "num_attention_heads",
    "max_positions": "max_position_embeddings",
}
# What the LSE network can be. The first of each is transformers' default.
_SUPPORTED = {
    "model_type": ("bert",),
    "hidden_act": ("gelu", "relu"),
    "position_embedding_type": ("absolute",),
    "is_decoder": (False,),
}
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


def as_lse_sizes(base: BaseFiles) -> dict[str, Any]:
    """Return the fields of ``LSEConfig`` that the base decides. Refuse any but a plain BERT."""
    config = base.config
    for name, values in _SUPPORTED.items():
        if config.get(name, values[0]) not in values:
            raise InputError(f"a plain BERT is needed, and its {name} is {config[name]}", base.name)
    for name in _SIZES.values():
        if not isinstance(config.get(name), int):
            raise InputError(f"not a BERT: its config.json gives no {name}", base.name)
    return {ours: config[theirs] for ours, theirs in _SIZES.items()} | {
        "max_positions": config["max_position_embeddings"] - 1,  # [CLS] takes one.
        "encoder_normalize_before": False,
        "share_decoder_input_output_embed": True,
        "activation_fn": config.get("hidden_act", "gelu"),
        "layer_norm_eps": config.get("layer_norm_eps", 1e-12),
    }


def as_lse_weights(
    base: BaseFiles, layers: int, source: Vocabulary, target: Vocabulary
) -> Iterator[tuple[str, NDArray[Any]]]:
    """Yield each pretrained parameter's name in the LSE network, and its value."""
    bert = base.arrays
    if "cls.predictions.bias" not in bert:
        raise InputError("a BERT with its masked-LM head is needed, and this has none", base.name)
    source_rows, target_rows = base.row_numbers(source), base.row_numbers(target)
    words = bert["embeddings.word_embeddings.weight"]
    first_type = bert["embeddings.token_type_embeddings.weight"][0]
    positions = bert["embeddings.position_embeddings.weight"]
    yield "encoder.embed_tokens.weight", words[source_rows]
    yield "encoder.embed_positions.weight", positions + first_type
    yield "decoder.output.embedding.weight", words[target_rows]
    yield "decoder.output.bias", bert["cls.predictions.bias"][target_rows]
    for kind in ("weight", "bias"):
        for ours, theirs in _OUTSIDE_LAYERS.items():
            yield f"{ours}.{kind}", bert[f"{theirs}.{kind}"]
        for index in range(layers):
            our_layer, their_layer = f"encoder.layers.{index}", f"encoder.layer.{index}"
            attention = f"{their_layer}.attention.self"
            qkv = [bert[f"{attention}.{role}.{kind}"] for role in ("query", "key", "value")]
            yield f"{our_layer}.attention.inner.qkv.{kind}", np.concatenate(qkv)
            for ours, theirs in _LAYER.items():
                yield f"{our_layer}.{ours}.{kind}", bert[f"{their_layer}.{theirs}.{kind}"]
