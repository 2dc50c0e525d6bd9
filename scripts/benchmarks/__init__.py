"""The parts of scripts/benchmark.py. Each is a function that yields lines of figures."""
