"""Transformer-LSE and LSE+, in plain torch."""
