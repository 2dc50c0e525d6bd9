"""Runs a model in torch, with the adapters merged and in bf16 where that is fast."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.modules import precision
from chinese_nlp_plugin.modules.adapters import merge_adapters
from chinese_nlp_plugin.modules.corrector.network import LSENetwork
from chinese_nlp_plugin.modules.on_arrays import LSEOnArrays, TaggerOnArrays
from chinese_nlp_plugin.modules.tagger.network import TaggerNetwork
from chinese_nlp_plugin.runtimes.torch.folder import read_network
from chinese_nlp_plugin.storage.model_folder import ModelFolder


def choose_device(name: str | None) -> torch.device:
    """Return the named device. With no name, return CUDA if there is one, and else the CPU."""
    if name is None:
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        device = torch.device(name)
    except RuntimeError:
        device = torch.device("meta")
    if device.type not in ("cpu", "cuda"):
        raise InputError(f"unknown device {name!r}: expected cpu, cuda or cuda:N")
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        raise InputError(f"device {name} is not available: torch sees no such GPU")
    return device


class _InBf16:
    """Runs each method of a model under autocast, which lasts for that call in that thread."""

    def __init__(self, model: Any, device: torch.device) -> None:
        self._model, self._device = model, device

    def __getattr__(self, name: str) -> Any:
        value: Callable[..., Any] = getattr(self._model, name)
        return (
            torch.autocast(self._device.type, torch.bfloat16)(value) if callable(value) else value
        )


def load(folder: ModelFolder, device_name: str) -> Any:
    """Load a torch folder, behind the interface that ``decoding`` needs."""
    device = choose_device(device_name)
    network = read_network(folder).requires_grad_(False)
    merge_adapters(network)
    model: LSEOnArrays | TaggerOnArrays
    if isinstance(network, LSENetwork):
        model = LSEOnArrays(network.to(device))
    else:
        assert isinstance(network, TaggerNetwork)
        model = TaggerOnArrays(network.to(device))
    if not precision.has_fast_bf16(device):
        return model
    precision.cast_frozen_layers(network.autocast_part)
    return _InBf16(model, device)
