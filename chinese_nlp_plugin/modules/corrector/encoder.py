"""The encoder of Transformer-LSE. Under a warm start it has BERT's shape."""

from __future__ import annotations

from typing import NamedTuple

import torch
from torch import Tensor, nn

from chinese_nlp_plugin.decoding.vocabulary import BOS
from chinese_nlp_plugin.modules.attention import additive_mask
from chinese_nlp_plugin.modules.corrector import layers
from chinese_nlp_plugin.modules.corrector.layers import FeedForward, Residual
from chinese_nlp_plugin.modules.gaussian_bias import Positions
from chinese_nlp_plugin.storage.lse_config import LSEConfig


class Memory(NamedTuple):
    """The encoder's output, which the decoder attends to."""

    states: Tensor  # (batch, time, dim)
    tokens: Tensor  # (batch, time)

    def select(self, rows: Tensor) -> Memory:
        """Return the memory of the sentences in ``rows``, in that order."""
        return Memory(self.states.index_select(0, rows), self.tokens.index_select(0, rows))


class EncoderLayer(nn.Module):
    """Self-attention, then the feed-forward network."""

    def __init__(self, config: LSEConfig, biased: bool) -> None:
        super().__init__()
        dim, norm_first = config.encoder_embed_dim, config.encoder_normalize_before
        attention = layers.self_attention(
            dim, config.encoder_attention_heads, config, biased, gated=config.warm_start
        )
        feed_forward = FeedForward(dim, config.encoder_ffn_embed_dim, config)
        self.attention = Residual(attention, dim, config, norm_first)
        self.feed_forward = Residual(feed_forward, dim, config, norm_first)

    def forward(self, x: Tensor, mask: Tensor, at: Positions) -> Tensor:
        return self.feed_forward(self.attention(x, mask, at))


class LSEEncoder(nn.Module):
    """Gives each source token a state. The padding may be on either side."""

    def __init__(self, config: LSEConfig, vocabulary_size: int) -> None:
        super().__init__()
        self.config = config
        dim = config.encoder_embed_dim
        self.embed_tokens = layers.embedding(vocabulary_size, dim)
        self.scale = 1.0 if config.warm_start or config.no_scale_embedding else dim**0.5
        self.embed_positions: nn.Module = layers.Sinusoids(dim)
        if config.warm_start:
            self.embed_positions = nn.Embedding(config.max_positions + 1, dim)
        elif config.encoder_learned_pos:
            self.embed_positions = layers.embedding(config.max_positions, dim)
        has_norm = config.warm_start or config.layernorm_embedding
        self.embed_norm = nn.LayerNorm(dim, config.layer_norm_eps) if has_norm else nn.Identity()
        self.dropout = nn.Dropout(config.dropout)
        self.layers = nn.ModuleList(
            EncoderLayer(config, biased=index in config.encoder_bias_layers)
            for index in range(config.encoder_layers)
        )
        self.final_norm = nn.LayerNorm(dim) if config.encoder_normalize_before else nn.Identity()

    def freeze_below(self, layer: int) -> None:
        """Freeze the embeddings and all layers below this one, to shorten the backward pass."""
        embeddings = [child for name, child in self.named_children() if name.startswith("embed_")]
        for module in (*embeddings, *self.layers[:layer]):
            module.requires_grad_(False)

    def _embed(self, tokens: Tensor, positions: Tensor) -> Tensor:
        x = self.embed_tokens(tokens) * self.scale
        return self.embed_norm(x + self.embed_positions(positions).to(x.dtype))

    def forward(self, source: Tensor) -> Memory:
        tokens = source
        if self.config.warm_start:  # BERT expects [CLS], which fairseq's sentences do not have.
            tokens = torch.cat([torch.full_like(source[:, :1], BOS), source], dim=1)
        real, positions = layers.count_tokens(tokens)
        at = Positions(positions.float(), positions.float(), real.float().sum(1, keepdim=True))
        mask = additive_mask(real[:, None, :])
        x = self.dropout(self._embed(tokens, positions))
        for layer in self.layers:
            x = layer(x, mask, at)
        return Memory(self.final_norm(x[:, 1:] if self.config.warm_start else x), source)
