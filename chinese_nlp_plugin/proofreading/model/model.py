"""A corrector's model folder at work. Each part of it is loaded when it is first needed."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from typing import Any

import safetensors.numpy

from chinese_nlp_plugin.decoding.vocabulary import MASK_SYMBOL
from chinese_nlp_plugin.proofreading.contract import Need, Notes
from chinese_nlp_plugin.proofreading.model.candidates import Proposer
from chinese_nlp_plugin.proofreading.model.guesses import Guess, unranked_guesses
from chinese_nlp_plugin.proofreading.model.reranker.reranker import Reranker
from chinese_nlp_plugin.proofreading.model.reranker.terms import DocumentTerms
from chinese_nlp_plugin.storage.model_folder import RERANKER, ModelFolder
from chinese_nlp_plugin.storage.word_counts import WordCounts
from chinese_nlp_plugin.text.reading import Reading

_NETWORK = Need.DECODER | Need.SLIP_HEAD


class Model:
    """One pass of the encoder serves both the decoder and the slip head.

    ``load_network`` gives the folder's network in some runtime, with its ``fingerprint``.
    """

    def __init__(self, folder: ModelFolder, load_network: Callable[[], Any], beam: int) -> None:
        self._folder, self._load_network, self._beam = folder, load_network, beam
        self._lock = threading.Lock()
        self._proposer: Proposer | None = None
        self._reranker: Reranker | None = None
        self._network_fingerprint = ""
        has_slip_head = MASK_SYMBOL in folder.spec.source
        self.offers = Need.WORD_COUNTS | (_NETWORK if has_slip_head else Need.DECODER)

    def load(self, needs: Need) -> None:
        """Load what is needed, unless it is loaded already."""
        with self._lock:
            if needs and self._reranker is None and RERANKER in self._folder.checksums:
                arrays = safetensors.numpy.load(self._folder.read(RERANKER))
                self._reranker = Reranker(arrays, self._folder.path / RERANKER)
            if needs & _NETWORK and self._proposer is None:
                network = self._load_network()
                self._proposer = Proposer(network, self._beam)
                self._network_fingerprint = network.fingerprint

    @property
    def counts(self) -> WordCounts | None:
        """The word counts, which come with a reranker."""
        return self._reranker.counts if self._reranker else None

    def fingerprint(self, needs: Need) -> object:
        """All that decides what these loaded parts answer."""
        network = (self._network_fingerprint, self._beam) if needs & _NETWORK else None
        return self._folder.checksums.get(RERANKER) if needs else None, network

    def survey(self, passages: Sequence[str]) -> Notes:
        """The document's own terms, if the reranker weighs them."""
        if self._reranker is None or not self._reranker.weighs_terms:
            return lambda index, text: None
        return DocumentTerms(passages, self._reranker.counts).note

    def guess(
        self, readings: Sequence[Reading], needs: Need, terms: Sequence[Any]
    ) -> list[list[Guess]]:
        """For each reading, the guesses of the parts that are needed, however unsure.

        ``terms`` holds what ``survey`` notes of each.
        """
        if self._proposer is None or not needs & _NETWORK:
            return [[] for _ in readings]
        found = self._proposer.propose(readings, Need.DECODER in needs, Need.SLIP_HEAD in needs)
        if self._reranker is None:
            return [list(guesses) for guesses in map(unranked_guesses, readings, found)]
        return self._reranker.guesses(readings, found, terms, self._proposer.masked)
