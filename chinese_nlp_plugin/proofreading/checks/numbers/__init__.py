"""The check ``numbers``."""
