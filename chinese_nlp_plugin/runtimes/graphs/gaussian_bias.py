"""``modules.gaussian_bias`` as a graph, under the same symbols."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from chinese_nlp_plugin.modules.lse_config import LSEConfig
from chinese_nlp_plugin.runtimes.graphs.graph import FLOAT, Value
from chinese_nlp_plugin.runtimes.graphs.weights import Weights

SIGMA_FLOOR, BIAS_FLOOR, MAX_OFFSET = 0.5, -1e4, 4.0


class Positions(NamedTuple):
    """Where queries and keys stand. Each broadcasts to (batch, heads, queries, keys)."""

    i: Value
    j: Value
    I: Value  # The length of what the query can see.


def gaussian_bias(weights: Weights, config: LSEConfig, at: Positions, Q: Value) -> Value:
    """(batch, heads, queries, head_dim) -> (batch, heads, queries, keys)"""
    p = (Q @ weights["W_p"].T).apply("Tanh") @ weights["U_p"]
    z = (Q @ weights["W_d"].T).apply("Tanh") @ weights["U_d"]
    P = p.apply("Tanh") * MAX_OFFSET + at.i if config.relative_centre else p.apply("Sigmoid") * at.I
    D = z.apply("Sigmoid") * (float(config.max_window) or at.I)
    sigma = (D * 0.5).apply("Max", SIGMA_FLOOR)

    distance = at.j - P
    bias = distance * distance * Q.graph.node("Div", -0.5, sigma * sigma)
    if config.lse_plus:
        bias = (bias * float(config.lse_a) + float(config.lse_b)).apply("Abs").apply("Neg")
    if "raw_gate" in weights:
        bias = bias * np.abs(weights["raw_gate"])[:, None, None]
        if config.unbiased_ends:
            inside = at.j.apply("Greater", 0.0).apply("And", at.j.apply("Less", at.I - 1.0))
            bias = bias * inside.cast(FLOAT)
    return bias.apply("Max", BIAS_FLOOR)
