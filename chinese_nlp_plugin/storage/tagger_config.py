"""The sizes and options of the tagger's network."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

# The bucket of the bigram (a, b) is (a · BIGRAM_MULTIPLIER + b) mod bigram_buckets.
BIGRAM_MULTIPLIER = 40_507


@dataclass(frozen=True)
class TaggerConfig:
    """Stored in checkpoints and model folders, so a new field needs a default that does nothing."""

    bert: dict[str, Any] | None = None  # Its transformers config, already cut to size.
    adapter_rank: int = 0
    embed_dim: int = 128
    rnn: str = "gru"
    rnn_dim: int = 128
    attention_heads: int = 8
    dropout: float = 0.1
    bert_dropout: float = 0.1
    bigram_buckets: int = 0  # 0 for no embeddings of bigrams.
    bigram_dim: int = 32
    inner_dim: int = 0  # The width of each direction of the inner level's RNN. 0 for no such level.
