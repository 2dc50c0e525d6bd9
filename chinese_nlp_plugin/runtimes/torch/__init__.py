"""Runs a model in torch."""
