"""The shape of a Transformer-LSE. Each field is a flag of the architecture: see docs/models.md."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(frozen=True)
class LSEConfig:
    """Stored in checkpoints and model folders, so a new field needs a default that does nothing."""

    encoder_embed_dim: int = 512
    encoder_ffn_embed_dim: int = 2048
    encoder_layers: int = 6
    encoder_attention_heads: int = 8
    encoder_normalize_before: bool = False
    decoder_embed_dim: int = 512
    decoder_ffn_embed_dim: int = 2048
    decoder_layers: int = 6
    decoder_attention_heads: int = 8
    decoder_normalize_before: bool = False
    share_decoder_input_output_embed: bool = False
    share_all_embeddings: bool = False
    encoder_learned_pos: bool = False
    decoder_learned_pos: bool = False
    layernorm_embedding: bool = False
    no_scale_embedding: bool = False
    activation_fn: str = "relu"
    dropout: float = 0.1
    attention_dropout: float = 0.0
    activation_dropout: float = 0.0
    layer_norm_eps: float = 1e-5
    max_positions: int = 1024

    lse_plus: bool = False
    lse_a: float = 0.1
    lse_b: float = 0.1
    encoder_bias_layers: list[int] = field(default_factory=list)
    decoder_bias_layers: list[int] = field(default_factory=list)

    warm_start: bool = False
    relative_centre: bool = False
    max_window: int = 0
    unbiased_ends: bool = False
    adapter_rank: int = 0
    aligned_decoder: bool = False
    confusion_prior: bool = False
    slips: bool = False
    local_start: bool = False
    fixed_bias: bool = False
