"""The check ``punctuation``."""
