"""Phrases from dependency trees, and how well a layer's vectors sort them by kind."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.cluster import KMeans
from sklearn.manifold import TSNE
from sklearn.metrics import normalized_mutual_info_score
from sklearn.preprocessing import scale

from chinese_nlp_plugin.corpora.formats.treebank import Tree
from chinese_nlp_plugin.decoding.viterbi import Scores

MAX_WORDS = 6
PER_KIND = 200
_KINDS = {"NOUN": "NP", "PROPN": "NP", "PRON": "NP", "VERB": "VP", "ADJ": "ADJP", "NUM": "QP"}


class Phrase(NamedTuple):
    """The characters ``[start:end]`` of a sentence."""

    text: str
    start: int
    end: int
    kind: str


def phrases_of(tree: Tree) -> Iterator[Phrase]:
    """Yield each short, unbroken subtree with no punctuation or leading conjunction."""
    subtrees = defaultdict(list)
    for index in range(len(tree.words)):
        for head in tree.lineage(index):
            subtrees[head].append(index)
    for head, members in subtrees.items():
        first, last, kind = members[0], members[-1], _KINDS.get(tree.words[head].upos)
        if any(child.relation == "case" and child.upos == "ADP" for child in tree.children(head)):
            kind = "PP"
        plain = tree.words[first].relation != "cc" and all(
            tree.words[n].upos != "PUNCT" for n in members
        )
        if kind and plain and 2 <= len(members) == last + 1 - first <= MAX_WORDS:
            start, end = (len("".join(tree.forms[:count])) for count in (first, last + 1))
            yield Phrase(tree.text, start, end, kind)


def sample_phrases(trees: Sequence[Tree], rng: random.Random) -> list[Phrase]:
    """Draw up to ``PER_KIND`` phrases of each kind, so that noun phrases do not dominate."""
    by_kind = defaultdict(list)
    for phrase in dict.fromkeys(phrase for tree in trees for phrase in phrases_of(tree)):
        by_kind[phrase.kind].append(phrase)
    return [p for found in by_kind.values() for p in rng.sample(found, min(PER_KIND, len(found)))]


def span_vector(states: Scores, phrase: Phrase) -> Scores:
    """(layers, characters, dim) -> (layers, 4 · dim), as in Peters et al. 2018."""
    first, last = states[:, phrase.start], states[:, phrase.end - 1]
    return np.concatenate([first, last, first * last, first - last], axis=1)


def cluster_agreement(vectors: Scores, kinds: Sequence[str], seed: int) -> float:
    """Cluster the vectors by k-means, and return the clusters' NMI with the phrases' kinds."""
    clusters = KMeans(len(set(kinds)), n_init=10, random_state=seed).fit_predict(scale(vectors))
    return float(normalized_mutual_info_score(kinds, clusters))


def to_plane(vectors: Scores, seed: int) -> Scores:
    """(phrases, dim) -> (phrases, 2), by t-SNE."""
    perplexity = min(30, len(vectors) / 3)
    return TSNE(perplexity=perplexity, random_state=seed).fit_transform(scale(vectors))
