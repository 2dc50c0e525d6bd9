"""The trained part of the proofreader: the network's candidates, and a look at each."""

from __future__ import annotations

from collections.abc import Sequence

import safetensors.numpy

from chinese_nlp_plugin.decoding.search import SpellingModel
from chinese_nlp_plugin.model_folder import SECOND_LOOK, ModelFolder
from chinese_nlp_plugin.proofreading.candidates import Proposer
from chinese_nlp_plugin.proofreading.findings import Finding
from chinese_nlp_plugin.proofreading.first_look import first_look
from chinese_nlp_plugin.proofreading.second_look import SecondLook
from chinese_nlp_plugin.text.reading import Reading


class Model:
    """One pass of the encoder serves both the ``spelling`` and the ``slips`` check."""

    def __init__(self, network: SpellingModel, folder: ModelFolder, beam: int) -> None:
        self._proposer = Proposer(network, beam)
        self.finds_slips = self._proposer.masked.available
        self._second_look = self.counts = None
        if SECOND_LOOK in folder.checksums:
            arrays = safetensors.numpy.load(folder.read(SECOND_LOOK))
            self._second_look = SecondLook(arrays, self._proposer.masked)
            self.counts = self._second_look.counts

    def propose(
        self, readings: Sequence[Reading], spelling: bool, slips: bool
    ) -> list[list[Finding]]:
        """For each reading, the findings of the kinds asked for, however unsure."""
        if not (spelling or slips):
            return [[] for _ in readings]
        candidates = self._proposer.propose(readings, spelling, slips)
        if self._second_look is not None:
            return self._second_look.findings(readings, candidates)
        return [list(findings) for findings in map(first_look, readings, candidates)]
