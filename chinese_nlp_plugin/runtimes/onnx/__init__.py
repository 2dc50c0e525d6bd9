"""Runs a model in int8 in ONNX Runtime, without torch."""
