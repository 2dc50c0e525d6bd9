"""Products with a frozen matrix in int8, to train faster on a CPU that has no bf16."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor


class Int8Product:
    """``x Wᵀ``, with a scale for each row of x, each row of W and each column that they share."""

    def __init__(self, weight: Tensor, sample: Tensor) -> None:
        # BERT has a few very large channels. As in SmoothQuant, W takes over part of their range.
        size = (sample / _row_maxima(sample)).square().mean(dim=0).sqrt()
        self._balance = (size / size.median().clamp(min=1e-6)).clamp(min=1).pow(-0.6)
        weight = weight / self._balance
        self._scales = _row_maxima(weight)[:, 0] / 63  # With 8 bits, AVX2's sums would saturate.
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        rounded = (weight / self._scales[:, None]).round().to(torch.int8).contiguous()
        self._packed = torch.ops.onednn.qlinear_prepack(rounded, None)

    def __call__(self, x: Tensor) -> Tensor:
        x = x * self._balance
        scales = _row_maxima(x) / 127
        rounded = x.div_(scales).add_(128.5).to(torch.uint8)
        weight = self._packed, self._scales, self._zeros
        output: Any = 1.0, 0, torch.float32, "none", [], ""
        y = torch.ops.onednn.qlinear_pointwise(rounded, 1.0, 128, *weight, None, *output)
        return y.mul_(scales)


def _row_maxima(x: Tensor) -> Tensor:
    return torch.maximum(x.amax(dim=1, keepdim=True), -x.amin(dim=1, keepdim=True)).clamp(min=1e-30)


class Int8Weight:
    """A frozen matrix that multiplies in int8 in both passes. Its first batch calibrates it."""

    def __init__(self, weight: Tensor) -> None:
        self._weight = weight.detach()
        self._products: dict[bool, Int8Product] = {}

    def multiply(self, x: Tensor, transposed: bool) -> Tensor:
        """``x Wᵀ``, or ``x W``."""
        if transposed not in self._products:
            weight = self._weight.T if transposed else self._weight
            self._products[transposed] = Int8Product(weight, x)
        return self._products[transposed](x.contiguous())

    def __call__(self, x: Tensor) -> Tensor:
        return _Multiply.apply(x, self)


class _Multiply(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Int8Weight) -> Tensor:
        ctx.weight = weight
        return weight.multiply(x, transposed=False)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return ctx.weight.multiply(gradient, transposed=True), None
