"""Transformer-LSE and LSE+, whole."""

from __future__ import annotations

from collections.abc import Iterator

import torch
from torch import Tensor, nn

from chinese_nlp_plugin.decoding.vocabulary import Vocabulary
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.modules.corrector.decoder import LSEDecoder
from chinese_nlp_plugin.modules.corrector.encoder import LSEEncoder
from chinese_nlp_plugin.modules.corrector.slip_head import SlipHead
from chinese_nlp_plugin.modules.gaussian_bias import GaussianBias
from chinese_nlp_plugin.modules.network import Network
from chinese_nlp_plugin.storage.bert_names import as_lse_weights
from chinese_nlp_plugin.storage.lse_config import LSEConfig
from chinese_nlp_plugin.storage.model_folder import ModelSpec


class LSENetwork(Network):
    """A Transformer whose self-attention has a Gaussian bias."""

    def __init__(self, spec: ModelSpec) -> None:
        super().__init__(spec)
        self.config = config = LSEConfig(**spec.network)
        self.source, self.target = Vocabulary(spec.source), Vocabulary(spec.target)
        self.encoder = LSEEncoder(config, len(self.source))
        self.decoder = LSEDecoder(config, self.source, self.target)
        if config.share_all_embeddings:
            self.decoder.output.embedding = self.encoder.embed_tokens
        for layer in (*self.encoder.layers.modules(), *self.decoder.layers.modules()):
            if isinstance(layer, nn.Linear):
                nn.init.xavier_uniform_(layer.weight)
                nn.init.zeros_(layer.bias)
        self.slip_head = SlipHead(config.encoder_embed_dim) if config.slips else None
        if config.adapter_rank:
            output = self.decoder.output
            trained = {output.bias, *output.transform.parameters()}
            self.freeze(set(self.pretrained_parameters()) - trained, config.adapter_rank)

    def pretrained_parameters(self) -> Iterator[nn.Parameter]:
        if self.config.warm_start:
            for name, parameter in self.encoder.named_parameters():
                if "gaussian_bias" not in name and not name.endswith((".down", ".up")):
                    yield parameter
            yield from self.decoder.output.parameters()

    def rate_groups(self) -> dict[str, list[nn.Parameter]]:
        # These few parameters must travel far in a short run.
        gates, fast = [], list(self.decoder.prior.parameters()) if self.decoder.prior else []
        for bias in self.modules():
            if isinstance(bias, GaussianBias) and bias.raw_gate is not None:
                gates.append(bias.raw_gate)
                fast += bias.U_p, bias.U_d
        return super().rate_groups() | {"gate": gates, "bias": fast}

    @torch.no_grad()
    def load_base(self, base: BaseEncoder) -> None:
        layers = self.config.encoder_layers
        for name, array in as_lse_weights(base, layers, self.source, self.target):
            self.get_parameter(name).copy_(torch.from_numpy(array))

    def forward(self, source: Tensor, previous: Tensor) -> Tensor:
        """(batch, source time) and (batch, time) -> (batch, time, vocabulary)"""
        return self.decoder(previous, self.encoder(source))
