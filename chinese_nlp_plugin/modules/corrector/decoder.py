"""The decoder of Transformer-LSE, free as in the paper or aligned with the source."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from chinese_nlp_plugin.decoding.vocabulary import PAD, Vocabulary
from chinese_nlp_plugin.modules.attention import KeyValueCache, SourceAttention, additive_mask
from chinese_nlp_plugin.modules.corrector import layers
from chinese_nlp_plugin.modules.corrector.confusion_prior import ConfusionPrior
from chinese_nlp_plugin.modules.corrector.encoder import Memory
from chinese_nlp_plugin.modules.corrector.layers import FeedForward, Residual
from chinese_nlp_plugin.modules.gaussian_bias import Positions
from chinese_nlp_plugin.storage.lse_config import LSEConfig


class DecoderLayer(nn.Module):
    """Self-attention, attention to the source, then the feed-forward network."""

    def __init__(self, config: LSEConfig, biased: bool) -> None:
        super().__init__()
        dim, heads = config.decoder_embed_dim, config.decoder_attention_heads
        self.attention, self.source_attention, self.feed_forward = (
            Residual(sublayer, dim, config, config.decoder_normalize_before)
            for sublayer in (
                layers.self_attention(dim, heads, config, biased),
                SourceAttention(dim, config.encoder_embed_dim, heads, config.attention_dropout),
                FeedForward(dim, config.decoder_ffn_embed_dim, config),
            )
        )

    def forward(
        self,
        x: Tensor,
        mask: Tensor,
        at: Positions,
        states: Tensor,
        source_mask: Tensor,
        cache: KeyValueCache | None,
    ) -> Tensor:
        x = self.attention(x, mask, at, cache)
        return self.feed_forward(self.source_attention(x, states, source_mask, cache))


class OutputLayer(nn.Module):
    """Turns features into logits. Under a warm start this is BERT's masked-LM head."""

    def __init__(self, config: LSEConfig, dim: int, vocabulary_size: int) -> None:
        super().__init__()
        self.transform = nn.Sequential()
        self.embedding = layers.embedding(vocabulary_size, dim)
        self.bias = nn.Parameter(torch.zeros(vocabulary_size)) if config.warm_start else None
        if config.warm_start:
            self.transform.append(nn.Linear(dim, dim))
            self.transform.append(layers.ACTIVATIONS[config.activation_fn]())
            self.transform.append(nn.LayerNorm(dim, eps=config.layer_norm_eps))

    def forward(self, features: Tensor) -> Tensor:
        return F.linear(self.transform(features), self.embedding.weight, self.bias)


def _projection(in_dim: int, out_dim: int) -> nn.Module:
    return nn.Identity() if in_dim == out_dim else nn.Linear(in_dim, out_dim)


class LSEDecoder(nn.Module):
    """Predicts the next token from those written so far."""

    copy_ids: Tensor

    def __init__(self, config: LSEConfig, source: Vocabulary, target: Vocabulary) -> None:
        super().__init__()
        self.config = config
        dim, source_dim = config.decoder_embed_dim, config.encoder_embed_dim
        output_dim = source_dim if config.aligned_decoder or config.warm_start else dim
        self.register_buffer("copy_ids", torch.from_numpy(source.ids_in(target)), persistent=False)

        self.output = OutputLayer(config, output_dim, len(target))
        shared = config.share_decoder_input_output_embed or config.share_all_embeddings
        self.embed_tokens = None if shared else layers.embedding(len(target), dim)
        self.project_in = _projection(output_dim if shared else dim, dim)
        self.embed_positions: nn.Module = layers.Sinusoids(dim)
        if config.decoder_learned_pos:
            self.embed_positions = layers.embedding(config.max_positions, dim)
        has_norm = config.layernorm_embedding
        self.embed_norm = nn.LayerNorm(dim, config.layer_norm_eps) if has_norm else nn.Identity()
        self.dropout = nn.Dropout(config.dropout)
        self.layers = nn.ModuleList(
            DecoderLayer(config, biased=index in config.decoder_bias_layers)
            for index in range(config.decoder_layers)
        )
        self.final_norm = nn.LayerNorm(dim) if config.decoder_normalize_before else nn.Identity()
        self.project_out = _projection(dim, output_dim)
        if config.aligned_decoder:
            self.project_state = _projection(source_dim, dim)
            self.project_out = residual = nn.Linear(dim, output_dim, bias=False)
            nn.init.zeros_(residual.weight)
        self.prior = ConfusionPrior(output_dim, len(target)) if config.confusion_prior else None

    def _embed(self, tokens: Tensor, positions: Tensor) -> Tensor:
        x = (self.embed_tokens or self.output.embedding)(tokens)
        x = self.project_in(x if self.config.no_scale_embedding else x * x.size(-1) ** 0.5)
        return self.embed_norm(x + self.embed_positions(positions).to(x.dtype))

    def features(
        self, previous: Tensor, memory: Memory, caches: list[KeyValueCache] | None = None
    ) -> tuple[Tensor, Tensor]:
        """Return each step's features, and the target id of the source token at its position.

        With ``caches``, one for each layer, only the last step of ``previous`` is computed.
        """
        real, j = layers.count_tokens(previous)
        tokens, i = (previous, j) if caches is None else (previous[:, -1:], j[:, -1:])
        at = Positions(i.float(), j.float(), I=i.float() + 1)  # I is the visible prefix.
        mask = additive_mask(real[:, None, :] & (j[:, None, :] <= i[:, :, None]))

        # Step i is aligned with source token i, or with the last once the source has ended.
        source_real = memory.tokens != PAD
        first = source_real.int().argmax(dim=1, keepdim=True)
        aligned = first + torch.minimum(i, source_real.long().sum(dim=1, keepdim=True) - 1)

        x = self._embed(tokens, i)
        if self.config.aligned_decoder:
            state = memory.states.take_along_dim(aligned[..., None], dim=1)
            x = x + self.project_state(state)
        x = self.dropout(x)
        source_mask = additive_mask(source_real[:, None, :])
        for index, layer in enumerate(self.layers):
            x = layer(x, mask, at, memory.states, source_mask, caches[index] if caches else None)
        x = self.project_out(self.final_norm(x))
        if self.config.aligned_decoder:
            x = state + x
        return x, self.copy_ids[memory.tokens.gather(1, aligned)]

    def logits(self, features: Tensor, source: Tensor) -> Tensor:
        """(..., dim) and (...) -> (..., vocabulary)"""
        logits = self.output(features)
        return logits if self.prior is None else logits + self.prior(features, source)

    def forward(
        self, previous: Tensor, memory: Memory, caches: list[KeyValueCache] | None = None
    ) -> Tensor:
        return self.logits(*self.features(previous, memory, caches))
