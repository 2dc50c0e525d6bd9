"""Running every probe on one BERT."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from tqdm import tqdm

from chinese_nlp_plugin.analysis import phrases
from chinese_nlp_plugin.analysis.classifier import Accuracies, accuracies
from chinese_nlp_plugin.analysis.layers import Layers
from chinese_nlp_plugin.analysis.probing_tasks import PROBES, Probe
from chinese_nlp_plugin.corpora.formats.treebank import Tree
from chinese_nlp_plugin.decoding.viterbi import Scores
from chinese_nlp_plugin.errors import InputError

FEWEST_PHRASES = 10


@dataclass(frozen=True)
class ProbeResults:
    """What all probes measured. Lists have an element for each layer, 0 being the embeddings."""

    tasks: dict[Probe, Accuracies]
    kinds: list[str]  # Of each phrase.
    agreement: list[float]
    maps: dict[int, Scores]  # The phrases in two dimensions, for the first and last two layers.


def probe(trees: Sequence[Tree], layers: Layers, seed: int) -> ProbeResults:
    """Run all probes. A sentence's vector is the mean of its characters' states."""
    for tree in trees:
        if len(tree.text) > layers.max_length:
            raise tree.line.error(f"this BERT reads at most {layers.max_length} characters")
    # A repeated sentence could stand on both sides of a fold.
    trees, rng = list({tree.text: tree for tree in trees}.values()), random.Random(seed)
    examples = {probe: dict(probe.task(trees, rng)) for probe in PROBES}
    phrases_in = defaultdict(list)
    for phrase in (sample := phrases.sample_phrases(trees, rng)):
        phrases_in[phrase.text].append(phrase)
    if len(sample) < FEWEST_PHRASES:
        raise InputError(f"the trees have {len(sample)} phrases, and {FEWEST_PHRASES} are needed")

    texts = sorted(set(phrases_in).union(*examples.values()))
    sentences, spans = {}, {}
    for text, states in tqdm(layers.states(texts), "reading", len(texts), False, disable=None):
        sentences[text] = states.mean(axis=1)
        spans.update({phrase: phrases.span_vector(states, phrase) for phrase in phrases_in[text]})

    tasks = {
        probe: accuracies([sentences[text] for text in labels], list(labels.values()), seed)
        for probe, labels in tqdm(examples.items(), "probing", leave=False, disable=None)
    }
    kinds, vectors = [phrase.kind for phrase in spans], np.stack(list(spans.values()), axis=1)
    agreement = [phrases.cluster_agreement(layer, kinds, seed) for layer in vectors]
    above_input = range(1, len(vectors))
    shown = sorted({*above_input[:2], *above_input[-2:]})
    return ProbeResults(
        tasks, kinds, agreement, {n: phrases.to_plane(vectors[n], seed) for n in shown}
    )
