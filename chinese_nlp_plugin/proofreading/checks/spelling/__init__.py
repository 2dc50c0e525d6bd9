"""The check ``spelling``."""
