"""Multiplying by a frozen matrix in int8, which makes training on a CPU faster.

Both factors are rounded to whole numbers, oneDNN multiplies those, and the result is scaled back.
"""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

_LARGEST_WEIGHT = 63  # With all 8 bits, sums would saturate on a CPU that has no VNNI.
_LARGEST_INPUT = 127
_INPUT_ZERO = 128  # oneDNN takes its input unsigned, so this stands for zero.
_WEIGHTS_SHARE = 0.6  # How much of a large channel's size moves into the weights, on a log scale.

# The last arguments of qlinear_pointwise: give plain fp32, and apply no activation to it.
_PLAIN_OUTPUT: Any = (1.0, 0, torch.float32, "none", [], "")


def _row_maxima(x: Tensor) -> Tensor:
    """Return the largest magnitude in each row, as a column. It is never zero."""
    return torch.maximum(x.amax(dim=1, keepdim=True), -x.amin(dim=1, keepdim=True)).clamp(min=1e-30)


def _channel_factors(sample: Tensor) -> Tensor:
    """Compute a factor of at most 1 for each channel of the input, to shrink the large ones.

    A few of BERT's channels are far larger than the rest, and would leave the others only a
    few of the 256 levels. So, as in SmoothQuant, the input is multiplied by these factors and the
    weights are divided by them, which leaves the product as it was.
    """
    sizes = (sample / _row_maxima(sample)).square().mean(dim=0).sqrt()
    excess = (sizes / sizes.median().clamp(min=1e-6)).clamp(min=1)
    return excess.pow(-_WEIGHTS_SHARE)


class Int8Product:
    """Computes ``x Wᵀ`` for one matrix W. ``sample`` is a typical x.

    Each row of W is rounded on a scale of its own, once. So is each row of x, at every call.
    """

    def __init__(self, weight: Tensor, sample: Tensor) -> None:
        self._channel_factors = _channel_factors(sample)
        weight = weight / self._channel_factors
        self._weight_scales = _row_maxima(weight)[:, 0] / _LARGEST_WEIGHT
        self._weight_zeros = torch.zeros(len(weight), dtype=torch.long)
        rounded = (weight / self._weight_scales[:, None]).round().to(torch.int8).contiguous()
        self._packed_weight = torch.ops.onednn.qlinear_prepack(rounded, None)

    def __call__(self, x: Tensor) -> Tensor:
        x = x * self._channel_factors
        scales = _row_maxima(x) / _LARGEST_INPUT
        rounded = x.div_(scales).add_(_INPUT_ZERO + 0.5).to(torch.uint8)  # The cast rounds down.
        weight = self._packed_weight, self._weight_scales, self._weight_zeros
        # oneDNN knows only one scale for all of x. It is given 1, and each row is scaled here.
        y = torch.ops.onednn.qlinear_pointwise(
            rounded, 1.0, _INPUT_ZERO, *weight, None, *_PLAIN_OUTPUT
        )
        return y.mul_(scales)


class Int8Weight:
    """A frozen matrix W. Calling it gives ``x Wᵀ``, in int8 both forwards and backwards."""

    def __init__(self, weight: Tensor) -> None:
        self._weight = weight.detach()
        self._products: dict[bool, Int8Product] = {}

    def multiply(self, x: Tensor, transposed: bool) -> Tensor:
        """Compute ``x Wᵀ``, or ``x W`` if ``transposed``. The first x of each calibrates it."""
        if transposed not in self._products:
            weight = self._weight.T if transposed else self._weight
            self._products[transposed] = Int8Product(weight, x)
        return self._products[transposed](x.contiguous())

    def __call__(self, x: Tensor) -> Tensor:
        return _Multiply.apply(x, self)


class _Multiply(torch.autograd.Function):
    """``x Wᵀ``, whose gradient with respect to x is ``gradient W``. W itself gets none."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Int8Weight) -> Tensor:
        ctx.weight = weight
        return weight.multiply(x, transposed=False)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return ctx.weight.multiply(gradient, transposed=True), None
