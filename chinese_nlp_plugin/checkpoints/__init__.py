"""fairseq checkpoints: averaging them, and converting them to and from model folders."""
