"""Deciding which of the model's edits may be written to a file that no one reviews."""

from __future__ import annotations

from chinese_nlp_plugin.proofreading.model.reranker.hypotheses import Hypothesis
from chinese_nlp_plugin.storage.word_counts import WordCounts, pair_key

_LEAST_PROBABILITY = 0.9  # Of the network. An edit that rests on the counts alone is not safe.


def _is_attested(hypothesis: Hypothesis, counts: WordCounts) -> bool:
    """Return whether well-written text has the spelling as it stands, as one word or as two."""
    text, at = hypothesis.text, hypothesis.changed_offsets()[0]
    start, mended = counts.word_at(hypothesis.mended, at)
    written = text[start : start + len(mended)]
    pairs = (pair_key(written[:cut], written[cut:]) for cut in range(1, len(written)))
    return len(counts.word_at(text, at)[1]) > 1 or any(counts.pairs[pair] for pair in pairs)


def is_safe(
    hypothesis: Hypothesis, confidence: float, least: float, counts: WordCounts, traditional: bool
) -> bool:
    """Return whether the network is sure, and the reranker's confidence is at least ``least``.

    An attested spelling may be a term, so a change to it is allowed only half as much doubt. In
    Traditional text it is never safe, because the network prefers the mainland's words.
    """
    if confidence < least or hypothesis.probability < _LEAST_PROBABILITY:
        return False
    if hypothesis.kind != "spelling" or not _is_attested(hypothesis, counts):
        return True
    return not traditional and confidence >= (1 + least) / 2
