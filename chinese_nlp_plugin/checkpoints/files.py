"""Reading and writing checkpoint files. No code in one is ever run."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import torch

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import StrPath, replacing_file

Checkpoint = dict[str, Any]


def read_checkpoint(path: StrPath) -> Checkpoint:
    """Open a checkpoint. Its tensors stay on disk until they are used."""
    if not Path(path).is_file():
        raise InputError("no such checkpoint", path)
    try:
        if torch.serialization.get_unsafe_globals_in_checkpoint(path):
            # This allows fairseq's types. It is slow, and only some checkpoints need it.
            import chinese_nlp_plugin.tasks  # noqa: F401
        state = torch.load(str(path), map_location="cpu", weights_only=True, mmap=True)
    except Exception as error:  # Zip, pickle and torch each have their own ways to fail.
        raise InputError(f"damaged, or not a checkpoint ({type(error).__name__})", path) from None
    if not isinstance(state, dict) or not {"cfg", "model", "optimizer_history"} <= state.keys():
        raise InputError("not a checkpoint of fairseq-train", path)
    return state


def write_checkpoint(state: Checkpoint, path: StrPath) -> None:
    """Write a checkpoint, so that a failure leaves no partial file."""
    with replacing_file(path) as stream:
        try:
            torch.save(state, stream)
        except RuntimeError as error:  # torch hides a full disk behind a failure of its own.
            if isinstance(error.__context__, OSError):
                raise error.__context__ from None
            raise
