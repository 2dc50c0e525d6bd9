"""The Gaussian bias of Transformer-LSE and LSE+, under the paper's own symbols."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn

from chinese_nlp_plugin.modules.precision import full_precision
from chinese_nlp_plugin.storage.lse_config import LSEConfig

SIGMA_FLOOR = 0.5  # Narrower than half a token, a window could fall between two keys.
BIAS_FLOOR = -1e4  # Finite in fp16, and still above the score of a masked key.
MAX_OFFSET = 4.0  # How far a relative centre may lie from its query.
START_OFFSETS = (0.0, -1.0, 1.0, -2.0, 2.0)  # Under a local start, heads take these in turn.
START_WINDOW_LOGIT = -2.0  # A window then starts at 0.12 of its bound: about two tokens of 16.


class Positions(NamedTuple):
    """Where queries and keys stand among a sentence's real tokens, counted from 0 in fp32."""

    i: Tensor  # (batch, queries)
    j: Tensor  # (batch, keys)
    I: Tensor  # (batch, queries or 1): the length of what the query can see


def gaussian(j: Tensor, P: Tensor, sigma: Tensor) -> Tensor:
    """``G_ij = -(j - P_i)² / (2 σ_i²)``"""
    return (j - P).square() * (-0.5 / sigma.square())


class GaussianBias(nn.Module):
    """The term that LSE adds to the scores of self-attention."""

    def __init__(self, heads: int, head_dim: int, config: LSEConfig, gated: bool = False) -> None:
        super().__init__()
        self.config = config
        self.formula: Callable[[Tensor, Tensor, Tensor], Tensor] = gaussian
        self.W_p = nn.Parameter(torch.empty(head_dim, head_dim))
        self.W_d = nn.Parameter(torch.empty(head_dim, head_dim))
        self.U_p = nn.Parameter(torch.empty(heads, head_dim, 1))
        self.U_d = nn.Parameter(torch.empty(heads, head_dim, 1))
        for parameter in self.parameters():
            nn.init.uniform_(parameter, -(head_dim**-0.5), head_dim**-0.5)
        self.raw_gate = nn.Parameter(torch.zeros(heads)) if gated else None
        if config.local_start:
            self._start_local(heads)

    def _start_local(self, heads: int) -> None:
        """Give each head an offset ``o`` and a window logit ``w``, and zero the predicted terms."""
        offsets = [START_OFFSETS[head % len(START_OFFSETS)] for head in range(heads)]
        self.o = nn.Parameter(torch.tensor(offsets).view(heads, 1, 1))
        self.w = nn.Parameter(torch.full((heads, 1, 1), START_WINDOW_LOGIT))
        nn.init.zeros_(self.U_p)
        nn.init.zeros_(self.U_d)
        self.requires_grad_(not self.config.fixed_bias)

    def centre(self, Q: Tensor, at: Positions) -> Tensor:
        """``P_i = I · sigmoid(U_p · tanh(W_p Q_i))``, or ``i`` plus a bounded offset."""
        p = torch.tanh(Q @ self.W_p.float().T) @ self.U_p.float()
        if self.config.local_start:
            return at.i[:, None, :, None] + self.o.float() + MAX_OFFSET * torch.tanh(p)
        if self.config.relative_centre:
            return at.i[:, None, :, None] + MAX_OFFSET * torch.tanh(p)
        return at.I[:, None, :, None] * torch.sigmoid(p)

    def window(self, Q: Tensor, at: Positions) -> Tensor:
        """``D_i = I · sigmoid(U_d · tanh(W_d Q_i))``, or with a fixed bound for ``I``."""
        z = torch.tanh(Q @ self.W_d.float().T) @ self.U_d.float()
        if self.config.local_start:
            z = z + self.w.float()
        return (self.config.max_window or at.I[:, None, :, None]) * torch.sigmoid(z)

    def G(self, Q: Tensor, at: Positions) -> Tensor:
        """Apply the formula to each key j, with ``P_i`` and ``σ_i = D_i / 2``."""
        sigma = (self.window(Q, at) / 2).clamp(min=SIGMA_FLOOR)
        return self.formula(at.j[:, None, None, :], self.centre(Q, at), sigma)

    def gate(self) -> Tensor | None:
        """Return each head's ``|raw_gate|``. Unlike ``abs``, this has a gradient at zero."""
        if self.raw_gate is None:
            return None
        return torch.where(self.raw_gate >= 0, self.raw_gate, -self.raw_gate).float()

    def forward(self, Q: Tensor, at: Positions) -> Tensor:
        """(batch, heads, queries, head_dim) -> (batch, heads, queries, keys), in fp32."""
        with full_precision(Q.device):
            bias = self.G(Q.float(), at)
            if self.config.lse_plus:
                bias = -(self.config.lse_a * bias + self.config.lse_b).abs()
            if (gate := self.gate()) is not None:
                bias = gate[:, None, None] * bias
                if self.config.unbiased_ends:  # BERT's idle heads rest on [CLS] and [SEP].
                    bias = bias * ((at.j > 0) & (at.j < at.I - 1))[:, None, None, :]
            return bias.clamp(min=BIAS_FLOOR)
