"""The torch networks behind the array interfaces that ``decoding`` works with."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn

from chinese_nlp_plugin.decoding.batching import Limits
from chinese_nlp_plugin.decoding.search import Mask
from chinese_nlp_plugin.decoding.viterbi import Scores
from chinese_nlp_plugin.decoding.vocabulary import Ids
from chinese_nlp_plugin.modules.corrector.encoder import Memory
from chinese_nlp_plugin.modules.corrector.network import LSENetwork
from chinese_nlp_plugin.modules.tagger.network import TaggerNetwork

Calls = Sequence[tuple[Tensor, Any]]  # A module's input tokens and its output, for each call.


def batch_limits(device: torch.device) -> Limits:
    """Return the batch size for inference. A CPU pays for padding, and a GPU for each batch."""
    return Limits(tokens=8192) if device.type == "cuda" else Limits(tokens=1024, padding=64)


@contextmanager
def recording(module: nn.Module) -> Iterator[Calls]:
    """Record the module's calls, so that validation need not run BERT again to decode."""
    calls: list[tuple[Tensor, Any]] = []
    with module.register_forward_hook(lambda _, inputs, output: calls.append((inputs[0], output))):
        yield calls


def _call(module: nn.Module, tokens: Tensor, known: Calls) -> Any:
    for earlier, output in known:
        if torch.equal(earlier, tokens):
            return output
    return module(tokens)


class TaggerOnArrays:
    """Makes a ``TaggerNetwork`` a ``TaggingModel``. It reuses the outputs in ``known``."""

    def __init__(self, network: TaggerNetwork, known: Calls = ()) -> None:
        self._network, self._known = network, known
        self.source, self.tags = network.source, network.tags
        self.limits = batch_limits(network.device)
        self.transitions = network.crf.transitions()
        self.inner_transitions = network.inner.crf.transitions() if network.inner else None

    @torch.no_grad()
    def emissions(self, tokens: Ids) -> Scores:
        on_device = torch.as_tensor(tokens, device=self._network.device)
        return _call(self._network, on_device, self._known).float().cpu().numpy()


class HanScores(nn.Module):
    """Computes the decoder's log-probabilities at chosen steps, for Han characters only."""

    ruled_out: Tensor

    def __init__(self, network: LSENetwork) -> None:
        super().__init__()
        self.decoder = network.decoder
        han = torch.from_numpy(network.target.han_mask).to(network.device)
        self.register_buffer("ruled_out", torch.where(han, 0.0, -torch.inf))

    def forward(self, states: Tensor, tokens: Tensor, previous: Tensor, steps: Tensor) -> Tensor:
        """``steps`` index the flattened ``previous``. The answer is (steps, vocabulary)."""
        features, source = self.decoder.features(previous, Memory(states, tokens))
        logits = self.decoder.logits(features.flatten(0, 1)[steps], source.flatten()[steps])
        return logits.float().log_softmax(dim=-1) + self.ruled_out


class LSEOnArrays:
    """Makes an ``LSENetwork`` a ``SpellingModel``. It reuses the encodings in ``known``."""

    fingerprint = ""  # The key of its cached answers. A runtime that shares a cache sets it.

    def __init__(self, network: LSENetwork, known: Calls = ()) -> None:
        self._network, self._known, self._scores = network, known, HanScores(network)
        self.source, self.target = network.source, network.target
        self.limits = batch_limits(network.device)

    def _tensor(self, array: Ids) -> Tensor:
        return torch.as_tensor(array, device=self._network.device)

    @torch.no_grad()
    def encode(self, tokens: Ids) -> Memory:
        return _call(self._network.encoder, self._tensor(tokens), self._known)

    @torch.no_grad()
    def predict(
        self, memory: Memory, rows: Ids, previous: Ids, where: Mask, k: int
    ) -> tuple[Ids, Scores]:
        steps = self._tensor(where.ravel().nonzero()[0])
        scores = self._scores(*memory.select(self._tensor(rows)), self._tensor(previous), steps)
        best, ids = scores.max(dim=-1, keepdim=True) if k == 1 else scores.topk(k)
        return ids.cpu().numpy(), best.cpu().numpy()

    @torch.no_grad()
    def slips(self, memory: Memory) -> Scores:
        assert self._network.slip_head is not None
        return self._network.slip_head(memory).float().log_softmax(dim=-1).cpu().numpy()
