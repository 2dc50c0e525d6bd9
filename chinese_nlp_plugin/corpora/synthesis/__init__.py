"""Errors made on purpose, to train on."""
