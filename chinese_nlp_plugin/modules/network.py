"""What the two networks share: how they are stored, restored and split into rate groups."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.modules.adapters import AdaptedLinear, add_adapters
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.storage.model_folder import ModelSpec

N = TypeVar("N", bound="Network")


class SkipRandomInit(TorchFunctionMode):
    """Skips random initialisation in this thread, which saves time and draws no random number."""

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Sequence[type],
        args: Sequence[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
    ) -> Any:
        kwargs = kwargs or {}
        if getattr(func, "__name__", "").endswith(("uniform_", "normal_")):
            return args[0] if args else kwargs["tensor"]
        return func(*args, **kwargs)


class Network(nn.Module):
    """A network that can be rebuilt from its ``spec`` and its ``stored_weights``."""

    def __init__(self, spec: ModelSpec) -> None:
        super().__init__()
        self.spec = spec
        self._frozen: frozenset[str] = frozenset()

    @classmethod
    def restore(cls: type[N], spec: ModelSpec) -> N:
        """Build the network of ``spec`` with its frozen base, ready for ``load_stored_weights``."""
        with SkipRandomInit():
            network = cls(spec)
        if spec.base is not None:
            base = BaseEncoder(spec.base)
            base.check(spec.base_fingerprint)
            network.load_base(base)
        return network

    def load_base(self, base: BaseEncoder) -> None:
        """Copy the pretrained weights from the base."""
        raise NotImplementedError

    def pretrained_parameters(self) -> Iterable[nn.Parameter]:
        """Return the parameters that ``load_base`` sets."""
        raise NotImplementedError

    def freeze(self, parameters: Iterable[nn.Parameter], adapter_rank: int) -> None:
        """Freeze the parameters, and put adapters on the linear layers among them."""
        for parameter in parameters:
            parameter.requires_grad_(False)
        add_adapters(self, adapter_rank)
        named = self.named_parameters(remove_duplicate=False)
        self._frozen = frozenset(name for name, p in named if not p.requires_grad)

    def rate_groups(self) -> dict[str, list[nn.Parameter]]:
        """Return the groups of parameters that ``grouped_adam`` gives a rate of their own."""
        adapted = [layer for layer in self.modules() if isinstance(layer, AdaptedLinear)]
        return {
            "base": list(self.pretrained_parameters()),
            "adapter": [p for layer in adapted for p in (layer.down, layer.up)],
        }

    def stored_weights(self) -> dict[str, Tensor]:
        """Return the weights, but not a frozen base: it is large, and averaging changes it."""
        left_out = self._frozen if self.spec.base else ()
        return {name: value for name, value in self.state_dict().items() if name not in left_out}

    def load_stored_weights(self, weights: Mapping[str, Tensor]) -> None:
        """Load the result of ``stored_weights``. Every name and shape must match."""
        expected = {name: value.shape for name, value in self.stored_weights().items()}
        given = {name: value.shape for name, value in weights.items()}
        for name in sorted(expected.keys() | given.keys()):
            if expected.get(name) != given.get(name):
                raise InputError(
                    f"the weights do not fit the network: {name} should be "
                    f"{expected.get(name, 'absent')}, and is {given.get(name, 'absent')}"
                )
        self.load_state_dict(weights, strict=False)

    @property
    def autocast_part(self) -> nn.Module:
        """The layers that run under autocast. Any others keep their weights' own precision."""
        return self

    @property
    def device(self) -> torch.device:
        """The device that holds the weights."""
        return next(self.parameters()).device
