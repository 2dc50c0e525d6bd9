"""The networks as int8 ONNX graphs, written straight from their stored weights.

Each function here mirrors a ``forward`` in ``modules``, and the tests hold the two equal. Writing
the graphs, rather than tracing them, needs no torch and lets us choose the fused operators.
"""
