"""Chooses a runtime for a model folder, and imports only that one."""

from __future__ import annotations

import hashlib
import json
from pathlib import Path
from typing import Any

from chinese_nlp_plugin import __version__
from chinese_nlp_plugin.errors import InputError, require
from chinese_nlp_plugin.runtimes import cache
from chinese_nlp_plugin.runtimes.onnx.graphs.support import has_foreign_encoder
from chinese_nlp_plugin.storage.model_folder import VOCABULARY, WEIGHTS, ModelFolder, open_folder

RUNTIMES = ("onnx", "torch")
GRAPH_VERSION = 4  # Raise it with any change to the graphs, so that cached ones are built again.


def load_runtime(folder: ModelFolder, device: str | None, runtime: str | None = None) -> Any:
    """Load a corrector as a ``SpellingModel``, or a tagger as a ``TaggingModel``.

    Its attribute ``fingerprint`` is a cache key: it changes whenever the answers could.
    """
    if choose_runtime(folder, device, runtime) == "torch":
        _require_torch(folder)
        from chinese_nlp_plugin.runtimes.torch.runtime import load as load_in_torch

        device = str(device or "cpu")
        model = load_in_torch(folder, device)
        model.fingerprint = _digest(folder, "torch", device)
        return model

    from chinese_nlp_plugin.runtimes.onnx import sessions
    from chinese_nlp_plugin.runtimes.onnx.runtime import load as load_in_onnx

    fingerprint = _digest(folder, "onnx", GRAPH_VERSION, sessions.VERSION)
    if folder.runtime == "onnx":
        model = load_in_onnx(folder)
    else:

        def load(entry: Path) -> Any:
            return load_in_onnx(open_folder(entry))

        if folder.masked_lm is None:  # Refuse a damaged folder even if its graphs are cached.
            folder.read(WEIGHTS)
        key = f"{folder.spec.job}-{fingerprint[:24]}"
        model = cache.load_cached(key, load, lambda: _build(folder))
    model.fingerprint = fingerprint
    return model


def choose_runtime(folder: ModelFolder, device: str | None, runtime: str | None) -> str:
    """Return ``"onnx"`` or ``"torch"``. Refuse a runtime that the device or folder rules out.

    The default is torch on a GPU or for a tagger whose encoder is not a plain BERT, and else ONNX.
    """
    if runtime is not None and runtime not in RUNTIMES:
        raise InputError(f"unknown runtime {runtime!r}: expected onnx or torch")
    on_cpu = device is None or str(device).partition(":")[0] == "cpu"
    if not on_cpu and str(device).partition(":")[0] != "cuda":
        raise InputError(f"unknown device {device!r}: expected cpu, cuda or cuda:N")
    if folder.runtime == "onnx" and not on_cpu:
        raise InputError(f"an int8 ONNX model runs on the CPU, not on {device}", folder.path)
    if folder.runtime == "onnx" and runtime == "torch":
        raise InputError("an ONNX folder cannot run in torch; use its original", folder.path)
    if runtime == "onnx" and not on_cpu:
        raise InputError(f"the onnx runtime runs on the CPU, not on {device}; use the torch one")
    only_by_tracing = folder.runtime == "torch" and has_foreign_encoder(folder.spec)
    return runtime or ("onnx" if on_cpu and not only_by_tracing else "torch")


def _require_torch(folder: ModelFolder) -> None:
    """Raise an error that says how to install torch and its companions, if one is missing."""
    for module in (
        "torch",
        "torchcrf",
        *(["transformers"] if folder.spec.network.get("bert") else []),
    ):
        require(module, extra="fairseq")


def _digest(folder: ModelFolder, *how: object) -> str:
    """Hash the folder's network, this release's version, and ``how`` the network is run."""
    ours = (WEIGHTS, VOCABULARY, ".onnx")
    files = {name: value for name, value in folder.checksums.items() if name.endswith(ours)}
    facts = [files, folder.spec.network, folder.spec.base_fingerprint, __version__, *how]
    return hashlib.sha256(json.dumps(facts, sort_keys=True, default=str).encode()).hexdigest()


def _build(folder: ModelFolder) -> cache.Files:
    if has_foreign_encoder(folder.spec):
        _require_torch(folder)
    from chinese_nlp_plugin.runtimes.onnx import export  # Only a first run needs onnx.

    return export.convert_folder(folder)
