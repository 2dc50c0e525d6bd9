"""The negative log-likelihood of the gold tags, at each level of a tagger."""

from __future__ import annotations

from typing import Any

from fairseq.criterions import register_criterion
from fairseq.dataclass import FairseqDataclass
from torch import Tensor

from chinese_nlp_plugin.criterions.summed_loss import SummedLoss


@register_criterion("crf_likelihood", dataclass=FairseqDataclass)
class CRFLikelihood(SummedLoss):
    """The loss of ``bert_bigru_mha_crf``, which the model computes itself."""

    def summed_loss(self, model: Any, sample: dict[str, Any]) -> tuple[Tensor, int]:
        return -model(**sample["net_input"], target=sample["target"]), sample["ntokens"]
