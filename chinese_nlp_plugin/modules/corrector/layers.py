"""The layers and embeddings from which the LSE encoder and decoder are stacked."""

from __future__ import annotations

import math
from typing import Any

import torch
from torch import Tensor, nn

from chinese_nlp_plugin.decoding.vocabulary import PAD
from chinese_nlp_plugin.modules.attention import SelfAttention
from chinese_nlp_plugin.modules.gaussian_bias import GaussianBias
from chinese_nlp_plugin.storage.lse_config import LSEConfig

ACTIVATIONS: dict[str, type[nn.Module]] = {"relu": nn.ReLU, "gelu": nn.GELU}


class Residual(nn.Module):
    """A sublayer with its dropout, its residual connection and its layer norm."""

    def __init__(self, inner: nn.Module, dim: int, config: LSEConfig, norm_first: bool) -> None:
        super().__init__()
        self.inner, self.norm_first = inner, norm_first
        self.dropout = nn.Dropout(config.dropout)
        self.norm = nn.LayerNorm(dim, eps=config.layer_norm_eps)

    def forward(self, x: Tensor, *args: Any) -> Tensor:
        if self.norm_first:
            return x + self.dropout(self.inner(self.norm(x), *args))
        return self.norm(x + self.dropout(self.inner(x, *args)))


class FeedForward(nn.Module):
    """The position-wise network."""

    def __init__(self, dim: int, hidden_dim: int, config: LSEConfig) -> None:
        super().__init__()
        self.fc1, self.fc2 = nn.Linear(dim, hidden_dim), nn.Linear(hidden_dim, dim)
        self.activation = ACTIVATIONS[config.activation_fn]()
        self.dropout = nn.Dropout(config.activation_dropout)

    def forward(self, x: Tensor) -> Tensor:
        return self.fc2(self.dropout(self.activation(self.fc1(x))))


def self_attention(
    dim: int, heads: int, config: LSEConfig, biased: bool, gated: bool = False
) -> SelfAttention:
    """Build self-attention, with the configured Gaussian bias if ``biased``."""
    bias = GaussianBias(heads, dim // heads, config, gated) if biased else None
    return SelfAttention(dim, heads, config.attention_dropout, bias)


def embedding(size: int, dim: int) -> nn.Embedding:
    """Build an embedding table whose vectors start at about unit length."""
    table = nn.Embedding(size, dim)
    nn.init.normal_(table.weight, std=dim**-0.5)
    return table


class Sinusoids(nn.Module):
    """The fixed positional embeddings of Vaswani et al. 2017."""

    def __init__(self, dim: int) -> None:
        super().__init__()
        self.frequencies = dim // 2

    def forward(self, positions: Tensor) -> Tensor:
        """(batch, time) -> (batch, time, dim)"""
        steps = torch.arange(self.frequencies, device=positions.device)
        angles = positions[..., None] * torch.exp(steps * (-math.log(10_000) / self.frequencies))
        return torch.cat([angles.sin(), angles.cos()], dim=-1)


def count_tokens(tokens: Tensor) -> tuple[Tensor, Tensor]:
    """Return which tokens are not padding, and each one's position among those."""
    real = tokens != PAD
    return real, (real.long().cumsum(dim=1) - 1).clamp(min=0)
