"""Builds an ONNX graph from ordinary Python expressions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Array = NDArray[Any]

FLOAT, INT32, INT64 = TensorProto.FLOAT, TensorProto.INT32, TensorProto.INT64
OPSET = 17
_IR_VERSION = 8
_ONNX_RUNTIMES_OWN = frozenset({"DynamicQuantizeMatMul", "FusedMatMul", "Gelu"})
_TO_THE_END = np.iinfo(np.int64).max


@dataclass(frozen=True)
class Value:
    """A tensor that a graph computes. Its operators add nodes to that graph."""

    graph: Graph
    name: str

    def apply(self, operator: str, *others: Any, **attributes: Any) -> Value:
        """Apply an ONNX operator, with this value as its first input."""
        return self.graph.node(operator, self, *others, **attributes)

    def __add__(self, other: Any) -> Value:
        return self.apply("Add", other)

    def __sub__(self, other: Any) -> Value:
        return self.apply("Sub", other)

    def __mul__(self, other: Any) -> Value:
        return self.apply("Mul", other)

    def __truediv__(self, other: Any) -> Value:
        return self.apply("Div", other)

    def __matmul__(self, other: Any) -> Value:
        return self.apply("MatMul", other)

    def cast(self, to: int) -> Value:
        return self.apply("Cast", to=to)

    def reshape(self, *shape: int) -> Value:
        """As in numpy, but a 0 keeps that axis's size."""
        return self.apply("Reshape", shape)

    def transpose(self, *axes: int) -> Value:
        return self.apply("Transpose", perm=axes)

    def unsqueeze(self, *axes: int) -> Value:
        return self.apply("Unsqueeze", axes)

    def slice(self, axis: int, start: int, end: int = _TO_THE_END) -> Value:
        return self.apply("Slice", [start], [end], [axis])

    def split(self, axis: int, parts: int) -> list[Value]:
        """Cut into equal parts."""
        return self.graph.nodes("Split", [self], outputs=parts, axis=axis)


class Graph:
    """A graph being written. Python numbers, lists and arrays become its constants."""

    def __init__(self) -> None:
        self._nodes: list[Any] = []
        self._inputs: list[Any] = []
        self.constants: dict[str, Array] = {}

    def input(self, name: str, kind: int, axes: Sequence[str | int]) -> Value:
        """Declare an input. An axis of any size is given by a name."""
        self._inputs.append(helper.make_tensor_value_info(name, kind, axes))
        return Value(self, name)

    def constant(self, value: Any) -> Value:
        """Add a constant. Floats are stored in 32 bits, and Python's integers in 64."""
        array = np.asarray(value)
        if array.dtype.kind == "i" and not isinstance(value, np.ndarray):
            array = array.astype(np.int64)  # On Windows, numpy 1 gives them 32.
        name = f"constant{len(self.constants)}"
        self.constants[name] = array.astype(np.float32) if array.dtype == np.float64 else array
        return Value(self, name)

    def nodes(
        self, operator: str, inputs: Sequence[Any], outputs: int, **attributes: Any
    ) -> list[Value]:
        """Add a node, and return its outputs. An input of None is left out."""
        input_names = [self._name_of(value) for value in inputs]
        names = [f"{operator}{len(self._nodes)}.{index}" for index in range(outputs)]
        domain = "com.microsoft" if operator in _ONNX_RUNTIMES_OWN else ""
        node = helper.make_node(operator, input_names, names, domain=domain, **attributes)
        self._nodes.append(node)
        return [Value(self, name) for name in names]

    def node(self, operator: str, *inputs: Any, **attributes: Any) -> Value:
        """Add a node, and return its first output."""
        return self.nodes(operator, inputs, outputs=1, **attributes)[0]

    def _name_of(self, value: Any) -> str:
        if value is None:
            return ""
        return value.name if isinstance(value, Value) else self.constant(value).name

    def linear(self, x: Value, weight: Array, bias: Array | None = None) -> Value:
        """``x weightᵀ + bias``. This is the step that ``quantisation`` makes int8."""
        product = self.node("FusedMatMul", x, weight, transB=1)
        return product if bias is None else product + bias

    def serialise(self, outputs: Mapping[str, Value], fed: Sequence[str] = ()) -> bytes:
        """Return the graph's bytes. The constants named in ``fed`` become inputs instead."""
        model = helper.make_model(
            helper.make_graph(self._nodes, "chinese_nlp_plugin", self._inputs, []),
            opset_imports=[helper.make_opsetid("", OPSET), helper.make_opsetid("com.microsoft", 1)],
            ir_version=_IR_VERSION,
        )
        for name, value in outputs.items():
            model.graph.node.append(helper.make_node("Identity", [value.name], [name]))
            model.graph.output.append(helper.make_tensor_value_info(name, FLOAT, None))
        for name, array in self.constants.items():
            if name in fed:
                kind = helper.np_dtype_to_tensor_dtype(array.dtype)
                model.graph.input.append(helper.make_tensor_value_info(name, kind, array.shape))
            else:
                model.graph.initializer.append(numpy_helper.from_array(array, name))
        return model.SerializeToString()
