"""Starting an LSE model from a checkpoint of fairseq's own ``transformer``.

The two networks compute the same but for their sinusoids, whose frequencies and first position
differ. So the stock model's sinusoids become the starting values of learned positions.
"""

from __future__ import annotations

import re
from argparse import Namespace
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import torch
from fairseq.modules import SinusoidalPositionalEmbedding
from torch import Tensor

from chinese_nlp_plugin.decoding.vocabulary import PAD
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.models.transformer_lse_config import TransformerLSEConfig
from chinese_nlp_plugin.modules.corrector.network import LSENetwork

_FIRST_POSITION = PAD + 1  # The row that fairseq gives a sentence's first token.
_SIDES = ("encoder", "decoder")

# Each of fairseq's module names, and ours. Projections that we fuse get one name, and are
# concatenated in the order q, k, v.
_NAMES = {
    r"self_attn\.[qkv]_proj": "attention.inner.qkv",
    r"self_attn\.out_proj": "attention.inner.out",
    r"self_attn_layer_norm": "attention.norm",
    r"encoder_attn\.q_proj": "source_attention.inner.q",
    r"encoder_attn\.[kv]_proj": "source_attention.inner.kv",
    r"encoder_attn\.out_proj": "source_attention.inner.out",
    r"encoder_attn_layer_norm": "source_attention.norm",
    r"fc1": "feed_forward.inner.fc1",
    r"fc2": "feed_forward.inner.fc2",
    r"final_layer_norm": "feed_forward.norm",
    r"layer_norm": "final_norm",
    r"layernorm_embedding": "embed_norm",
    r"output_projection": "output.embedding",
}
_UNSUPPORTED = ("no_token_positional_embeddings", "cross_self_attention")  # No weight shows these.
_NOT_WEIGHTS = (".version", "._float_tensor", "embed_positions.weights")
_ONLY_OURS = re.compile(r"\.(gaussian_bias|prior)\.")  # These keep their starting values.


def flags_of(model_cfg: Namespace | Mapping[str, Any]) -> dict[str, Any]:
    """Return the values of our flags that rebuild the stock model with this configuration."""
    stored = dict(vars(model_cfg) if isinstance(model_cfg, Namespace) else model_cfg)
    for side in _SIDES:  # A model that was configured through Hydra has these nested.
        stored |= {f"{side}_{name}": value for name, value in stored.get(side, {}).items()}
        stored[f"{side}_learned_pos"] = True
    for name in _UNSUPPORTED:
        if stored.get(name):
            raise InputError(f"LSE cannot start from a model with --{name.replace('_', '-')}")
    ours = {field.name for field in fields(TransformerLSEConfig)} - {"_name"}
    return {name: value for name, value in stored.items() if name in ours and value is not None}


def _our_name(name: str) -> str:
    for theirs, ours in _NAMES.items():
        name = re.sub(rf"\.{theirs}\.", f".{ours}.", name)
    return name


def _position_table(learned: Tensor | None, ours: Tensor) -> Tensor:
    """Return the stock model's positional embeddings, with as many rows as ``ours``."""
    length, dim = ours.shape
    if learned is None:
        learned = SinusoidalPositionalEmbedding.get_embedding(_FIRST_POSITION + length, dim, PAD)
    table = learned[_FIRST_POSITION : _FIRST_POSITION + length].to(ours)
    return torch.cat([table, ours[len(table) :]]) if table.size(1) == dim else table


def convert_weights(stock: Mapping[str, Tensor], network: LSENetwork) -> dict[str, Tensor]:
    """Return the stock weights under the network's names, with the network's own for its bias."""
    fused: dict[str, list[Tensor]] = {}
    for name in sorted(stock, key=lambda name: (".q_proj" not in name, ".k_proj" not in name)):
        if not name.endswith(_NOT_WEIGHTS):
            fused.setdefault(_our_name(name), []).append(stock[name])
    weights = {name: torch.cat(tensors) for name, tensors in fused.items()}

    ours = network.stored_weights()
    if network.decoder.embed_tokens is None:  # It is tied to the output layer, and stored there.
        weights.pop("decoder.embed_tokens.weight", None)
    for name in (f"{side}.embed_positions.weight" for side in _SIDES):
        # Where the network has no such table, an empty one makes loading report the mismatch.
        weights[name] = _position_table(weights.get(name), ours.get(name, torch.empty(0, 4)))
    return weights | {name: value for name, value in ours.items() if _ONLY_OURS.search(name)}
