"""From findings to a correction: thresholds, lists, guards and overlaps."""
