"""Reads a ``BertForMaskedLM`` corrector, such as MacBERT4CSC, as a case of the LSE network.

That case has no Gaussian bias, and an aligned decoder with no layers, which adds nothing to the
encoder's states. So each position's logits are those of BERT's masked-LM head.
"""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chinese_nlp_plugin.errors import InputError, first_line
from chinese_nlp_plugin.storage.base_files import POSITIONS, BaseFiles
from chinese_nlp_plugin.storage.bert_names import as_lse_sizes, as_lse_weights
from chinese_nlp_plugin.storage.lse_config import LSEConfig

_ARCHITECTURES = ("BertForMaskedLM", "BertForPreTraining")
# transformers uses these if it finds them. Else the head shares the encoder's embeddings.
_UNTIED = {
    "decoder.output.embedding.weight": "cls.predictions.decoder.weight",
    "decoder.output.bias": "cls.predictions.decoder.bias",
}


class MaskedLM(BaseFiles):
    """A corrector in Hugging Face's layout. It reads and scores its single characters."""

    def network(self) -> dict[str, Any]:
        """Return its ``LSEConfig``, as plain data."""
        for architecture in self.config.get("architectures") or ():
            if architecture not in _ARCHITECTURES:
                raise InputError(f"a {architecture}, and not a BertForMaskedLM", self.name)
        sizes = as_lse_sizes(self)
        if self.config["max_position_embeddings"] < POSITIONS:
            raise InputError(f"a BERT needs at least {POSITIONS} positions", self.name)
        decoder = {"decoder_layers": 0, "decoder_embed_dim": sizes["encoder_embed_dim"]}
        return asdict(LSEConfig(**sizes | decoder, warm_start=True, aligned_decoder=True))

    def weights(self) -> dict[str, NDArray[Any]]:
        """Return all the weights of that network, by name."""
        vocabulary, dim = self.vocabulary(), self.config["hidden_size"]
        try:
            layers = self.config["num_hidden_layers"]
            weights = dict(as_lse_weights(self, layers, vocabulary, vocabulary))
        except InputError:
            raise
        except (LookupError, ValueError) as error:
            cause = f"its weights do not fit its config and vocabulary ({first_line(error)})"
            raise InputError(cause, self.name) from None
        for ours, theirs in _UNTIED.items():
            if theirs in self.arrays:
                weights[ours] = self.arrays[theirs][self.row_numbers(vocabulary)]
        return weights | {"decoder.project_out.weight": np.zeros((dim, dim), np.float32)}
