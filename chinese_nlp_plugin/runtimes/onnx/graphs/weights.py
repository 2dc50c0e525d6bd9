"""Looks a network's weights up by name, and notes which were used."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from chinese_nlp_plugin.runtimes.onnx.graphs.graph import Array


class WeightsMismatch(ValueError):
    """The weights are not those of the network that the folder describes."""


class Weights:
    """The weights of one module. ``weights / "name"`` gives those of a module within it."""

    def __init__(
        self, arrays: Mapping[str, Array], prefix: str = "", used: set[str] | None = None
    ) -> None:
        self._arrays, self._prefix = arrays, prefix
        self.used = set() if used is None else used  # The full name of each array that was read.

    def __truediv__(self, module: str | int) -> Weights:
        return Weights(self._arrays, f"{self._prefix}{module}.", self.used)

    def __contains__(self, name: str) -> bool:
        return self._prefix + name in self._arrays

    def __getitem__(self, name: str) -> Array:
        """Return one array, in fp32 if it is a float."""
        if name not in self:
            raise WeightsMismatch(f"{self._prefix}{name} is absent")
        self.used.add(self._prefix + name)
        array = self._arrays[self._prefix + name]
        return array.astype(np.float32, copy=False) if array.dtype.kind == "f" else array

    def shaped(self, name: str, *shape: int) -> Array:
        """Return one array, which must have this shape."""
        array = self[name]
        if array.shape != shape:
            raise WeightsMismatch(f"{self._prefix}{name} should be {shape}, and is {array.shape}")
        return array

    def matrix(self) -> Array:
        """Return a linear layer's weight, with its adapter merged in if it has one."""
        return self["weight"] + self["up"] @ self["down"] if "up" in self else self["weight"]

    def bias(self) -> Array | None:
        """Return a linear layer's bias, if it has one."""
        if "bias" not in self:
            return None
        return self["bias"]
