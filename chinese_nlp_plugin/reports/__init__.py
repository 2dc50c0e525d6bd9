"""From results to what is printed: one module for each format. A report only makes strings."""
