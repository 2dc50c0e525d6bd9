"""The readers of text files, one module for each format."""
