"""Scores. Each sentence gives a row of counts, and every figure is a function of their sum."""
