"""BERT-BiGRU-MHA-CRF, and the baselines that leave parts of it out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor, nn

from chinese_nlp_plugin.decoding.tags import OUTSIDE, tag_set
from chinese_nlp_plugin.decoding.vocabulary import BOS, PAD, Vocabulary
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.modules.attention import SelfAttention, additive_mask
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.modules.network import Network
from chinese_nlp_plugin.modules.precision import full_precision, without_cudnn_attention
from chinese_nlp_plugin.modules.tagger.crf import ConstrainedCRF
from chinese_nlp_plugin.storage.model_folder import ModelSpec
from chinese_nlp_plugin.storage.tagger_config import BIGRAM_MULTIPLIER, TaggerConfig

_NEW_TAG_PENALTY = 5.0  # How far below that of O an added tag's emission starts.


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
        with without_cudnn_attention():
            return self.bert(input_ids=self.rows[tokens], attention_mask=tokens != PAD, **options)

    def forward(self, tokens: Tensor) -> Tensor:
        return self._run(tokens).last_hidden_state[:, 1:]

    def layers(self, tokens: Tensor) -> list[Tensor]:
        """Return the states after the embeddings and after each layer, without ``[CLS]``."""
        return [x[:, 1:] for x in self._run(tokens, output_hidden_states=True).hidden_states]


class BiRNN(nn.Module):
    """A bidirectional RNN in which padding affects neither direction."""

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


class HashedBigrams(nn.Module):
    """Embeds the two bigrams that each character is part of. They stand in for words."""

    def __init__(self, buckets: int, dim: int) -> None:
        super().__init__()
        self.table = nn.Embedding(buckets, dim)
        nn.init.normal_(self.table.weight, std=0.02)  # Small, so an unseen bigram does no harm.

    def forward(self, tokens: Tensor) -> Tensor:
        """(batch, characters + EOS) -> (batch, characters, 2 · dim)"""
        previous = torch.cat([torch.full_like(tokens[:, :1], BOS), tokens[:, :-1]], dim=1)
        bigrams = self.table((previous * BIGRAM_MULTIPLIER + tokens) % self.table.num_embeddings)
        return torch.cat([bigrams[:, :-1], bigrams[:, 1:]], dim=-1)


class InnerLevel(nn.Module):
    """Emissions and a CRF for the names directly inside a name.

    It has an RNN of its own, so it can be trained while the rest of the network stays as it is.
    """

    def __init__(self, config: TaggerConfig, input_dim: int, tags: Sequence[str]) -> None:
        super().__init__()
        self.rnn = BiRNN(config.rnn, input_dim, config.inner_dim)
        self.emit = nn.Linear(2 * config.inner_dim + 2 * config.rnn_dim, len(tags))
        self.crf = ConstrainedCRF(tags)

    def forward(self, x: Tensor, outer_states: Tensor, real: Tensor) -> Tensor:
        """Compute emissions, (batch, time, tags), from the outer level's input and states."""
        return self.emit(torch.cat([self.rnn(x, real), outer_states], dim=-1))


class TaggerNetwork(Network):
    """Characters -> BERT -> BiGRU -> multi-head attention -> emissions for the CRF."""

    def __init__(self, spec: ModelSpec) -> None:
        super().__init__(spec)
        self.config = config = TaggerConfig(**spec.network)
        self.source, self.tags = Vocabulary(spec.source), spec.target
        self.embed: CharacterBert | nn.Embedding
        if config.bert is None:
            self.embed = nn.Embedding(len(self.source), config.embed_dim)
            input_dim = config.embed_dim
        else:
            self.embed = CharacterBert(config.bert, config.bert_dropout, len(self.source))
            input_dim = self.embed.dim
        self.bigrams: HashedBigrams | None = None
        if config.bigram_buckets:
            self.bigrams = HashedBigrams(config.bigram_buckets, config.bigram_dim)
            input_dim += 2 * config.bigram_dim
        dim = 2 * config.rnn_dim
        self.dropout = nn.Dropout(config.dropout)
        self.rnn = BiRNN(config.rnn, input_dim, config.rnn_dim)
        self.attention = (
            SelfAttention(dim, config.attention_heads) if config.attention_heads else None
        )
        self.emit = nn.Linear(dim, len(self.tags))
        self.crf = ConstrainedCRF(self.tags)
        self.inner = InnerLevel(config, input_dim, self.tags) if config.inner_dim else None
        if config.adapter_rank:
            self.freeze(list(self.pretrained_parameters()), config.adapter_rank)

    def _bert_parameters(self) -> Iterator[tuple[str, nn.Parameter]]:
        if isinstance(self.embed, CharacterBert):
            for name, parameter in self.embed.bert.named_parameters():
                if not name.endswith((".down", ".up")):
                    yield name, parameter

    def pretrained_parameters(self) -> Iterator[nn.Parameter]:
        return (parameter for _, parameter in self._bert_parameters())

    @property
    def autocast_part(self) -> nn.Module:
        return self.embed

    @property
    def levels(self) -> list[TaggerNetwork | InnerLevel]:
        """The outer level and the inner one, if any. Each has an ``emit`` and a ``crf``."""
        return [self] if self.inner is None else [self, self.inner]

    def crf_parameters(self) -> list[nn.Parameter]:
        """Return the transition scores of every level."""
        return [parameter for level in self.levels for parameter in level.crf.parameters()]

    @torch.no_grad()
    def load_base(self, base: BaseEncoder) -> None:
        self.embed.get_buffer("rows").copy_(base.rows(self.source))
        for name, parameter in self._bert_parameters():
            if name not in base.weights:
                raise InputError(f"the base model has no weight named {name}", base.name)
            parameter.copy_(base.weights[name])

    def relabel(self, spec: ModelSpec) -> None:
        """Give each level a new, untrained output layer and CRF, for the tags of ``spec``."""
        self.spec, self.tags = spec, spec.target
        for level in self.levels:
            level.emit = nn.Linear(level.emit.in_features, len(self.tags))
            level.crf = ConstrainedCRF(self.tags)

    @torch.no_grad()
    def add_labels(self, labels: Iterable[str]) -> None:
        """Add the tags of new labels, after the others. The best path stays what it was.

        Each new tag starts as a copy of ``O`` that is less likely.
        """
        known, added = len(self.tags), tag_set(labels)[1:]
        copied = torch.tensor([*range(known), *[self.tags.index(OUTSIDE)] * len(added)])
        trained = [(level.emit, level.crf) for level in self.levels]
        self.relabel(replace(self.spec, target=[*self.tags, *added]))
        for level, (emit, crf) in zip(self.levels, trained, strict=True):
            level.emit.weight.copy_(emit.weight[copied])
            level.emit.bias.copy_(emit.bias[copied])
            level.emit.bias[known:] -= _NEW_TAG_PENALTY
            for ours, theirs in zip(level.crf.parameters(), crf.parameters(), strict=True):
                ours.copy_(theirs[copied] if theirs.dim() == 1 else theirs[copied][:, copied])

    def forward(self, tokens: Tensor) -> Tensor:
        """(batch, characters + EOS), padded on the right -> (batch, characters, levels · tags)"""
        real = tokens[:, 1:] != PAD
        x = self.embed(tokens)[:, :-1]
        # These layers are small, and an RNN gathers rounding errors.
        with full_precision(x.device):
            x = x.to(self.emit.weight.dtype)
            if self.bigrams is not None:
                x = torch.cat([x, self.bigrams(tokens)], dim=-1)
            x = self.dropout(x)
            states = self.dropout(self.rnn(x, real))
            if self.attention is not None:
                states = states + self.attention(states, additive_mask(real[:, None, :]))
            if self.inner is None:
                return self.emit(states)
            return torch.cat([self.emit(states), self.inner(x, states, real)], dim=-1)


def add_inner_level(
    spec: ModelSpec, weights: Mapping[str, Tensor], inner_dim: int
) -> tuple[ModelSpec, dict[str, Tensor]]:
    """Return a trained tagger's spec and weights with an untrained inner level added."""
    spec = replace(spec, network=spec.network | {"inner_dim": inner_dim})
    input_dim = weights["rnn.forwards.weight_ih_l0"].size(1)
    level = InnerLevel(TaggerConfig(**spec.network), input_dim, spec.target)
    return spec, {**weights, **level.state_dict(prefix="inner.")}
