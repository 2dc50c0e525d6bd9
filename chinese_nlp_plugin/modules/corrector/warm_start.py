"""BERT's sizes and weights, under the names that the LSE network gives them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor

from chinese_nlp_plugin.decoding.vocabulary import Vocabulary
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.storage.bert_names import as_lse_weights
from chinese_nlp_plugin.storage.lse_config import LSEConfig


def sizes(base: BaseEncoder) -> dict[str, Any]:
    """The fields of ``LSEConfig`` that the base decides."""
    config = base.config
    if config["model_type"] != "bert" or "cls.predictions.bias" not in base.arrays:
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
    for name, array in as_lse_weights(base, config.encoder_layers, source, target):
        yield name, torch.from_numpy(array)
