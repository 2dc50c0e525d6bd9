"""Readers of corpora, one module for each format."""
