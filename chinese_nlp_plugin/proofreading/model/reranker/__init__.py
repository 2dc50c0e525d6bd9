"""Weighing the network's candidates against word counts."""
