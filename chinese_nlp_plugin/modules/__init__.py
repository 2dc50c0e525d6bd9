"""The networks, in plain torch. Nothing here imports fairseq."""
