"""From raw corpora to the prepared folder that the fairseq tasks read."""
