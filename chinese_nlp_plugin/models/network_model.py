"""The base class of our fairseq models, each of which wraps a network from ``modules``."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import field, replace
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import torch
from fairseq.models import BaseFairseqModel
from torch import Tensor

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.modules.adapters import merge_adapters
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.modules.network import Network
from chinese_nlp_plugin.storage.base_files import POSITIONS
from chinese_nlp_plugin.storage.model_folder import ModelSpec

N = TypeVar("N", bound=Network)

FINGERPRINT = "base_fingerprint"  # This entry is among the weights of each of our checkpoints.
_HOW_TO_FINE_TUNE = (
    "The flags and the data must give the architecture and the dictionaries of the checkpoint. "
    "To take both from a model, give --init-from its model folder, from `chinese-nlp export`"
)


def flag(default: Any, help: str) -> Any:
    """Return a dataclass field that fairseq turns into a command-line flag."""
    return field(default=default, metadata={"help": help})


def create(kind: type[N], spec: ModelSpec, base: BaseEncoder | None) -> N:
    """Build a new network, with the pretrained weights of ``base`` if there is one."""
    if base is not None and base.config.get("max_position_embeddings", POSITIONS) < POSITIONS:
        raise InputError(f"a base model needs at least {POSITIONS} positions", base.name)
    if spec.network["adapter_rank"]:
        if base is None:
            raise InputError("--adapter-rank needs a pretrained encoder to adapt")
        spec = replace(spec, base=base.name, base_fingerprint=base.fingerprint)
    network = kind(spec)
    if base is not None:
        network.load_base(base)
    return network


def restore(kind: type[N], spec: ModelSpec, cfg: Any) -> N:
    """Rebuild a stored network, without its weights. Only its dropout follows the flags."""
    rates = {name: getattr(cfg, name) for name in spec.network if name.endswith("dropout")}
    return kind.restore(replace(spec, network=spec.network | rates))


def checkpoint_weights(spec: ModelSpec, weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Return a checkpoint's ``model`` entry: the weights, and the frozen base's fingerprint."""
    fingerprint = list(bytes.fromhex(spec.base_fingerprint or ""))
    return {**weights, FINGERPRINT: torch.tensor(fingerprint, dtype=torch.uint8)}


def _has_checkpoints(name: str, checkpoint_file: str) -> bool:
    """Return whether ``name`` is a URL, an archive or a folder that holds the checkpoint."""
    first = checkpoint_file.split(os.pathsep)[0]
    return "://" in str(name) or Path(name).is_file() or Path(name, first).is_file()


class NetworkModel(BaseFairseqModel):
    """Saves and loads the network's stored weights, under the network's own names."""

    job: ClassVar[str]
    network: Any

    @classmethod
    def from_pretrained(
        cls, model_name_or_path: str, checkpoint_file: str = "model.pt", *args: Any, **kwargs: Any
    ) -> Any:
        """Load a folder of checkpoints as fairseq does, or else a model folder or shipped model."""
        if _has_checkpoints(model_name_or_path, checkpoint_file):
            return super().from_pretrained(model_name_or_path, checkpoint_file, *args, **kwargs)
        from chinese_nlp_plugin.tasks.pretrained import hub_interface  # The tasks import us.

        return hub_interface(model_name_or_path, cls.job, kwargs)

    def label_rate_groups(self) -> None:
        """Tell ``grouped_adam`` each parameter's group."""
        for name, group in {"new": self.parameters(), **self.network.rate_groups()}.items():
            for parameter in group:
                parameter.param_group = name

    def state_dict(self, *args: Any, **kwargs: Any) -> dict[str, Tensor]:
        return checkpoint_weights(self.network.spec, self.network.stored_weights())

    def load_state_dict(self, state_dict: Mapping[str, Tensor], *args: Any, **kwargs: Any) -> None:
        weights, spec = dict(state_dict), self.network.spec
        trained_on = bytes(weights.pop(FINGERPRINT, torch.empty(0)).tolist()).hex()
        if trained_on and spec.base_fingerprint and trained_on != spec.base_fingerprint:
            raise InputError("not the frozen base that this checkpoint was trained on", spec.base)
        try:
            self.network.load_stored_weights(weights)
        except InputError as error:
            raise InputError(f"{error}. {_HOW_TO_FINE_TUNE}") from None

    def prepare_for_inference_(self, cfg: Any) -> None:
        merge_adapters(self.network)
        super().prepare_for_inference_(cfg)
