"""Writes ``modules.gaussian_bias`` as a graph, under the same symbols."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from chinese_nlp_plugin.runtimes.onnx.graphs.graph import FLOAT, Value
from chinese_nlp_plugin.runtimes.onnx.graphs.weights import Weights
from chinese_nlp_plugin.storage.lse_config import LSEConfig

SIGMA_FLOOR, MAX_OFFSET = 0.5, 4.0


class Positions(NamedTuple):
    """The positions of the keys. In self-attention they are the queries' positions ``i`` too."""

    j: Value  # (time,)
    I: Value  # (batch, 1, 1) or (time,): the length of what each query can see


def gaussian_bias(weights: Weights, config: LSEConfig, at: Positions, Q: Value) -> Value:
    """(batch, heads, time, head_dim) -> (batch, heads, time, time)

    Constant factors are multiplied together first, while the tensors are small. torch's lower
    bound on the bias is left out, as only fp16 needs it.
    """

    def project(W: str, U: str) -> Value:
        return ((Q @ weights[W].T).apply("Tanh") @ weights[U]).reshape(0, 0, -1)

    # Each of these is (batch, heads, time).
    p, z = project("W_p", "U_p"), project("W_d", "U_d")
    if config.local_start:
        P = p.apply("Tanh") * MAX_OFFSET + (at.j + weights["o"][:, 0])
        z = z + weights["w"][:, 0]
    elif config.relative_centre:
        P = p.apply("Tanh") * MAX_OFFSET + at.j
    else:
        P = p.apply("Sigmoid") * at.I
    D = (z.apply("Sigmoid") * (float(config.max_window) or at.I)).apply("Max", 2 * SIGMA_FLOOR)

    # With σ = D / 2, G = -2 (j - P)² / D². The bias is G, or -|a G + b| in LSE+.
    a = float(config.lse_a) if config.lse_plus else 1.0
    distance = at.j - P.unsqueeze(3)
    depth = distance * distance * Q.graph.node("Div", 2 * a, D * D).unsqueeze(3)  # -a G
    if config.lse_plus:
        depth = (depth - float(config.lse_b)).apply("Abs")

    if "raw_gate" not in weights:
        return depth.apply("Neg")
    factor = Q.graph.constant(-np.abs(weights["raw_gate"])[:, None, None])
    if config.unbiased_ends:
        inside = at.j.apply("Greater", 0.0).apply("And", at.j.apply("Less", at.I - 1.0))
        factor = factor * inside.cast(FLOAT).unsqueeze(1)
    return depth * factor
