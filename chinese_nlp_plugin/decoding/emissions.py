"""A tagger's tokens to its emissions, and emissions to labelled spans."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from chinese_nlp_plugin.decoding.batching import Limits, map_batched, pad
from chinese_nlp_plugin.decoding.tags import to_spans
from chinese_nlp_plugin.decoding.viterbi import Marginals, Scores, Transitions, finite, viterbi
from chinese_nlp_plugin.decoding.vocabulary import PAD, Ids, Vocabulary

OUTER, INNER = 0, 1  # The levels of a tagger. Every tagger has the first.

_VITERBI_LIMITS = Limits(tokens=8192)


class TaggingModel(Protocol):
    """What a runtime offers for tagging.

    Both levels use the same ``tags``, of which the first is ``O``.
    """

    source: Vocabulary
    tags: list[str]
    transitions: Transitions
    inner_transitions: Transitions | None
    limits: Limits

    def emissions(self, tokens: Ids) -> Scores:
        """(batch, characters + EOS), padded on the right -> (batch, characters, levels · tags)"""


class LabelledSpan(NamedTuple):
    """A name at ``[start:end]`` of a sequence."""

    start: int
    end: int
    label: str
    confidence: float = 1.0

    def moved(self, by: int) -> LabelledSpan:
        """Return the same name, ``by`` places further right."""
        return LabelledSpan(self.start + by, self.end + by, self.label, self.confidence)


def emit(model: TaggingModel, tokens: Sequence[Ids]) -> list[Scores]:
    """Return the emissions of each sequence, as (characters, levels, tags)."""

    def emit_batch(batch: list[Ids]) -> Iterator[Scores]:
        emissions = finite(model.emissions(pad(batch, PAD)))
        by_level = emissions.reshape(*emissions.shape[:2], -1, len(model.tags))
        return (scores[: len(ids) - 1] for scores, ids in zip(by_level, batch, strict=True))

    return map_batched(emit_batch, tokens, model.limits)


def rule_out(emissions: Scores, start: int, end: int) -> None:
    """Change the emissions so that ``[start:end]`` can lie in no entity."""
    emissions[start:end, ..., 1:] = -np.inf


def best_spans(
    emissions: Sequence[Scores], tags: Sequence[str], transitions: Transitions
) -> list[list[LabelledSpan]]:
    """Decode each (characters, tags) into the entities of its best path, with probabilities."""

    def decode_batch(batch: list[Scores]) -> Iterator[list[LabelledSpan]]:
        padded, lengths = pad(batch, 0), np.array([len(scores) for scores in batch])
        marginals = Marginals(padded, lengths, transitions)
        for row, path in enumerate(viterbi(padded, lengths, transitions)):
            spans = []
            for start, end, label in to_spans([tags[tag] for tag in path[: lengths[row]].tolist()]):
                begin, inside = tags.index(f"B-{label}"), tags.index(f"I-{label}")
                confidence = marginals.entity(row, start, end, begin, inside)
                spans.append(LabelledSpan(start, end, label, confidence))
            yield spans

    return map_batched(decode_batch, emissions, _VITERBI_LIMITS)


def best_path_probabilities(emissions: Sequence[Scores], transitions: Transitions) -> list[float]:
    """Return the probability of the best path through each (characters, tags)."""

    def of_batch(batch: list[Scores]) -> list[float]:
        padded, lengths = pad(batch, 0), np.array([len(scores) for scores in batch])
        best = viterbi(padded, lengths, transitions)
        return Marginals(padded, lengths, transitions).path(best).tolist()

    return map_batched(of_batch, emissions, _VITERBI_LIMITS)
