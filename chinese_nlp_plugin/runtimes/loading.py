"""Choosing the runtime that a folder needs, and importing only that one."""

from __future__ import annotations

from typing import Any

from chinese_nlp_plugin.model_folder import ModelFolder


def load_runtime(folder: ModelFolder, device: str | None) -> Any:
    """A ``SpellingModel`` or a ``TaggingModel``, as the folder's job has it."""
    if folder.runtime == "onnx":
        from chinese_nlp_plugin.runtimes import onnx_runtime

        return onnx_runtime.load(folder, device)
    from chinese_nlp_plugin.runtimes import torch_runtime

    return torch_runtime.load(folder, device)
