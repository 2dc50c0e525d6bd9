"""Running matrix products in fewer bits, where the hardware is faster at that."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import nn

from chinese_nlp_plugin.modules.adapters import AdaptedLinear


def has_fast_bf16(device: torch.device) -> bool:
    """Return whether the device has bf16 in hardware. Emulated, it is far slower than fp32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()


def cast_frozen_layers(module: nn.Module) -> None:
    """Keep frozen linear layers in bf16, so that autocast need not convert them at each step."""
    for layer in module.modules():
        if isinstance(layer, nn.Linear | AdaptedLinear) and not layer.weight.requires_grad:
            for parameter in (layer.weight, layer.bias):
                if parameter is not None:
                    parameter.data = parameter.data.to(torch.bfloat16)


def has_fast_int8(device: torch.device) -> bool:
    """Return whether oneDNN has int8 kernels for the device."""
    return device.type == "cpu" and torch.backends.cpu.get_cpu_capability().startswith("AVX")


def quantise_frozen_layers(module: nn.Module) -> None:
    """Make the frozen matrices under adapters multiply in int8."""
    for layer in module.modules():
        if isinstance(layer, AdaptedLinear) and layer.int8 is None and layer.bias is not None:
            layer.quantise()


def full_precision(device: torch.device) -> torch.autocast:
    """Return a context in which autocast is off."""
    return torch.autocast(device.type, enabled=False)


@contextmanager
def without_cudnn_attention() -> Iterator[None]:
    """Keep ``scaled_dot_product_attention`` from choosing cuDNN's kernel.

    On recent GPUs torch prefers that kernel for masked attention in bf16. It makes a slow plan for
    each new shape, and nearly every batch of sentences has a new shape.
    """
    if torch.compiler.is_compiling():  # The compiler cannot trace these switches.
        yield
        return
    was_on = torch.backends.cuda.cudnn_sdp_enabled()
    torch.backends.cuda.enable_cudnn_sdp(False)
    try:
        yield
    finally:
        torch.backends.cuda.enable_cudnn_sdp(was_on)


@contextmanager
def denormals_as_zero() -> Iterator[None]:
    """Make this thread treat floats below about 1e-38 as zero.

    A narrow Gaussian window gives distant keys weights that small. They change nothing, but some
    CPUs are many times slower at multiplying them.
    """
    was_on = bool(torch.tensor(1e-30) * 1e-10 == 0)  # torch has no getter for this setting.
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(was_on)
