"""The mean of a run's best checkpoints."""

from __future__ import annotations

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch

from chinese_nlp_plugin.checkpoints.files import Checkpoint, read_checkpoint
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import StrPath


class Scored(NamedTuple):
    """A checkpoint and its validation score."""

    path: Path
    updates: int
    score: float


def rank(save_dir: StrPath) -> list[Scored]:
    """Rank a run's validated checkpoints, one for each update: best first, then latest first.

    The scores come from inside the files, because fairseq ends their names with a random digit.
    """
    if not Path(save_dir).is_dir():
        raise InputError("no such folder", save_dir)
    by_update: dict[int, Scored] = {}
    sign = 1
    for path in sorted(Path(save_dir).glob("checkpoint*.pt")):
        state = read_checkpoint(path)
        score = state.get("extra_state", {}).get("val_loss")
        if score is not None and math.isfinite(score):
            updates = state["optimizer_history"][-1]["num_updates"]
            by_update.setdefault(updates, Scored(path, updates, float(score)))
            sign = -1 if state["cfg"]["checkpoint"]["maximize_best_checkpoint_metric"] else 1
    if not by_update:
        raise InputError("no checkpoint here has a validation score", save_dir)
    return sorted(by_update.values(), key=lambda found: (sign * found.score, -found.updates))


def average(paths: Sequence[Path]) -> Checkpoint:
    """Return the first checkpoint, with the mean of all their weights and no optimizer state."""
    states = [read_checkpoint(path) for path in paths]
    models = [state["model"] for state in states]
    for path, model in zip(paths, models, strict=True):
        if not _is_same_model(model, models[0]):
            raise InputError(f"not the same model as {paths[0]}", path)
    averaged = dict(states[0])
    averaged["model"] = {name: mean([model[name] for model in models]) for name in models[0]}
    averaged["extra_state"] = averaged["extra_state"] | {"val_loss": None}
    averaged.pop("last_optimizer_state", None)
    return averaged


def _is_same_model(ours: dict[str, torch.Tensor], theirs: dict[str, torch.Tensor]) -> bool:
    """Return whether the names and shapes agree, and all values that cannot be averaged."""
    if ours.keys() != theirs.keys():
        return False
    for name, value in ours.items():
        if value.shape != theirs[name].shape:
            return False
        if not value.is_floating_point() and not value.equal(theirs[name]):
            return False
    return True


def mean(values: list[torch.Tensor]) -> torch.Tensor:
    """Average tensors, in the type of the first. Tables of whole numbers are not averaged."""
    if not values[0].is_floating_point():
        return values[0]
    exact = torch.stack(values).double().mean(0)  # In fp64 the mean of equal values is that value.
    return exact.to(values[0].dtype)
