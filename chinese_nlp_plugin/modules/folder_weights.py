"""A model folder's weights, as tensors."""

from __future__ import annotations

import torch

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.storage.model_folder import ModelFolder


def read_weights(folder: ModelFolder) -> dict[str, torch.Tensor]:
    """Read the folder's stored weights."""
    if folder.runtime != "torch":
        raise InputError(
            "an ONNX folder cannot be trained or converted; use its original", folder.path
        )
    return {name: torch.tensor(value) for name, value in folder.weights().items()}
