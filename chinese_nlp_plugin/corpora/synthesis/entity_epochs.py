"""What a tagger is trained on in each epoch: real sentences, some with new names, and layouts."""

from __future__ import annotations

import random
from collections.abc import Sequence

from chinese_nlp_plugin.corpora.synthesis.entity_layouts import LayoutMaker
from chinese_nlp_plugin.corpora.synthesis.entity_names import NameStore
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.results import Tagging


class EntityEpochs:
    """Called with an epoch's number, it gives that epoch's examples: always the same ones."""

    def __init__(
        self,
        sentences: Sequence[Tagging],
        names: Sequence[Tagging],
        swap_rate: float,
        layout_rate: float,
        seed: int,
    ) -> None:
        if not 0 <= swap_rate <= 1 or layout_rate < 0:
            raise InputError("--swap-rate must be from 0 to 1, and --layout-rate not below 0")
        self._sentences, self._names = sentences, NameStore(sentences, names)
        if not self._names.labels:
            raise InputError("the training data has no name of two characters or more to draw on")
        self._swap_rate, self._seed = swap_rate, seed
        self._layouts = round(layout_rate * len(sentences))

    def __call__(self, epoch: int) -> list[Tagging]:
        rng = random.Random(f"{self._seed} {epoch}")
        examples = [
            self._names.swapped(sentence, rng) if rng.random() < self._swap_rate else sentence
            for sentence in self._sentences
        ]
        maker = LayoutMaker(self._names, rng)
        return examples + [maker.make() for _ in range(self._layouts)]
