"""Defaults for the flags that a fairseq command leaves out: its task, and the paper's training."""

from __future__ import annotations

import argparse
import os
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

import torch
from fairseq.models import ARCH_MODEL_REGISTRY
from fairseq.tasks import TASK_DATACLASS_REGISTRY

from chinese_nlp_plugin.corpora.preparation.prepared import is_prepared
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.models import stock_transformer
from chinese_nlp_plugin.models.network_model import FINGERPRINT
from chinese_nlp_plugin.storage.model_folder import ENTITIES, SPELLING

TRANSLATION = "translation"
TASKS = {SPELLING: "spelling_correction", ENTITIES: "entity_tagging"}

# A recipe is a list of groups of defaults. The rest of a group belongs with its first flag, so a
# command that gives that flag another value gets none of the group.
Recipe = list[dict[str, Any]]

_SPELLING_PAPER: Recipe = [
    {"adam_betas": "(0.9, 0.98)"},
    {"lr": [5e-4]},
    {"lr_scheduler": "inverse_sqrt", "warmup_updates": 4000, "warmup_init_lr": 1e-7},
    {"label_smoothing": 0.1},
    {"max_tokens": 4096},  # The paper gives neither this nor the betas.
]
_BEST_BY_F1 = {"best_checkpoint_metric": "f1", "maximize_best_checkpoint_metric": True}
_GROUPED_ADAM = {"optimizer": "grouped_adam", "fp16_no_flatten_grads": True}
_RECIPES: dict[str, Recipe] = {
    TRANSLATION: [*_SPELLING_PAPER, {"criterion": "label_smoothed_cross_entropy"}],
    TASKS[SPELLING]: [*_SPELLING_PAPER, {"criterion": "spelling_cross_entropy"}, _BEST_BY_F1],
    # Our copy of the tagging paper has lost its figures, so these are our own.
    TASKS[ENTITIES]: [
        {"criterion": "crf_likelihood"},
        {"lr": [1e-3]},
        {"clip_norm": 1.0},
        {"max_tokens": 2048},
        _BEST_BY_F1,
    ],
}


def for_command(argv: Sequence[str]) -> dict[str, Any]:
    """Return the defaults for a fairseq command line, by their names in argparse."""
    given = _parse(argv)
    if given.path is not None:
        return _for_decoding(given, argv)
    job = getattr(ARCH_MODEL_REGISTRY.get(given.arch), "job", None)
    # Until the task is known, argparse cannot tell the data folder from the value of a flag.
    has_prepared_data = any(is_prepared(word) for word in argv if os.path.isdir(word))
    if has_prepared_data and given.task == TRANSLATION:
        raise InputError(
            "--task translation reads only data from fairseq-preprocess: leave out --task"
        )
    if job is None and not has_prepared_data:
        return {}

    needs_our_task = job == ENTITIES or has_prepared_data or _has_spelling_flags(given, argv)
    task = given.task or (TASKS[job or SPELLING] if needs_our_task else TRANSLATION)
    defaults = {"task": task}
    if task in _RECIPES and not _is_complete(given, task):
        defaults |= _training_defaults(given, task)
    if job == SPELLING and given.finetune_from_model:
        defaults |= _stock_architecture(given.finetune_from_model)
    return defaults


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    """Parse the flags on which defaults depend. Those that are not given are None."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--arch", "-a")
    parser.add_argument("--max-tokens", "--batch-size", "--max-sentences")
    for name in ("task", "criterion", "optimizer", "lr-scheduler", "best-checkpoint-metric"):
        parser.add_argument(f"--{name}")
    for name in ("path", "finetune-from-model", "init-from", "warm-start"):
        parser.add_argument(f"--{name}")
    return parser.parse_known_args(argv)[0]


def _has_spelling_flags(given: argparse.Namespace, argv: Sequence[str]) -> bool:
    """Return whether the command has a flag that works only under the spelling task."""
    ours, theirs = (
        {field.name for field in fields(TASK_DATACLASS_REGISTRY[task])}
        for task in (TASKS[SPELLING], TRANSLATION)
    )
    shared = {"seed", "num_shards", "shard_id", "finetune_from_model"}  # fairseq's common flags.
    flags = {f"--{name.replace('_', '-')}" for name in (ours - theirs - shared) | {"slips"}}
    has_flag = any(word.partition("=")[0] in flags for word in argv)
    return has_flag or given.criterion == "spelling_cross_entropy"


def _is_complete(given: argparse.Namespace, task: str) -> bool:
    """Return whether fairseq can run the command as it stands. It then keeps fairseq's defaults."""
    has_task = given.task is not None or task == TRANSLATION
    has_criterion = given.criterion is not None or task != TASKS[ENTITIES]
    return has_task and has_criterion and None not in (given.optimizer, given.max_tokens)


def _training_defaults(given: argparse.Namespace, task: str) -> dict[str, Any]:
    # A pretrained encoder needs a lower rate than the layers above it.
    has_encoder = task == TASKS[ENTITIES] or given.warm_start or given.init_from
    defaults: dict[str, Any] = {}
    for group in (*_RECIPES[task], _GROUPED_ADAM if has_encoder else {"optimizer": "adam"}):
        first = next(iter(group))
        if getattr(given, first, None) in (None, group[first]):
            defaults |= group
    return defaults


def _for_decoding(given: argparse.Namespace, argv: Sequence[str]) -> dict[str, Any]:
    """Choose the task that the checkpoint was trained under, unless the flags need ours."""
    if given.task is not None:
        return {}
    cfg = _peek(given.path.split(os.pathsep)[0]).get("cfg") or {}
    task = cfg["task"].get("_name") if isinstance(cfg.get("task"), dict) else None
    if task == TRANSLATION and _has_spelling_flags(given, argv):
        task = TASKS[SPELLING]
    return {"task": task} if task in _RECIPES else {}


def _stock_architecture(path: str) -> dict[str, Any]:
    """Return the sizes of a checkpoint of fairseq's ``transformer``, and nothing for our own."""
    state = _peek(path)
    if "model" not in state or FINGERPRINT in state["model"]:
        return {}
    return stock_transformer.flags_of(state.get("args") or state["cfg"]["model"])


def _peek(path: str) -> dict[str, Any]:
    """Open a checkpoint without reading its tensors. fairseq reports a bad one when it loads it."""
    try:
        return dict(torch.load(path, map_location="cpu", weights_only=True, mmap=True))
    except Exception:  # Zip, pickle and torch each have their own ways to fail.
        return {}
