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
    """Each validated update once, the best first, and of equals the latest.

    The scores come from inside the files, because fairseq ends their names with a random digit.
    """
    if not Path(save_dir).is_dir():
        raise InputError(f"{save_dir}: no such folder")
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
        raise InputError(f"{save_dir}: no checkpoint here has a validation score")
    return sorted(by_update.values(), key=lambda found: (sign * found.score, -found.updates))


def average(paths: Sequence[Path]) -> Checkpoint:
    """The first checkpoint, with the mean of all their weights and no optimizer state."""
    states = [read_checkpoint(path) for path in paths]
    first = states[0]["model"]
    for path, state in zip(paths, states, strict=True):
        weights = state["model"]
        if weights.keys() != first.keys() or not all(
            value.shape == weights[name].shape
            and (value.is_floating_point() or value.equal(weights[name]))
            for name, value in first.items()
        ):
            raise InputError(f"{path}: not the same model as {paths[0]}")
    mean = {
        # In fp64 the mean of equal values is that value.
        name: torch.stack([state["model"][name] for state in states])
        .double()
        .mean(0)
        .to(value.dtype)
        if value.is_floating_point()
        else value
        for name, value in first.items()
    }
    kept = {key: value for key, value in states[0].items() if key != "last_optimizer_state"}
    return kept | {"model": mean, "extra_state": kept["extra_state"] | {"val_loss": None}}
