"""BERT's weights as arrays, under the names that the LSE network gives them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chinese_nlp_plugin.decoding.vocabulary import Vocabulary
from chinese_nlp_plugin.storage.base_files import BaseFiles

_LAYER = {
    "attention.inner.out": "attention.output.dense",
    "attention.norm": "attention.output.LayerNorm",
    "feed_forward.inner.fc1": "intermediate.dense",
    "feed_forward.inner.fc2": "output.dense",
    "feed_forward.norm": "output.LayerNorm",
}
_OUTSIDE_LAYERS = {
    "encoder.embed_norm": "embeddings.LayerNorm",
    "decoder.output.transform.0": "cls.predictions.transform.dense",
    "decoder.output.transform.2": "cls.predictions.transform.LayerNorm",
}


def as_lse_weights(
    base: BaseFiles, layers: int, source: Vocabulary, target: Vocabulary
) -> Iterator[tuple[str, NDArray[Any]]]:
    """Yield each pretrained parameter's name in the LSE network, and its value."""
    bert = base.arrays
    source_rows, target_rows = base.row_numbers(source), base.row_numbers(target)
    words = bert["embeddings.word_embeddings.weight"]
    first_segment = bert["embeddings.token_type_embeddings.weight"][0]
    positions = bert["embeddings.position_embeddings.weight"]
    yield "encoder.embed_tokens.weight", words[source_rows]
    yield "encoder.embed_positions.weight", positions + first_segment
    yield "decoder.output.embedding.weight", words[target_rows]
    yield "decoder.output.bias", bert["cls.predictions.bias"][target_rows]
    for kind in ("weight", "bias"):
        for ours, theirs in _OUTSIDE_LAYERS.items():
            yield f"{ours}.{kind}", bert[f"{theirs}.{kind}"]
        for index in range(layers):
            our_layer, their_layer = f"encoder.layers.{index}", f"encoder.layer.{index}"
            attention = f"{their_layer}.attention.self"
            qkv = [bert[f"{attention}.{part}.{kind}"] for part in ("query", "key", "value")]
            yield f"{our_layer}.attention.inner.qkv.{kind}", np.concatenate(qkv)
            for ours, theirs in _LAYER.items():
                yield f"{our_layer}.{ours}.{kind}", bert[f"{their_layer}.{theirs}.{kind}"]
