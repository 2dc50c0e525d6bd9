"""Multi-head attention through ``scaled_dot_product_attention``, with or without the bias."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from chinese_nlp_plugin.modules.gaussian_bias import GaussianBias, Positions
from chinese_nlp_plugin.modules.precision import without_cudnn_attention

MASKED = -3e4  # Finite even in fp16 with the bias added, so that a row of padding gives no NaN.

KeyValueCache = dict[str, Tensor]  # Holds earlier steps. The first dimension is the batch.


def additive_mask(visible: Tensor) -> Tensor:
    """(batch, queries or 1, keys) booleans -> (batch, 1, queries or 1, keys) scores to add."""
    return torch.where(visible[:, None], 0.0, MASKED)


def _split_heads(x: Tensor, count: int, heads: int) -> tuple[Tensor, ...]:
    """(batch, time, count · dim) -> ``count`` tensors of (batch, heads, time, head_dim)"""
    return tuple(each.unflatten(-1, (heads, -1)).transpose(1, 2) for each in x.chunk(count, -1))


def _probabilities(Q: Tensor, K: Tensor, added: Tensor) -> Tensor:
    """``softmax(Q Kᵀ / √d + added)``, as (batch, heads, queries, keys)"""
    return (Q @ K.mT / Q.size(-1) ** 0.5 + added).softmax(dim=-1)


def _attend(Q: Tensor, K: Tensor, V: Tensor, added: Tensor, dropout: float) -> Tensor:
    """``softmax(Q Kᵀ / √d + added) V``, as (batch, queries, dim)"""
    with without_cudnn_attention():
        heads = F.scaled_dot_product_attention(Q, K, V, added.to(Q.dtype), dropout)
    return heads.transpose(1, 2).flatten(2)


class SelfAttention(nn.Module):
    """Self-attention, which is LSE's if it is given a ``bias``."""

    def __init__(
        self, dim: int, heads: int, dropout: float = 0.0, bias: GaussianBias | None = None
    ) -> None:
        super().__init__()
        self.heads, self.dropout = heads, dropout
        self.qkv = nn.Linear(dim, 3 * dim)
        self.out = nn.Linear(dim, dim)
        self.gaussian_bias = bias

    def forward(
        self,
        x: Tensor,
        mask: Tensor,
        at: Positions | None = None,
        cache: KeyValueCache | None = None,
    ) -> Tensor:
        Q, K, V = _split_heads(self.qkv(x), 3, self.heads)
        if cache is not None:
            if "K" in cache:
                K, V = torch.cat([cache["K"], K], dim=2), torch.cat([cache["V"], V], dim=2)
            cache.update(K=K, V=V)
        if self.gaussian_bias is not None:
            mask = mask + self.gaussian_bias(Q, at)
        return self.out(_attend(Q, K, V, mask, self.dropout if self.training else 0.0))

    def weights(self, x: Tensor, mask: Tensor, at: Positions | None = None) -> Tensor:
        """Return the attention weights that ``forward`` uses: (batch, heads, queries, keys)."""
        Q, K, _ = _split_heads(self.qkv(x), 3, self.heads)
        bias = 0 if self.gaussian_bias is None else self.gaussian_bias(Q, at)
        return _probabilities(Q, K, mask + bias)


class SourceAttention(nn.Module):
    """The decoder's attention to the encoder's states."""

    def __init__(self, dim: int, source_dim: int, heads: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.heads, self.dropout = heads, dropout
        self.q = nn.Linear(dim, dim)
        self.kv = nn.Linear(source_dim, 2 * dim)
        self.out = nn.Linear(dim, dim)

    def _project(
        self, x: Tensor, states: Tensor, cache: KeyValueCache | None
    ) -> tuple[Tensor, Tensor, Tensor]:
        (Q,) = _split_heads(self.q(x), 1, self.heads)
        cache = {} if cache is None else cache
        if "source K" not in cache:
            cache["source K"], cache["source V"] = _split_heads(self.kv(states), 2, self.heads)
        return Q, cache["source K"], cache["source V"]

    def forward(
        self, x: Tensor, states: Tensor, mask: Tensor, cache: KeyValueCache | None = None
    ) -> Tensor:
        Q, K, V = self._project(x, states, cache)
        return self.out(_attend(Q, K, V, mask, self.dropout if self.training else 0.0))

    def weights(
        self, x: Tensor, states: Tensor, mask: Tensor, cache: KeyValueCache | None = None
    ) -> Tensor:
        """Return the attention weights that ``forward`` uses: (batch, heads, queries, keys)."""
        Q, K, _ = self._project(x, states, cache)
        return _probabilities(Q, K, mask)
