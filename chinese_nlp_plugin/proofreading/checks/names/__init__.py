"""The check ``names``."""
