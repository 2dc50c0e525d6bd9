"""``bert_bigru_mha_crf``, for the entity task."""

from dataclasses import asdict, dataclass
from typing import Any, Optional

import torch
from fairseq.dataclass import ChoiceEnum, FairseqDataclass
from fairseq.models import register_model
from torch import Tensor

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.models.network_model import NetworkModel, create, flag, restore
from chinese_nlp_plugin.modules.base_encoder import DEFAULT_BASE, BaseEncoder
from chinese_nlp_plugin.modules.precision import full_precision
from chinese_nlp_plugin.modules.tagger.network import TaggerNetwork
from chinese_nlp_plugin.storage.model_folder import ENTITIES, ModelSpec
from chinese_nlp_plugin.storage.tagger_config import TaggerConfig

RNNChoice: Any = ChoiceEnum(["gru", "lstm"])
_DEFAULT = TaggerConfig()


@dataclass
class BertBiGruMhaCrfConfig(FairseqDataclass):
    bert: str = flag(DEFAULT_BASE, "name or folder of a BERT-like encoder")
    bert_layers: Optional[int] = flag(None, "build only this many of its layers (default: all)")
    no_bert: bool = flag(False, "use plain character embeddings instead of BERT")
    embed_dim: int = flag(_DEFAULT.embed_dim, "width of the embeddings of --no-bert")
    adapter_rank: int = flag(0, "freeze BERT, and train adapters of this rank")
    rnn: RNNChoice = flag(_DEFAULT.rnn, "kind of bidirectional RNN")
    rnn_dim: int = flag(_DEFAULT.rnn_dim, "width of each direction of the RNN")
    attention_heads: int = flag(_DEFAULT.attention_heads, "heads of the attention above the RNN")
    no_attention: bool = flag(False, "leave out the attention above the RNN")
    dropout: float = flag(_DEFAULT.dropout, "dropout probability before and after the RNN")
    bert_dropout: float = flag(_DEFAULT.bert_dropout, "dropout probability within BERT")
    bigram_buckets: int = flag(0, "embed the characters' bigrams too, hashed into this many rows")
    bigram_dim: int = flag(_DEFAULT.bigram_dim, "width of the bigram embeddings")
    nested: bool = flag(False, "add a second CRF, for the names inside names")
    inner_dim: int = flag(64, "width of each direction of the inner level's RNN")
    inner_only: bool = flag(False, "train only the inner level, and keep flat output as it is")


def _cut_config(base: BaseEncoder, layers: int | None) -> dict[str, Any]:
    depth = base.config["num_hidden_layers"]
    if layers is not None and not 1 <= layers <= depth:
        raise InputError(f"--bert-layers {layers}: {base.name} has layers 1 to {depth}")
    return base.config | {"num_hidden_layers": layers or depth}


def _zero_from(*tensors: Tensor) -> Tensor:
    """Return a zero that depends on each tensor, since DDP needs every gradient in every batch.

    A batch with no entity leaves the inner CRF unused, and single characters use no transition.
    """
    return torch.stack([tensor[:0].float().sum() for tensor in tensors]).sum()


@register_model("bert_bigru_mha_crf", dataclass=BertBiGruMhaCrfConfig)
class BertBiGruMhaCrf(NetworkModel):
    """The tagger's network behind fairseq's interface."""

    job = ENTITIES

    def __init__(self, network: TaggerNetwork, inner_only: bool = False) -> None:
        super().__init__()
        self.network, self.inner_only = network, inner_only
        if inner_only:
            if network.inner is None:
                raise InputError("--inner-only needs an inner level to train: add --nested")
            network.requires_grad_(False)
            network.inner.requires_grad_(True)
        self.label_rate_groups()

    @classmethod
    def build_model(cls, cfg: BertBiGruMhaCrfConfig, task: Any) -> "BertBiGruMhaCrf":
        if getattr(task, "job", None) != cls.job:
            raise InputError("--arch bert_bigru_mha_crf needs --task entity_tagging")
        if task.spec is not None:
            return cls(restore(TaggerNetwork, task.spec, cfg), cfg.inner_only)
        if cfg.inner_only:
            raise InputError("--inner-only needs a trained tagger: add --init-from")
        heads = 0 if cfg.no_attention else cfg.attention_heads
        if heads and 2 * cfg.rnn_dim % heads:
            raise InputError(f"--attention-heads {heads} must divide twice --rnn-dim {cfg.rnn_dim}")
        base = None if cfg.no_bert else BaseEncoder(cfg.bert)
        config = TaggerConfig(
            bert=_cut_config(base, cfg.bert_layers) if base else None,
            adapter_rank=cfg.adapter_rank,
            embed_dim=cfg.embed_dim,
            rnn=str(cfg.rnn),
            rnn_dim=cfg.rnn_dim,
            attention_heads=heads,
            dropout=cfg.dropout,
            bert_dropout=cfg.bert_dropout,
            bigram_buckets=cfg.bigram_buckets,
            bigram_dim=cfg.bigram_dim,
            inner_dim=cfg.inner_dim if cfg.nested else 0,
        )
        spec = ModelSpec(ENTITIES, asdict(config), *task.choose_symbols(base))
        return cls(create(TaggerNetwork, spec, base))

    def forward(
        self, src_tokens: Tensor, target: dict[str, Tensor] | None = None, **_: Any
    ) -> Tensor:
        """Return the emissions, or the log-likelihood of an ``entity_batch``'s ``target``."""
        network = self.network
        emissions = network(src_tokens)
        if target is None:
            return emissions
        outer, inner = emissions.tensor_split([len(network.tags)], dim=-1)
        likelihood = _zero_from(emissions, *network.crf_parameters())
        with full_precision(emissions.device):
            if not self.inner_only:
                likelihood = likelihood + network.crf.partial(outer, target["outer"]).sum()
            if "inner" in target:
                inside = inner.flatten(0, 1)[target["inner_places"]]  # (entities, time, tags)
                likelihood = likelihood + network.inner.crf.partial(inside, target["inner"]).sum()
        return likelihood
