"""What a fairseq model does that only wraps one of our networks."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field, replace
from typing import Any, TypeVar

import torch
from fairseq.models import BaseFairseqModel
from torch import Tensor

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.modules.adapters import merge_adapters
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.modules.network import Network
from chinese_nlp_plugin.storage.model_folder import ModelSpec

N = TypeVar("N", bound=Network)

_FINGERPRINT = "base_fingerprint"
_POSITIONS = 512


def flag(default: Any, help: str) -> Any:
    """A field of a fairseq dataclass, which becomes a command-line flag."""
    return field(default=default, metadata={"help": help})


def create(kind: type[N], spec: ModelSpec, base: BaseEncoder | None) -> N:
    """A new network, started from ``base`` if there is one."""
    if base is not None and base.config.get("max_position_embeddings", _POSITIONS) < _POSITIONS:
        raise InputError(f"{base.name}: a base model needs at least {_POSITIONS} positions")
    if spec.network["adapter_rank"]:
        if base is None:
            raise InputError("--adapter-rank needs a pretrained encoder to adapt")
        spec = replace(spec, base=base.name, base_fingerprint=base.fingerprint)
    network = kind(spec)
    if base is not None:
        network.load_base(base)
    return network


def restore(kind: type[N], spec: ModelSpec, cfg: Any) -> N:
    """The network of a checkpoint or a model folder. Only its dropout follows the flags."""
    rates = {name: getattr(cfg, name) for name in spec.network if name.endswith("dropout")}
    return kind.restore(replace(spec, network=spec.network | rates))


def checkpoint_weights(spec: ModelSpec, weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """The ``model`` entry of a checkpoint: stored weights, and which base they leave out."""
    fingerprint = list(bytes.fromhex(spec.base_fingerprint or ""))
    return {**weights, _FINGERPRINT: torch.tensor(fingerprint, dtype=torch.uint8)}


class NetworkModel(BaseFairseqModel):
    """Saves and loads the network's stored weights, under the network's own names."""

    network: Any

    def label_rate_groups(self) -> None:
        """Tell ``grouped_adam`` each parameter's group."""
        for name, group in {"new": self.parameters(), **self.network.rate_groups()}.items():
            for parameter in group:
                parameter.param_group = name

    def state_dict(self, *args: Any, **kwargs: Any) -> dict[str, Tensor]:
        return checkpoint_weights(self.network.spec, self.network.stored_weights())

    def load_state_dict(self, state_dict: Mapping[str, Tensor], *args: Any, **kwargs: Any) -> None:
        weights, spec = dict(state_dict), self.network.spec
        trained_on = bytes(weights.pop(_FINGERPRINT).tolist()).hex()
        if trained_on != (spec.base_fingerprint or ""):
            raise InputError(
                f"{spec.base}: not the frozen base that this checkpoint was trained on"
            )
        self.network.load_stored_weights(weights)

    def prepare_for_inference_(self, cfg: Any) -> None:
        merge_adapters(self.network)
        super().prepare_for_inference_(cfg)
