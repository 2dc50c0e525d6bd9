"""The states of every layer of a BERT, pretrained or inside a trained tagger."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict

import torch

from chinese_nlp_plugin.decoding.batching import fill_batches, pad
from chinese_nlp_plugin.decoding.tags import OUTSIDE
from chinese_nlp_plugin.decoding.viterbi import Scores
from chinese_nlp_plugin.decoding.vocabulary import PAD, Vocabulary
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.modules.adapters import merge_adapters
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.modules.on_arrays import batch_limits
from chinese_nlp_plugin.modules.tagger.network import CharacterBert, TaggerConfig, TaggerNetwork
from chinese_nlp_plugin.runtimes.torch.folder import read_network
from chinese_nlp_plugin.storage.model_folder import ENTITIES, ModelSpec, open_folder


class Layers:
    """Reads text as the tagger does, one token for each character."""

    def __init__(self, bert: CharacterBert, source: Vocabulary, device: torch.device) -> None:
        self._bert, self._source, self._device = bert.to(device).eval(), source, device
        self.max_length: int = bert.bert.config.max_position_embeddings - 2  # [CLS] and [SEP]

    @classmethod
    def of_base(cls, name: str, device: torch.device) -> Layers:
        """Load a BERT from the hub or from a folder."""
        base = BaseEncoder(name)
        config, symbols = asdict(TaggerConfig(bert=base.config)), list(base.vocabulary().symbols)
        network = TaggerNetwork.restore(ModelSpec(ENTITIES, config, symbols, [OUTSIDE]))
        network.load_base(base)
        assert isinstance(network.embed, CharacterBert)
        return cls(network.embed, network.source, device)

    @classmethod
    def of_tagger(cls, model: str, device: torch.device) -> Layers:
        """Load the BERT inside a tagger's model folder."""
        network = read_network(open_folder(model, ENTITIES))
        assert isinstance(network, TaggerNetwork)
        if not isinstance(network.embed, CharacterBert):
            raise InputError("this tagger has no BERT to probe", model)
        merge_adapters(network)
        return cls(network.embed, network.source, device)

    @torch.no_grad()
    def states(self, texts: Sequence[str]) -> Iterator[tuple[str, Scores]]:
        """Yield each text, shortest first, with its states: (1 + layers, characters, dim)."""
        ordered, limits = sorted(texts, key=len), batch_limits(self._device)
        for batch in fill_batches(range(len(ordered)), lambda index: len(ordered[index]), limits):
            tokens = pad([self._source.encode(ordered[index]) for index in batch], PAD)
            layers = self._bert.layers(torch.as_tensor(tokens, device=self._device))
            for index, states in zip(batch, torch.stack(layers, dim=1).cpu().numpy(), strict=True):
                yield ordered[index], states[:, : len(ordered[index])]
