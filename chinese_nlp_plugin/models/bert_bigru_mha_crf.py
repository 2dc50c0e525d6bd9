"""``bert_bigru_mha_crf``, for the entity task."""

from dataclasses import asdict, dataclass
from typing import Any, Optional

from fairseq.dataclass import ChoiceEnum, FairseqDataclass
from fairseq.models import register_model
from torch import Tensor

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.model_folder import ENTITIES, ModelSpec
from chinese_nlp_plugin.models.network_model import NetworkModel, create, flag, restore
from chinese_nlp_plugin.modules.base_encoder import DEFAULT_BASE, BaseEncoder
from chinese_nlp_plugin.modules.precision import full_precision
from chinese_nlp_plugin.modules.tagger import TaggerConfig, TaggerNetwork
from chinese_nlp_plugin.text.vocabulary import PAD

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
    rnn_dim: int = flag(_DEFAULT.rnn_dim, "width of each of its directions")
    attention_heads: int = flag(_DEFAULT.attention_heads, "heads of the attention above the RNN")
    no_attention: bool = flag(False, "leave that attention out")
    dropout: float = flag(_DEFAULT.dropout, "dropout probability before and after the RNN")
    bert_dropout: float = flag(_DEFAULT.bert_dropout, "dropout probability within BERT")


def _cut_config(base: BaseEncoder, layers: int | None) -> dict[str, Any]:
    depth = base.config["num_hidden_layers"]
    if layers is not None and not 1 <= layers <= depth:
        raise InputError(f"--bert-layers {layers}: {base.name} has layers 1 to {depth}")
    return base.config | {"num_hidden_layers": layers or depth}


@register_model("bert_bigru_mha_crf", dataclass=BertBiGruMhaCrfConfig)
class BertBiGruMhaCrf(NetworkModel):
    """The tagger's network behind fairseq's interface."""

    def __init__(self, network: TaggerNetwork) -> None:
        super().__init__()
        self.network = network
        self.label_rate_groups()

    @classmethod
    def build_model(cls, cfg: BertBiGruMhaCrfConfig, task: Any) -> "BertBiGruMhaCrf":
        if task.spec is not None:
            return cls(restore(TaggerNetwork, task.spec, cfg))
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
        )
        spec = ModelSpec(ENTITIES, asdict(config), *task.choose_symbols(base))
        return cls(create(TaggerNetwork, spec, base))

    def forward(self, src_tokens: Tensor, tags: Tensor | None = None, **_: Any) -> Tensor:
        """The emissions; or, given ``tags``, the log-likelihood of each sentence."""
        emissions = self.network(src_tokens)
        if tags is None:
            return emissions
        with full_precision(emissions.device):
            return self.network.crf(emissions, tags, src_tokens[:, 1:] != PAD)
