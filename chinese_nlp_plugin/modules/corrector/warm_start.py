"""BERT's sizes and weights, under the names that the LSE network gives them."""

from __future__ import annotations

from collections.abc import Iterator

import torch
from torch import Tensor

from chinese_nlp_plugin.decoding.vocabulary import Vocabulary
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.storage.bert_names import as_lse_sizes, as_lse_weights
from chinese_nlp_plugin.storage.lse_config import LSEConfig

sizes = as_lse_sizes


def translate(
    base: BaseEncoder, config: LSEConfig, source: Vocabulary, target: Vocabulary
) -> Iterator[tuple[str, Tensor]]:
    """Each pretrained parameter's name in the LSE network, and its value."""
    for name, array in as_lse_weights(base, config.encoder_layers, source, target):
        yield name, torch.from_numpy(array)
