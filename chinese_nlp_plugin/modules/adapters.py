"""Low-rank adapters (Hu et al. 2021), for both jobs."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from chinese_nlp_plugin.modules.int8 import Int8Weight


def new_down(rank: int, in_features: int) -> Tensor:
    """Draw the ``down`` matrix with which an adapter starts."""
    return nn.init.normal_(torch.empty(rank, in_features), std=(3 * in_features) ** -0.5)


class AdaptedLinear(nn.Module):
    """``(W + up · down) x + b``, where ``up`` starts at zero. W and b keep their names."""

    def __init__(self, linear: nn.Linear, rank: int) -> None:
        super().__init__()
        self.weight, self.bias = linear.weight, linear.bias
        self.down = nn.Parameter(new_down(rank, linear.in_features))
        self.up = nn.Parameter(torch.zeros(linear.out_features, rank))
        self.int8: Int8Weight | None = None  # If set, it multiplies in W's place.
        self._int8_has_adapter = False

    def quantise(self) -> None:
        """From now on multiply by W in int8. A frozen adapter joins W, and then costs nothing."""
        self._int8_has_adapter = not self.up.requires_grad
        self.int8 = Int8Weight(self.merged().weight if self._int8_has_adapter else self.weight)

    def forward(self, x: Tensor) -> Tensor:
        rows = x.reshape(-1, x.size(-1))
        if torch.is_autocast_enabled(x.device.type):  # Cast once, for both products.
            rows = rows.to(torch.get_autocast_dtype(x.device.type))
        if self.int8 is not None:
            y = self.int8(rows).add_(self.bias)
        else:
            y = F.linear(rows, self.weight, self.bias)
        if not self._int8_has_adapter:
            y.addmm_(F.linear(rows, self.down), self.up.T.to(y.dtype))
        return y.view(*x.shape[:-1], -1)

    @torch.no_grad()
    def merged(self) -> nn.Linear:
        """Return a plain linear layer that computes the same."""
        linear = nn.Linear(self.down.size(1), self.up.size(0), device="meta")
        weight = torch.addmm(self.weight.float(), self.up.float(), self.down.float())
        linear.weight = nn.Parameter(weight.to(self.weight.dtype), requires_grad=False)
        linear.bias = self.bias
        return linear


def add_adapters(module: nn.Module, rank: int) -> None:
    """Give an adapter to each frozen linear layer within ``module``."""
    for parent in list(module.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear) and not child.weight.requires_grad:
                setattr(parent, name, AdaptedLinear(child, rank))


def merge_adapters(module: nn.Module) -> None:
    """Fold each adapter within ``module`` into its layer, for inference."""
    for parent in list(module.modules()):
        for name, child in parent.named_children():
            if isinstance(child, AdaptedLinear):
                setattr(parent, name, child.merged())
