"""The check ``facts``."""
