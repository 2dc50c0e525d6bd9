"""pytorch-crf's CRF, with the transitions that BIO forbids made impossible."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.func import functional_call
from torchcrf import CRF

from chinese_nlp_plugin.decoding.tags import OUTSIDE, may_follow
from chinese_nlp_plugin.decoding.viterbi import Transitions

_RULED_OUT = -1e4  # Added to an emission. Minus infinity would leave some gradients undefined.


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
        """Return each sentence's log-likelihood. Padding is on the right, and is tagged ``O``."""
        arguments = (emissions.float(), tags, real, "none")
        return functional_call(self.crf, self._scores(), arguments)

    def partial(self, emissions: Tensor, allowed: Tensor) -> Tensor:
        """Return, for each sentence, the log of the summed probability of its allowed paths.

        ``allowed`` is (batch, time, tags). It allows no tag in the padding, and wherever it allows
        several, the first is ``O`` or a ``B-`` tag.

        With Z' for the sum over allowed paths and y for any one of them,
        log Z' - log Z = log p(y) - log p(y | only allowed paths exist).
        """
        real = allowed.any(dim=-1)
        path = allowed.byte().argmax(dim=-1)
        if allowed.sum(dim=-1).max() == 1:
            return self(emissions, path, real)
        restricted = emissions.float() + _RULED_OUT * ~allowed
        both = self(torch.cat([emissions, restricted]), path.repeat(2, 1), real.repeat(2, 1))
        among_all, among_allowed = both.chunk(2)
        return among_all - among_allowed

    def transitions(self) -> Transitions:
        """Return the transition scores as arrays, for Viterbi."""
        return Transitions(*(score.detach().cpu().numpy() for score in self._scores().values()))
