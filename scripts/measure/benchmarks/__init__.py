"""The parts of scripts/measure/benchmark.py. Each is a function that yields lines of figures."""
