"""fairseq's own beam search, held to outputs in which only Han characters change."""

from __future__ import annotations

import math
from typing import Any

import torch
from fairseq.search import BeamSearch
from fairseq.sequence_generator import SequenceGenerator
from torch import Tensor

from chinese_nlp_plugin.decoding.search import Problem
from chinese_nlp_plugin.decoding.vocabulary import EOS, PAD, Vocabulary
from chinese_nlp_plugin.proofreading.searching import Output

# The generator fails unless every beam reaches EOS, so a ruled-out character keeps a finite score.
RULED_OUT = -1e4


class SameLengthSearch(BeamSearch):
    """A step of beam search that may choose a Han character where ``free``, and else copies."""

    copy: Tensor
    free: Tensor

    def __init__(self, dictionary: Any) -> None:
        super().__init__(dictionary)
        self.han = torch.from_numpy(Vocabulary(dictionary.symbols).han_mask)

    def step(
        self, step: int, lprobs: Tensor, scores: Tensor, previous: Tensor, sentences: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """``lprobs`` is (sentences, beam, vocabulary)."""
        at = min(step, self.copy.size(1) - 1)
        copy, free = self.copy[sentences, at], self.free[sentences, at]
        copy = copy.masked_fill(copy == PAD, EOS)
        forced = torch.full_like(lprobs[:, 0], RULED_OUT)
        forced[:, EOS] = -math.inf
        forced.scatter_(1, copy[:, None], 0.0)
        chosen = free[:, None, None] & self.han.to(lprobs.device)
        return super().step(
            step, lprobs.where(chosen, forced[:, None]), scores, previous, sentences
        )


class SameLengthBeam:
    """A ``RankedSearch`` that runs ``SequenceGenerator``, on one model or an ensemble."""

    def __init__(self, models: list[Any], dictionary: Any, beam: int) -> None:
        self._models, self._search = models, SameLengthSearch(dictionary)
        self._generator = SequenceGenerator(
            models, dictionary, beam, max_len_a=1, max_len_b=2, search_strategy=self._search
        )

    def __call__(self, problem: Problem) -> list[list[Output]]:
        device = self._models[0].network.device
        tokens, self._search.copy, self._search.free = (
            torch.as_tensor(array, device=device) for array in problem
        )
        net_input = {"src_tokens": tokens, "src_lengths": (tokens != PAD).sum(dim=1)}
        return [
            [
                Output(each["tokens"].cpu().numpy(), log_probs.float().cpu().numpy())
                for each in beam
                if (log_probs := each["positional_scores"]).min() > RULED_OUT / 2
            ]
            for beam in self._generator.generate(self._models, {"net_input": net_input})
        ]
