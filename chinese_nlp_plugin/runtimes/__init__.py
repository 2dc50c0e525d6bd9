"""A model folder made runnable, by torch or by ONNX Runtime."""
