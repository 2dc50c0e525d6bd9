"""Making a graph's large matrix products int8, at little cost in accuracy.

Each row of a weight matrix gets a scale of its own. ONNX Runtime gives the product's input one
scale as it runs, from that input's range.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

import numpy as np

from chinese_nlp_plugin.runtimes.graphs.graph import Array, Graph, Value
from chinese_nlp_plugin.runtimes.sessions import session

SMALLEST_QUANTISED = 1 << 15  # Smaller matrices, such as the Gaussian bias's, stay in fp32.
_LARGEST_WEIGHT = 63  # With all 8 bits, sums would saturate on a CPU that has no VNNI.
_OUTLYING = 4  # A channel, or a row of weights, stands out at this many times the median one.
_MOST_SPLIT_OFF = 4

Forward = Callable[[Graph], Value]  # Writes a network into a graph, and returns its output.


def quantise(forward: Forward, sample: Mapping[str, Array]) -> tuple[bytes, Array]:
    """Returns the int8 graph of ``forward``, and the output that it gives ``sample`` in fp32.

    ``sample`` is typical input. It shows which channels of each product's input are large.
    """
    peaks, output = _measure(forward, sample)
    graph = _Int8Graph(peaks)
    return graph.serialise({"output": forward(graph)}), output


class _WatchedGraph(Graph):
    """An fp32 graph that notes the input of each product that will be quantised."""

    def __init__(self) -> None:
        super().__init__()
        self.watched: dict[str, Value] = {}

    def linear(self, x: Value, weight: Array, bias: Array | None = None) -> Value:
        if weight.size >= SMALLEST_QUANTISED:
            channels = x.apply("Abs").reshape(-1, weight.shape[1])
            peaks = channels.apply("ReduceMax", axes=[0], keepdims=0)
            self.watched[f"peaks{len(self.watched)}"] = peaks
        return super().linear(x, weight, bias)


def _measure(forward: Forward, sample: Mapping[str, Array]) -> tuple[list[Array], Array]:
    """Run ``sample``. Returns the peaks of each large product's input channels, and the output."""
    graph = _WatchedGraph()
    output = forward(graph)
    large = {name: a for name, a in graph.constants.items() if a.size >= SMALLEST_QUANTISED}
    serialised = graph.serialise({**graph.watched, "output": output}, fed=list(large))
    *peaks, result = session(serialised).run(None, {**sample, **large})
    return peaks, result


class _Int8Graph(Graph):
    """A graph whose large products are int8. ``peaks`` is what ``_measure`` found for each."""

    def __init__(self, peaks: Iterable[Array]) -> None:
        super().__init__()
        self._peaks = iter(peaks)

    def linear(self, x: Value, weight: Array, bias: Array | None = None) -> Value:
        if weight.size < SMALLEST_QUANTISED:
            return super().linear(x, weight, bias)
        outliers = outlying_rows(weight)
        rest = weight.copy()
        rest[outliers] = 0

        balanced, excess = x, channel_excess(next(self._peaks))
        if excess is not None:
            balanced = x * (1 / excess)
            rest *= excess

        scales = np.maximum(np.abs(rest).max(axis=1), 1e-12) / _LARGEST_WEIGHT
        rounded = np.rint(rest / scales[:, None]).astype(np.int8)
        y = self.node("DynamicQuantizeMatMul", balanced, rounded.T, scales, None, bias)
        if len(outliers):
            places = (outliers[:, None] == np.arange(len(weight))).astype(np.float32)
            y = y + x @ weight[outliers].T @ places
        return y


def outlying_rows(weight: Array) -> Array:
    """The few rows in which one huge weight would round all the others coarsely. They stay fp32.

    In BERT these rows write the channels that dominate each layer norm, so their errors reach every
    other channel. They cause half of int8's error. A layer that widens its input feeds no layer
    norm, and nothing is gained by sparing its rows.
    """
    if len(weight) > weight.shape[1]:
        return np.empty(0, np.int64)
    peaks = np.abs(weight).max(axis=1)
    largest = np.argsort(-peaks, kind="stable")[:_MOST_SPLIT_OFF]
    return largest[peaks[largest] > _OUTLYING * np.median(peaks)]


def channel_excess(peaks: Array) -> Array | None:
    """What to divide each input channel by, and multiply its weights by; None if none stands out.

    A few very large channels would leave the others few of the input's 256 levels. As in
    SmoothQuant, the weights take over half of their range, on a log scale.
    """
    excess = np.maximum(peaks / max(np.median(peaks), 1e-6), 1).astype(np.float32)
    return np.sqrt(excess) if excess.max() > _OUTLYING else None
