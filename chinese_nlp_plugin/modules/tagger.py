"""BERT-BiGRU-MHA-CRF, and the baselines that leave parts of it out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.model_folder import ModelSpec
from chinese_nlp_plugin.modules.attention import SelfAttention, additive_mask
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.modules.crf import ConstrainedCRF
from chinese_nlp_plugin.modules.network import Network
from chinese_nlp_plugin.modules.precision import full_precision
from chinese_nlp_plugin.text.vocabulary import BOS, PAD, Vocabulary


@dataclass(frozen=True)
class TaggerConfig:
    """Stored in checkpoints and model folders, so a new field needs a default that does nothing."""

    bert: dict[str, Any] | None = None  # Its transformers config, already cut to size.
    adapter_rank: int = 0
    embed_dim: int = 128
    rnn: str = "gru"
    rnn_dim: int = 128
    attention_heads: int = 8
    dropout: float = 0.1
    bert_dropout: float = 0.1


class CharacterBert(nn.Module):
    """A BERT from transformers that reads our ids."""

    rows: Tensor

    def __init__(self, config: dict[str, Any], dropout: float, vocabulary_size: int) -> None:
        from transformers import AutoConfig, AutoModel

        super().__init__()
        dropouts = {"hidden_dropout_prob": dropout, "attention_probs_dropout_prob": dropout}
        self.bert = AutoModel.from_config(AutoConfig.for_model(**config | dropouts)).float()
        self.bert.pooler = None
        self.dim: int = self.bert.config.hidden_size
        self.register_buffer("rows", torch.zeros(vocabulary_size, dtype=torch.long))

    def _run(self, tokens: Tensor, **options: bool) -> Any:
        tokens = torch.cat([torch.full_like(tokens[:, :1], BOS), tokens], dim=1)
        return self.bert(input_ids=self.rows[tokens], attention_mask=tokens != PAD, **options)

    def forward(self, tokens: Tensor) -> Tensor:
        return self._run(tokens).last_hidden_state[:, 1:]

    def layers(self, tokens: Tensor) -> list[Tensor]:
        """What ``forward`` would give if BERT ended at its embeddings, and at each layer."""
        return [x[:, 1:] for x in self._run(tokens, output_hidden_states=True).hidden_states]


class BiRNN(nn.Module):
    """Two RNNs, each of which meets a sentence's padding only after its last real token."""

    def __init__(self, kind: str, input_dim: int, dim: int) -> None:
        super().__init__()
        rnn = {"gru": nn.GRU, "lstm": nn.LSTM}[kind]
        self.forwards = rnn(input_dim, dim, batch_first=True)
        self.backwards = rnn(input_dim, dim, batch_first=True)

    def forward(self, x: Tensor, real: Tensor) -> Tensor:
        """(batch, time, input_dim) -> (batch, time, 2 · dim)"""
        time = torch.arange(x.size(1), device=x.device)
        mirror = torch.where(real, real.long().sum(1, keepdim=True) - 1 - time, time)[..., None]
        backwards, _ = self.backwards(x.gather(1, mirror.expand(-1, -1, x.size(2))))
        backwards = backwards.gather(1, mirror.expand(-1, -1, backwards.size(2)))
        return torch.cat([self.forwards(x)[0], backwards], dim=-1)


class TaggerNetwork(Network):
    """Characters -> BERT -> BiGRU -> multi-head attention -> emissions for the CRF."""

    def __init__(self, spec: ModelSpec) -> None:
        super().__init__(spec)
        self.config = config = TaggerConfig(**spec.network)
        self.source, self.tags = Vocabulary(spec.source), spec.target
        self.embed: CharacterBert | nn.Embedding
        if config.bert is None:
            self.embed, input_dim = (
                nn.Embedding(len(self.source), config.embed_dim),
                config.embed_dim,
            )
        else:
            self.embed = CharacterBert(config.bert, config.bert_dropout, len(self.source))
            input_dim = self.embed.dim
        dim = 2 * config.rnn_dim
        self.dropout = nn.Dropout(config.dropout)
        self.rnn = BiRNN(config.rnn, input_dim, config.rnn_dim)
        self.attention = (
            SelfAttention(dim, config.attention_heads) if config.attention_heads else None
        )
        self.emit = nn.Linear(dim, len(self.tags))
        self.crf = ConstrainedCRF(self.tags)
        if config.adapter_rank:
            self.freeze(list(self.pretrained_parameters()), config.adapter_rank)

    def _bert_parameters(self) -> Iterator[tuple[str, nn.Parameter]]:
        if isinstance(self.embed, CharacterBert):
            for name, parameter in self.embed.bert.named_parameters():
                if not name.endswith((".down", ".up")):
                    yield name, parameter

    def pretrained_parameters(self) -> Iterator[nn.Parameter]:
        return (parameter for _, parameter in self._bert_parameters())

    @torch.no_grad()
    def load_base(self, base: BaseEncoder) -> None:
        self.embed.get_buffer("rows").copy_(base.rows(self.source))
        for name, parameter in self._bert_parameters():
            if name not in base.weights:
                raise InputError(f"{base.name}: the base model has no weight named {name}")
            parameter.copy_(base.weights[name])

    def relabel(self, spec: ModelSpec) -> None:
        """Put a new, untrained output layer and CRF on top, for the tags of ``spec``."""
        self.spec, self.tags = spec, spec.target
        self.emit = nn.Linear(self.emit.in_features, len(self.tags))
        self.crf = ConstrainedCRF(self.tags)

    def forward(self, tokens: Tensor) -> Tensor:
        """(batch, characters + EOS), padded on the right -> (batch, characters, tags)"""
        real = tokens[:, 1:] != PAD
        x = self.embed(tokens)[:, :-1]
        with full_precision(
            x.device
        ):  # These layers are small, and an RNN gathers rounding errors.
            x = self.dropout(x.to(self.emit.weight.dtype))
            x = self.dropout(self.rnn(x, real))
            if self.attention is not None:
                x = x + self.attention(x, additive_mask(real[:, None, :]))
            return self.emit(x)
