"""Loads a model folder into torch or ONNX Runtime."""
