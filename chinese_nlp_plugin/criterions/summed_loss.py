"""A criterion whose loss is a sum over characters."""

from __future__ import annotations

import math
from typing import Any

from fairseq.criterions import FairseqCriterion
from fairseq.logging import metrics
from torch import Tensor


class SummedLoss(FairseqCriterion):
    """Reports the loss in bits for each character, as fairseq's own criterions do."""

    def summed_loss(self, model: Any, sample: dict[str, Any]) -> tuple[Tensor, int]:
        """Return the loss of the batch in nats, and the number of characters that it covers."""
        raise NotImplementedError

    def forward(
        self, model: Any, sample: dict[str, Any], reduce: bool = True
    ) -> tuple[Tensor, int, dict[str, Any]]:
        loss, size = self.summed_loss(model, sample)
        sizes = {key: sample[key] for key in ("ntokens", "nsentences")}
        return loss, max(size, 1), {"loss": loss.detach(), "sample_size": max(size, 1), **sizes}

    @staticmethod
    def reduce_metrics(logging_outputs: list[dict[str, Any]]) -> None:
        loss = sum(log.get("loss", 0) for log in logging_outputs)
        size = sum(log.get("sample_size", 0) for log in logging_outputs)
        metrics.log_scalar("loss", loss / max(size, 1) / math.log(2), size, round=4)

    @staticmethod
    def logging_outputs_can_be_summed() -> bool:
        return True
