"""Examples kept as text, and batched so that every one of them is used."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from fairseq.data import FairseqDataset, data_utils
from torch import Tensor

from chinese_nlp_plugin.decoding.batching import Limits, fill_batches
from chinese_nlp_plugin.decoding.vocabulary import PAD, Ids
from chinese_nlp_plugin.tasks.dictionary import escape


class TextDataset(FairseqDataset):
    """Batches hold the examples themselves, and the lossless ids that fairseq prints.

    ``target`` returns an example's reference, and ``redraw`` returns the examples of an epoch.
    """

    def __init__(
        self,
        examples: Sequence[Any],
        target: Callable[[Any], Tensor] | None = None,
        redraw: Callable[[int], Sequence[Any]] | None = None,
    ) -> None:
        self.examples, self._target, self._redraw = examples, target, redraw
        self._epoch: int | None = None

    @property
    def can_reuse_epoch_itr_across_epochs(self) -> bool:
        return self._redraw is None  # A reused iterator would keep the old epoch's batches.

    def set_epoch(self, epoch: int) -> None:
        if self._redraw is not None and epoch != self._epoch:
            self.examples, self._epoch = self._redraw(epoch), epoch

    def __len__(self) -> int:
        return len(self.examples)

    def __getitem__(self, index: int) -> tuple[int, Any]:
        return index, self.examples[index]

    def num_tokens(self, index: int) -> int:
        return len(self.examples[index].text) + 1

    size = num_tokens

    def ordered_indices(self) -> Ids:
        shuffled = np.random.permutation(len(self))  # fairseq has seeded this.
        return shuffled[np.argsort([self.num_tokens(index) for index in shuffled], kind="stable")]

    def filter_indices_by_size(self, indices: Ids, max_sizes: Any) -> tuple[Ids, list[int]]:
        return indices, []  # No text is too long: the task cuts it into windows.

    def batch_by_size(
        self,
        indices: Ids,
        max_tokens: int | None = None,
        max_sentences: int | None = None,
        **_: Any,
    ) -> list[list[int]]:
        limits = Limits(tokens=max_tokens or np.inf, sentences=max_sentences or np.inf)
        return list(fill_batches(map(int, indices), self.num_tokens, limits))

    def collater(self, samples: list[tuple[int, Any]]) -> dict[str, Any]:
        if not samples:
            return {}
        examples = [example for _, example in samples]
        sources = [escape(example.text) for example in examples]
        targets = list(map(self._target, examples)) if self._target else None
        return {
            "id": torch.tensor([index for index, _ in samples]),
            "examples": examples,
            "nsentences": len(examples),
            "ntokens": sum(map(len, sources)),
            "net_input": {
                "src_tokens": data_utils.collate_tokens(sources, PAD),
                "src_lengths": torch.tensor([len(source) for source in sources]),
            },
            "target": data_utils.collate_tokens(targets, PAD) if targets else None,
        }
