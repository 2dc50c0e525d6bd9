"""Proofreading a whole project: its settings, its folders, and the cache of results."""
