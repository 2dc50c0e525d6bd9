"""Tells which encoders must be traced by torch, because no graph here mirrors them."""

from __future__ import annotations

from chinese_nlp_plugin.storage.model_folder import ModelSpec

_PLAIN_BERT = {
    "model_type": "bert",
    "hidden_act": "gelu",
    "position_embedding_type": "absolute",
    "is_decoder": False,
}


def has_foreign_encoder(spec: ModelSpec) -> bool:
    """Whether this is a tagger on some other kind of encoder than a plain BERT."""
    config = spec.network.get("bert") or {}
    return any(config.get(name, plain) != plain for name, plain in _PLAIN_BERT.items())
