"""Label-smoothed cross-entropy over the positions that the corrector may change, and over slips."""

import math
from dataclasses import dataclass, field
from typing import Any

import torch
from fairseq.criterions import register_criterion
from fairseq.dataclass import FairseqDataclass
from torch import Tensor
from torch.nn import functional as F

from chinese_nlp_plugin.criterions.summed_loss import SummedLoss
from chinese_nlp_plugin.decoding.slip_labels import KEEP, UNKNOWN
from chinese_nlp_plugin.decoding.vocabulary import PAD


@dataclass
class SpellingCrossEntropyConfig(FairseqDataclass):
    label_smoothing: float = field(default=0.0, metadata={"help": "epsilon for label smoothing"})
    error_excess: float = field(
        default=1.0, metadata={"help": "how many times denser errors are in training than in use"}
    )


@register_criterion("spelling_cross_entropy", dataclass=SpellingCrossEntropyConfig)
class SpellingCrossEntropy(SummedLoss):
    """The corrector's loss. The costly output layer runs only where there is a target."""

    def __init__(self, task: Any, label_smoothing: float, error_excess: float) -> None:
        super().__init__(task)
        self.label_smoothing, self.error_excess = label_smoothing, error_excess

    def summed_loss(self, model: Any, sample: dict[str, Any]) -> tuple[Tensor, int]:
        scored = sample["target"] != PAD
        logits, extra = model(**sample["net_input"], only=scored)
        excess = self.error_excess if model.training else 1.0
        loss = F.cross_entropy(
            _adjust_copy_logit(logits.float(), sample["copy"][scored], excess),
            sample["target"][scored],
            reduction="sum",
            label_smoothing=self.label_smoothing,
        )
        if "slips" in extra:
            labels = sample["slips"].flatten()
            keep = torch.full_like(labels, KEEP)
            logits = _adjust_copy_logit(extra["slips"].flatten(0, 1).float(), keep, excess)
            loss = loss + F.cross_entropy(logits, labels, reduction="sum", ignore_index=UNKNOWN)
        return loss, int(scored.sum())


def _adjust_copy_logit(logits: Tensor, unchanged: Tensor, excess: float) -> Tensor:
    """In each row, lower the logit of leaving the text as it is by ``log(excess)``.

    Dense errors teach more in each batch, but would make the model too ready to edit. The
    shift makes it learn a logit that is as much higher, which suits text with fewer errors.
    """
    if excess == 1:
        return logits
    shift = logits.new_full((len(logits), 1), -math.log(excess))
    return logits.scatter_add(1, unchanged[:, None], shift)
