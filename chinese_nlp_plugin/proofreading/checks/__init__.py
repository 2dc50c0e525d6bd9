"""The checks, one module or folder each, with its data beside it."""
