"""Keeping the network's guesses, so that other settings select from them without running it."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from chinese_nlp_plugin.engine.recent import Recent
from chinese_nlp_plugin.proofreading.contract import Need
from chinese_nlp_plugin.proofreading.model.guesses import Guess
from chinese_nlp_plugin.proofreading.model.model import Model
from chinese_nlp_plugin.text.reading import Reading


@dataclass(frozen=True)
class RememberingModel:
    """Stands in for ``model``. No threshold, word list or language bears on a guess."""

    model: Model
    guesses: Recent[list[Guess]]

    def __getattr__(self, name: str) -> Any:
        return getattr(self.model, name)

    def guess(
        self, readings: Sequence[Reading], needs: Need, terms: Sequence[Any]
    ) -> list[list[Guess]]:
        """What ``Model.guess`` gives. The model reads only what it has not read lately."""
        keys = [
            hashlib.sha256(
                ascii((each.passage, each.traditional, needs, note)).encode()
            ).hexdigest()
            for each, note in zip(readings, terms, strict=True)
        ]
        known = self.guesses.get(keys)
        if new := [index for index, key in enumerate(keys) if key not in known]:
            made = self.model.guess([readings[at] for at in new], needs, [terms[at] for at in new])
            known |= {keys[at]: guesses for at, guesses in zip(new, made, strict=True)}
            self.guesses.put(known)
        return [known[key] for key in keys]
