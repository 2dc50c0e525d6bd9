"""Runs a corrector's network and its reranker. Each is loaded when it is first needed."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import safetensors.numpy

from chinese_nlp_plugin.decoding.vocabulary import MASK_SYMBOL
from chinese_nlp_plugin.proofreading.contract import Ask, Need, Notes
from chinese_nlp_plugin.proofreading.model.candidates import Proposer
from chinese_nlp_plugin.proofreading.model.reranker.reranker import Reranker, ranked_findings
from chinese_nlp_plugin.proofreading.model.reranker.terms import DocumentTerms
from chinese_nlp_plugin.proofreading.model.unranked import unranked_findings
from chinese_nlp_plugin.storage.answers import Answers
from chinese_nlp_plugin.storage.model_folder import RERANKER, ModelFolder
from chinese_nlp_plugin.storage.word_counts import WordCounts
from chinese_nlp_plugin.text.reading import Reading


class Model:
    """Answers the checks ``spelling`` and ``slips``, from one pass of the encoder.

    ``load_network`` gives the folder's network in some runtime, with its ``fingerprint``.
    """

    def __init__(
        self, folder: ModelFolder, load_network: Callable[[], Any], beam: int, answers: Answers
    ) -> None:
        self._folder = folder
        self._load_proposer = lambda: Proposer(
            load_network(), beam, answers, folder.spec.joins_latin
        )
        self._lock = threading.Lock()
        self._proposer: Proposer | None = None
        self._reranker: Reranker | None = None
        has_slip_head = MASK_SYMBOL in folder.spec.source
        self.offers = Need.WORD_COUNTS | (Need.NETWORK if has_slip_head else Need.DECODER)

    def load(self, needs: Need) -> None:
        """Load what is needed, unless it is loaded already."""
        with self._lock:
            if needs and self._reranker is None and RERANKER in self._folder.checksums:
                arrays = safetensors.numpy.load(self._folder.read(RERANKER))
                min_safe = self._folder.spec.min_safe_confidence
                self._reranker = Reranker(arrays, self._folder.path / RERANKER, min_safe)
            if needs & Need.NETWORK and self._proposer is None:
                self._proposer = self._load_proposer()

    @property
    def counts(self) -> WordCounts | None:
        """Return the word counts, which come with a reranker."""
        return self._reranker.counts if self._reranker else None

    def survey(self, passages: Sequence[str]) -> Notes:
        """Note the document's own terms, if the reranker weighs them."""
        if self._reranker is None or not self._reranker.weighs_terms:
            return lambda index, text: None
        return DocumentTerms(passages, self._reranker.counts).note

    def read_batch(
        self, readings: Sequence[Reading], needs: Need, terms: Sequence[Any]
    ) -> list[Ask]:
        """Read a batch, and return for each reading a function that its checks can ask.

        ``terms`` holds what ``survey`` notes of each reading.
        """
        if self._proposer is None or not needs & Need.NETWORK:
            return [lambda rule: ()] * len(readings)
        found = self._proposer.propose(readings, Need.DECODER in needs, Need.SLIP_HEAD in needs)
        if self._reranker is None:
            return [partial(unranked_findings, *each) for each in zip(readings, found, strict=True)]
        ranked = self._reranker.rank(readings, found, terms, self._proposer.masked)
        return [partial(ranked_findings, *each) for each in zip(readings, ranked, strict=True)]
