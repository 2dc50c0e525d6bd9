"""The flags of ``transformer_lse`` and ``transformer_lse_plus``.

The dataclass is flat, because fairseq ignores the flags of a subclassed ``TransformerConfig``.
"""

from dataclasses import asdict, dataclass, fields
from typing import Any, Optional

from fairseq.dataclass import ChoiceEnum, FairseqDataclass

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.models.network_model import flag
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.modules.corrector.layers import ACTIVATIONS
from chinese_nlp_plugin.storage.bert_names import as_lse_sizes
from chinese_nlp_plugin.storage.lse_config import LSEConfig

ActivationChoice: Any = ChoiceEnum(list(ACTIVATIONS))
BiasChoice: Any = ChoiceEnum(["both", "encoder", "decoder", "none"])
_PAPER = LSEConfig()
LOCAL_MAX_WINDOW = 16  # If the window grew with the sentence, long ones would start wide.


@dataclass
class TransformerLSEConfig(FairseqDataclass):
    encoder_embed_dim: int = flag(_PAPER.encoder_embed_dim, "encoder width")
    encoder_ffn_embed_dim: int = flag(_PAPER.encoder_ffn_embed_dim, "encoder feed-forward width")
    encoder_layers: int = flag(_PAPER.encoder_layers, "number of encoder layers")
    encoder_attention_heads: int = flag(_PAPER.encoder_attention_heads, "encoder heads")
    encoder_normalize_before: bool = flag(False, "layer norm before each encoder sublayer")
    decoder_embed_dim: Optional[int] = flag(None, "decoder width (default: the encoder's)")
    decoder_ffn_embed_dim: Optional[int] = flag(
        None, "decoder feed-forward width (default: the encoder's)"
    )
    decoder_layers: int = flag(_PAPER.decoder_layers, "number of decoder layers")
    decoder_attention_heads: int = flag(_PAPER.decoder_attention_heads, "decoder heads")
    decoder_normalize_before: bool = flag(False, "layer norm before each decoder sublayer")
    share_decoder_input_output_embed: bool = flag(
        False, "share the decoder's input and output embeddings"
    )
    share_all_embeddings: bool = flag(False, "one embedding for the encoder and the decoder")
    encoder_learned_pos: bool = flag(False, "learn the encoder's positional embeddings")
    decoder_learned_pos: bool = flag(False, "learn the decoder's positional embeddings")
    layernorm_embedding: bool = flag(False, "add a layer norm after the embeddings")
    no_scale_embedding: bool = flag(False, "do not multiply embeddings by the root of their width")
    activation_fn: ActivationChoice = flag(_PAPER.activation_fn, "activation function")
    dropout: float = flag(_PAPER.dropout, "dropout probability")
    attention_dropout: float = flag(0.0, "dropout probability for attention weights")
    activation_dropout: float = flag(0.0, "dropout probability after the activation")
    encoder_layerdrop: float = flag(0.0, "probability of skipping each encoder layer in training")
    decoder_layerdrop: float = flag(0.0, "probability of skipping each decoder layer in training")
    checkpoint_activations: bool = flag(False, "save memory: compute each layer again backwards")

    lse_bias: BiasChoice = flag("both", "where self-attention has the Gaussian bias")
    lse_layers: Optional[str] = flag(
        None, "layers with the bias, from 0, as in 0,1,2 (default: all)"
    )
    lse_a: float = flag(_PAPER.lse_a, "a in LSE+'s bias, -|a G + b|")
    lse_b: float = flag(_PAPER.lse_b, "b in LSE+'s bias, -|a G + b|")

    warm_start: Optional[str] = flag(
        None, "name or folder of a BERT for the encoder and output layer"
    )
    relative_centre: bool = flag(False, "predict the centre as an offset from the query")
    max_window: int = flag(0, "bound the window by this many tokens, not by the sentence's length")
    local_start: bool = flag(False, "start each head's window narrow, and just beside its query")
    fixed_bias: bool = flag(False, "use the local start, and never train the bias")
    unbiased_ends: bool = flag(False, "leave a warm start's attention to [CLS] and [SEP] unbiased")
    adapter_rank: int = flag(0, "freeze the warm start, and train adapters of this rank")
    freeze_layers: int = flag(0, "in this run, freeze the embeddings and the lowest N layers")
    aligned_decoder: bool = flag(False, "output position t starts from encoder state t")
    confusion_prior: bool = flag(False, "add a learned bonus for likeness in sound and shape")
    slips: bool = flag(False, "add a head for missing, surplus and swapped characters")


def chosen_layers(cfg: TransformerLSEConfig, deepest: int) -> list[int]:
    """Parse ``--lse-layers``, for a network whose deeper stack has ``deepest`` layers."""
    chosen = str(cfg.lse_layers).split(",") if cfg.lse_layers is not None else range(deepest)
    if not all(str(layer).strip().isdigit() and int(layer) < deepest for layer in chosen):
        raise InputError(f"--lse-layers {cfg.lse_layers}: expected numbers from 0 to {deepest - 1}")
    return sorted(set(map(int, chosen)))


def _bias_layers(cfg: TransformerLSEConfig, depths: dict[str, int]) -> dict[str, list[int]]:
    layers = chosen_layers(cfg, max(depths.values()))
    return {
        f"{side}_bias_layers": [layer for layer in layers if layer < depth]
        for side, depth in depths.items()
        if str(cfg.lse_bias) in ("both", side)
    }


def network_config(
    cfg: TransformerLSEConfig, plus: bool, base: BaseEncoder | None
) -> dict[str, Any]:
    """Return the ``LSEConfig`` that the flags and the base describe, as a dict."""
    if cfg.max_window < 0:
        raise InputError(f"--max-window {cfg.max_window}: expected a number of tokens, or 0")
    if cfg.unbiased_ends and base is None:
        raise InputError("--unbiased-ends needs --warm-start: only BERT has [CLS] and [SEP]")
    shared = {field.name for field in fields(LSEConfig)} & {
        f.name for f in fields(TransformerLSEConfig)
    }
    values = {name: getattr(cfg, name) for name in shared}
    values.update(lse_plus=plus, warm_start=base is not None, activation_fn=str(cfg.activation_fn))
    if cfg.local_start or cfg.fixed_bias:
        values.update(local_start=True, relative_centre=True)
        values.update(max_window=cfg.max_window or LOCAL_MAX_WINDOW)
    if base is not None:
        values.update(as_lse_sizes(base))
    for size in ("embed_dim", "ffn_embed_dim"):
        values[f"decoder_{size}"] = values[f"decoder_{size}"] or values[f"encoder_{size}"]
    for side in ("encoder", "decoder"):
        dim, heads = values[f"{side}_embed_dim"], values[f"{side}_attention_heads"]
        if dim % heads or dim % 2:
            raise InputError(
                f"--{side}-embed-dim {dim} must be even, and divisible by {heads} heads"
            )
    depths = {side: values[f"{side}_layers"] for side in ("encoder", "decoder")}
    values.update(_bias_layers(cfg, depths))
    return asdict(LSEConfig(**values))
