"""Makes a graph's large matrix products int8, at little cost in accuracy.

Each row of a weight matrix gets a scale of its own. ONNX Runtime gives the product's input one
scale as it runs, from that input's range.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

import numpy as np

from chinese_nlp_plugin.runtimes.onnx.graphs.graph import Array, Graph, Value
from chinese_nlp_plugin.runtimes.onnx.sessions import session

SMALLEST_QUANTISED = 1 << 15  # Smaller matrices, such as the Gaussian bias's, stay in fp32.
_LARGEST_WEIGHT = 63  # With all 8 bits, sums would saturate on a CPU that has no VNNI.
_OUTLYING = 4  # A channel or a row of weights is an outlier at this many times the median.
_HUGE = 12  # At this many times the median, a channel stays in fp32.
_MOST_SPARED = 4  # The most channels or rows of one matrix that stay in fp32.

Forward = Callable[[Graph], Value]  # Writes a network into a graph, and returns its output.


def quantise(forward: Forward, sample: Mapping[str, Array]) -> tuple[bytes, Array]:
    """Return the int8 graph of ``forward``, and the output that it gives ``sample`` in fp32.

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
    """Run ``sample``. Return the peaks of each large product's input channels, and the output."""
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
        peaks = next(self._peaks)
        excess = peaks / max(np.median(peaks), 1e-6)  # Each channel's peak over the median's.
        if len(weight) > weight.shape[1]:
            return self._sparing_channels(x, weight, bias, excess)
        return self._sparing_rows(x, weight, bias, excess)

    def _sparing_channels(
        self, x: Value, weight: Array, bias: Array | None, excess: Array
    ) -> Value:
        """Quantise a layer that widens its input. Its few huge input channels stay in fp32.

        In BERT such a layer reads a layer norm, two or three of whose channels dwarf the rest.
        """
        channels = _largest(excess, above=_HUGE)
        rest, factors = weight.copy(), balancing_factors(excess)
        rest[:, channels] = 0
        rest /= factors
        factors[channels] = 0
        y = self._int8_product(x, factors, rest, bias)
        if not len(channels):
            return y
        return y + x.apply("Gather", channels, axis=-1) @ weight[:, channels].T

    def _sparing_rows(self, x: Value, weight: Array, bias: Array | None, excess: Array) -> Value:
        """Quantise any other layer. The few rows that have a huge weight stay in fp32.

        That weight would round the others of its row coarsely. In BERT these rows write the
        channels that dominate the next layer norm, so their errors reach every other channel.
        """
        row_peaks = np.abs(weight).max(axis=1)
        rows = _largest(row_peaks, above=_OUTLYING * np.median(row_peaks))
        rest, factors = weight.copy(), balancing_factors(excess)
        rest[rows] = 0
        y = self._int8_product(x, factors, rest / factors, bias)
        if not len(rows):
            return y
        places = (rows[:, None] == np.arange(len(weight))).astype(np.float32)
        return y + x @ weight[rows].T @ places

    def _int8_product(self, x: Value, factors: Array, weight: Array, bias: Array | None) -> Value:
        """``(x · factors) weightᵀ + bias``"""
        if (factors != 1).any():
            x = x * factors
        scales = np.maximum(np.abs(weight).max(axis=1), 1e-12) / _LARGEST_WEIGHT
        rounded = np.rint(weight / scales[:, None]).astype(np.int8)
        return self.node("DynamicQuantizeMatMul", x, rounded.T, scales, None, bias)


def _largest(values: Array, above: float) -> Array:
    """Return the indices of the few largest values that exceed ``above``."""
    largest = np.argsort(-values, kind="stable")[:_MOST_SPARED]
    return largest[values[largest] > above]


def balancing_factors(excess: Array) -> Array:
    """Return a factor to multiply each input channel by, and to divide its weights by.

    A few large channels would leave the others few of the input's 256 levels. As in SmoothQuant,
    the weights take over half of their excess, on a log scale. With no outlier, all factors are 1.
    """
    if excess.max() <= _OUTLYING:
        return np.ones(len(excess), np.float32)
    return np.maximum(excess, 1).astype(np.float32) ** -0.5
