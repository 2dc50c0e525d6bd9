"""Writes the networks as int8 ONNX graphs, straight from their stored weights.

Each function here mirrors a ``forward`` in ``modules``, and tests check that the two agree. Writing
the graphs, rather than tracing them, needs no torch and lets us choose the fused operators.
"""
