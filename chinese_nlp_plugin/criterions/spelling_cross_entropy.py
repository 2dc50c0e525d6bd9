"""Label-smoothed cross-entropy over the positions that the corrector may change."""

import math
from dataclasses import dataclass, field
from typing import Any

from fairseq.criterions import register_criterion
from fairseq.dataclass import FairseqDataclass
from torch import Tensor
from torch.nn import functional as F

from chinese_nlp_plugin.criterions.summed_loss import SummedLoss
from chinese_nlp_plugin.text.vocabulary import PAD


@dataclass
class SpellingCrossEntropyConfig(FairseqDataclass):
    label_smoothing: float = field(default=0.0, metadata={"help": "epsilon for label smoothing"})
    error_excess: float = field(
        default=1.0, metadata={"help": "how many times denser errors are in training than in use"}
    )


@register_criterion("spelling_cross_entropy", dataclass=SpellingCrossEntropyConfig)
class SpellingCrossEntropy(SummedLoss):
    """The output layer, the costliest part of the decoder, runs only where there is a target."""

    def __init__(self, task: Any, label_smoothing: float, error_excess: float) -> None:
        super().__init__(task)
        self.label_smoothing, self.error_excess = label_smoothing, error_excess

    def summed_loss(self, model: Any, sample: dict[str, Any]) -> tuple[Tensor, int]:
        scored = sample["target"] != PAD
        logits, _ = model(**sample["net_input"], only=scored)
        logits, target = logits.float(), sample["target"][scored]
        if model.training and self.error_excess != 1:
            # Dense errors teach more in each batch, but would make the model too ready to edit.
            # Lowering the source character's logit here makes the model raise it by as much.
            copy = sample["copy"][scored][:, None]
            logits = logits.scatter_add(
                1, copy, logits.new_full(copy.shape, -math.log(self.error_excess))
            )
        smoothing = self.label_smoothing
        loss = F.cross_entropy(logits, target, reduction="sum", label_smoothing=smoothing)
        return loss, len(target)
