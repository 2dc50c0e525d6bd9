"""Probes and pictures of what the layers of a BERT know. These need the ``analysis`` extra."""
