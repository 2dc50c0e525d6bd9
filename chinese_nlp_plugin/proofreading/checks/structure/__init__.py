"""The check ``structure``."""
