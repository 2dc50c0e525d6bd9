"""Reading the network in a checkpoint, and writing one for fairseq's commands."""

from __future__ import annotations

import re

from fairseq import checkpoint_utils, tasks
from fairseq.models import ARCH_MODEL_REGISTRY
from omegaconf import OmegaConf

from chinese_nlp_plugin.checkpoints.files import read_checkpoint, write_checkpoint
from chinese_nlp_plugin.decoding.vocabulary import SPECIALS
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import StrPath, replacing_folder
from chinese_nlp_plugin.models.network_model import NetworkModel, checkpoint_weights
from chinese_nlp_plugin.modules.network import Network
from chinese_nlp_plugin.tasks.pretrained import configuration
from chinese_nlp_plugin.tasks.text_task import TextTask

_OURS = re.compile(r"model\.pt|dict\.(src|tgt)\.txt")


def network_of(path: StrPath) -> Network:
    """Load the network in a checkpoint of either job, or of fairseq's translation task."""
    read_checkpoint(path)  # For its clear errors.
    state = checkpoint_utils.load_checkpoint_to_cpu(str(path))
    cfg = state["cfg"]
    arch = ARCH_MODEL_REGISTRY.get(cfg.model._name)
    if arch is None or not issubclass(arch, NetworkModel):
        raise InputError(f"its architecture, {cfg.model._name}, is not one of this plugin's", path)
    task = tasks.setup_task(cfg.task)
    task.load_state_dict(state.get("task_state") or {})
    model = task.build_model(cfg.model, from_checkpoint=True)
    model.load_state_dict(state["model"])
    return model.network


def write_fairseq_folder(
    network: Network, out: StrPath, min_confidence: float | None = None
) -> None:
    """Write ``model.pt`` and the dictionaries.

    fairseq's commands then decode with ``min_confidence``, unless they are given another.
    """
    spec = network.spec
    task_state = TextTask.state_of(spec)
    if min_confidence is not None:
        task_state["min_confidence"] = min_confidence
    history = {
        "criterion_name": "",
        "optimizer_name": "",
        "lr_scheduler_state": {},
        "num_updates": 0,
    }
    state = {
        "args": None,
        "cfg": OmegaConf.to_container(configuration(spec), resolve=True, enum_to_str=True),
        "model": checkpoint_weights(spec, network.stored_weights()),
        "criterion": None,
        "task_state": task_state,
        "optimizer_history": [history],
        "extra_state": {"train_iterator": {"epoch": 1, "iterations_in_epoch": 0}},
    }
    with replacing_folder(out, _OURS) as folder:
        write_checkpoint(state, folder / "model.pt")
        for side, symbols in (("src", spec.source), ("tgt", spec.target)):
            lines = (f"{symbol} 1\n" for symbol in symbols if symbol not in SPECIALS)
            (folder / f"dict.{side}.txt").write_text("".join(lines), encoding="utf-8")
