"""pytorch-crf's CRF, with the transitions that BIO forbids made impossible."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.func import functional_call
from torchcrf import CRF

from chinese_nlp_plugin.decoding.viterbi import Transitions
from chinese_nlp_plugin.text.tags import OUTSIDE, may_follow


class ConstrainedCRF(nn.Module):
    """A linear-chain CRF over legal tag sequences only."""

    may_start: Tensor
    may_step: Tensor

    def __init__(self, tags: Sequence[str]) -> None:
        super().__init__()
        self.crf = CRF(len(tags), batch_first=True)
        may_start = torch.tensor([may_follow(OUTSIDE, tag) for tag in tags])
        may_step = torch.tensor([[may_follow(previous, tag) for tag in tags] for previous in tags])
        self.register_buffer("may_start", may_start, persistent=False)
        self.register_buffer("may_step", may_step, persistent=False)

    def _scores(self) -> dict[str, Tensor]:
        return {
            "start_transitions": self.crf.start_transitions.float().where(
                self.may_start, -torch.inf
            ),
            "transitions": self.crf.transitions.float().where(self.may_step, -torch.inf),
            "end_transitions": self.crf.end_transitions.float(),
        }

    def forward(self, emissions: Tensor, tags: Tensor, real: Tensor) -> Tensor:
        """The log-likelihood of each sentence. Padding is on the right, and is tagged ``O``."""
        arguments = (emissions.float(), tags, real, "none")
        return functional_call(self.crf, self._scores(), arguments)

    def transitions(self) -> Transitions:
        """The scores as arrays, for decoding."""
        return Transitions(*(score.detach().cpu().numpy() for score in self._scores().values()))
