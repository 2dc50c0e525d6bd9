"""Changing a trained corrector's architecture before it is trained on."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import replace

import torch
from torch import Tensor
from torch.nn import functional as F

from chinese_nlp_plugin.decoding.vocabulary import MASK_SYMBOL, UNK
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.modules.adapters import new_down
from chinese_nlp_plugin.modules.corrector.slip_head import SlipHead
from chinese_nlp_plugin.storage.model_folder import ModelSpec

StateDict = dict[str, Tensor]

_OF_A_BIAS = re.compile(r"(encoder|decoder)\.layers\.(\d+)\..*\.gaussian_bias\.")


def add_slip_head(spec: ModelSpec, weights: StateDict) -> tuple[ModelSpec, StateDict]:
    """Add an untrained slip head and the mask symbol to a corrector."""
    if spec.network["share_all_embeddings"]:
        raise InputError("--slips cannot be added to a model that has --share-all-embeddings")
    head = SlipHead(spec.network["encoder_embed_dim"])
    extended = {**weights, **head.state_dict(prefix="slip_head.")}
    name = "encoder.embed_tokens.weight"
    if name in weights:  # Otherwise it is frozen, and the mask's row comes from BERT.
        extended[name] = torch.cat([weights[name], weights[name][UNK : UNK + 1]])
    network, source = spec.network | {"slips": True}, [*spec.source, MASK_SYMBOL]
    return replace(spec, network=network, source=source), extended


def keep_bias_in(
    layers: Collection[int], spec: ModelSpec, weights: StateDict
) -> tuple[ModelSpec, StateDict]:
    """Remove the Gaussian bias from all layers but these."""

    def is_kept(name: str) -> bool:
        of_a_bias = _OF_A_BIAS.match(name)
        return of_a_bias is None or int(of_a_bias[2]) in layers

    biased = {
        side: [layer for layer in spec.network[side] if layer in layers]
        for side in ("encoder_bias_layers", "decoder_bias_layers")
    }
    kept = {name: value for name, value in weights.items() if is_kept(name)}
    return replace(spec, network=spec.network | biased), kept


def raise_adapter_rank(
    rank: int, spec: ModelSpec, weights: StateDict
) -> tuple[ModelSpec, StateDict]:
    """Widen a corrector's adapters. ``up`` grows by zeros, so the output stays the same."""
    added, widened = rank - spec.network["adapter_rank"], dict(weights)
    for name, value in weights.items():
        if name.endswith(".down"):
            widened[name] = torch.cat([value.float(), new_down(added, value.size(1))])
        elif name.endswith(".up"):
            widened[name] = F.pad(value, (0, added))
    return replace(spec, network=spec.network | {"adapter_rank": rank}), widened
