"""``transformer_lse`` and ``transformer_lse_plus``, for the spelling task or for translation."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any

from fairseq.models import (
    FairseqEncoder,
    FairseqEncoderDecoderModel,
    FairseqIncrementalDecoder,
    register_model,
)
from fairseq.modules import LayerDropModuleList
from torch import Tensor
from torch.utils.checkpoint import checkpoint

from chinese_nlp_plugin.decoding.vocabulary import MASK_SYMBOL
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.models import stock_transformer
from chinese_nlp_plugin.models.network_model import FINGERPRINT, NetworkModel, create, restore
from chinese_nlp_plugin.models.transformer_lse_config import TransformerLSEConfig, network_config
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.modules.corrector.decoder import LSEDecoder
from chinese_nlp_plugin.modules.corrector.encoder import LSEEncoder, Memory
from chinese_nlp_plugin.modules.corrector.network import LSENetwork
from chinese_nlp_plugin.modules.gaussian_bias import GaussianBias, gaussian
from chinese_nlp_plugin.storage.model_folder import SPELLING, ModelSpec


class Encoder(FairseqEncoder):
    """The LSE encoder behind fairseq's interface."""

    def __init__(self, dictionary: Any, encoder: LSEEncoder) -> None:
        super().__init__(dictionary)
        self.inner = encoder

    def forward(self, src_tokens: Tensor, src_lengths: Tensor | None = None, **_: Any) -> Memory:
        return self.inner(src_tokens)

    def reorder_encoder_out(self, encoder_out: Memory, new_order: Tensor) -> Memory:
        return encoder_out.select(new_order)

    def max_positions(self) -> int:
        return self.inner.config.max_positions


class Decoder(FairseqIncrementalDecoder):
    """The LSE decoder behind fairseq's interface."""

    def __init__(self, dictionary: Any, decoder: LSEDecoder) -> None:
        super().__init__(dictionary)
        self.inner = decoder
        self._alignment: Tensor | None = None  # Of the latest call: (batch, steps, source time).

    def make_generation_fast_(self, need_attn: Any = False, **_: Any) -> None:
        """Under ``--print-alignment``, record the last layer's attention to the source."""
        if not need_attn or not self.inner.layers:
            return

        def record(attention: Any, inputs: tuple[Any, ...]) -> None:
            self._alignment = attention.weights(*inputs).float().mean(dim=1)

        last: Any = self.inner.layers[-1]
        last.source_attention.inner.register_forward_pre_hook(record)

    def forward(
        self,
        prev_output_tokens: Tensor,
        encoder_out: Memory,
        incremental_state: dict[str, Any] | None = None,
        only: Tensor | None = None,
        **_: Any,
    ) -> tuple[Tensor, dict[str, Any]]:
        """Return the logits of all steps, of the last if incremental, or of those in ``only``."""
        caches = None
        if incremental_state is not None:
            caches = incremental_state.setdefault("lse", [{} for _ in self.inner.layers])
        features, source = self.inner.features(prev_output_tokens, encoder_out, caches)
        if only is not None:
            features, source = features[only], source[only]
        return self.inner.logits(features, source), {"attn": [self._alignment]}

    def reorder_incremental_state(
        self, incremental_state: dict[str, Any], new_order: Tensor
    ) -> None:
        for cache in incremental_state.get("lse", ()):
            cache.update({name: value.index_select(0, new_order) for name, value in cache.items()})

    def max_positions(self) -> int:
        return self.inner.config.max_positions


def _apply_training_flags(stack: Any, layerdrop: float, checkpoint_activations: bool) -> None:
    """Give the encoder or the decoder LayerDrop and activation checkpointing, as asked."""
    if checkpoint_activations:  # fairseq's own wrapper forgets autocast in the backward pass.
        for layer in stack.layers:
            layer.forward = partial(checkpoint, layer.forward, use_reentrant=False)
    if layerdrop:
        stack.layers = LayerDropModuleList(layerdrop, stack.layers)


@register_model("transformer_lse", dataclass=TransformerLSEConfig)
class TransformerLSE(NetworkModel, FairseqEncoderDecoderModel):
    """``softmax(Q Kᵀ / √d + G) V``"""

    job = SPELLING
    plus = False
    formula = staticmethod(gaussian)  # A subclass may give another: see docs/training.md.

    def __init__(self, network: LSENetwork, task: Any) -> None:
        encoder = Encoder(task.source_dictionary, network.encoder)
        super().__init__(encoder, Decoder(task.target_dictionary, network.decoder))
        self.slip_head = network.slip_head
        # Registered as a module too, the network would make every weight look shared.
        object.__setattr__(self, "network", network)
        self.label_rate_groups()
        for module in network.modules():
            if isinstance(module, GaussianBias):
                module.formula = self.formula

    def load_state_dict(self, state_dict: Mapping[str, Tensor], *args: Any, **kwargs: Any) -> None:
        """Load a checkpoint of our own, or one of fairseq's ``transformer``."""
        if FINGERPRINT not in state_dict:
            state_dict = stock_transformer.convert_weights(state_dict, self.network)
        super().load_state_dict(state_dict)

    def forward(
        self, src_tokens: Tensor, src_lengths: Tensor, prev_output_tokens: Tensor, **kwargs: Any
    ) -> tuple[Tensor, dict[str, Any]]:
        """Return the decoder's logits, and the slip head's, if any, as the extra ``slips``."""
        memory = self.encoder(src_tokens)
        logits, extra = self.decoder(prev_output_tokens, memory, **kwargs)
        if self.slip_head is not None:
            extra["slips"] = self.slip_head(memory)
        return logits, extra

    @classmethod
    def build_model(cls, cfg: TransformerLSEConfig, task: Any) -> TransformerLSE:
        spec = getattr(task, "spec", None)
        network = cls._new_network(cfg, task) if spec is None else restore(LSENetwork, spec, cfg)
        if not 0 <= cfg.freeze_layers <= (depth := network.config.encoder_layers):
            raise InputError(f"--freeze-layers {cfg.freeze_layers}: expected from 0 to {depth}")
        if cfg.freeze_layers:
            network.encoder.freeze_below(cfg.freeze_layers)
        _apply_training_flags(network.encoder, cfg.encoder_layerdrop, cfg.checkpoint_activations)
        _apply_training_flags(network.decoder, cfg.decoder_layerdrop, cfg.checkpoint_activations)
        return cls(network, task)

    @classmethod
    def _new_network(cls, cfg: TransformerLSEConfig, task: Any) -> LSENetwork:
        base = BaseEncoder(cfg.warm_start) if cfg.warm_start else None
        if hasattr(task, "choose_symbols"):
            source, target = task.choose_symbols(base)
            source = [*source, MASK_SYMBOL] if cfg.slips else source
            target = source if cfg.share_all_embeddings else target
        elif cfg.slips:
            raise InputError("--slips needs --task spelling_correction")
        else:
            source, target = task.source_dictionary.symbols, task.target_dictionary.symbols
        if cfg.share_all_embeddings and source != target:
            raise InputError("--share-all-embeddings needs a joined dictionary")
        spec = ModelSpec(SPELLING, network_config(cfg, cls.plus, base), list(source), list(target))
        network = create(LSENetwork, spec, base)
        if network.decoder.prior is not None:
            network.decoder.prior.describe(network.target)
        return network


@register_model("transformer_lse_plus", dataclass=TransformerLSEConfig)
class TransformerLSEPlus(TransformerLSE):
    """``softmax(Q Kᵀ / √d - |a G + b|) V``"""

    plus = True
