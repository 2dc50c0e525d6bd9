"""The ten probing tasks of Conneau et al. 2018, for Chinese dependency trees.

A task gives each sentence at most one example. docs/experiments.md explains the stand-ins.
"""

from __future__ import annotations

import random
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from chinese_nlp_plugin.corpora.formats.treebank import Tree

Examples = Iterator[tuple[str, str]]  # A text, and its class.
Task = Callable[[Sequence[Tree], random.Random], Examples]

_CONTENT = ("NOUN", "VERB")
_CORE = {"nsubj", "csubj", "obj", "ccomp", "xcomp", "cop", "advcl"}
_NOT_YET = {"将", "会", "要", "正在", "將", "會"}
_SINGULAR = {"我", "你", "您", "他", "她", "它", "一"}
_PLURAL = {"这些", "那些", "一些", "许多", "很多", "不少", "所有", "這些", "許多"}


def _commonest(labelled: Sequence[tuple[str, str]], classes: int) -> Examples:
    kept = dict(Counter(label for _, label in labelled).most_common(classes))
    return (example for example in labelled if example[1] in kept)


def _if_agreed(tree: Tree, labels: set[str | None]) -> Examples:
    found = [label for label in labels if label]
    if len(found) == 1:
        yield tree.text, found[0]


def sentence_length(trees: Sequence[Tree], _: random.Random) -> Examples:
    """Label each sentence with its length in words, in six classes of equal size."""
    lengths = sorted(len(tree.words) for tree in trees)
    bounds = [lengths[len(lengths) * part // 6] for part in range(1, 6)]
    return ((tree.text, str(bisect_left(bounds, len(tree.words)))) for tree in trees)


def word_content(trees: Sequence[Tree], _: random.Random) -> Examples:
    """Label each sentence that has just one of ten common nouns and verbs with that word."""
    words = (w.form for tree in trees for w in tree.words if w.upos in _CONTENT and len(w.form) > 1)
    targets = dict(Counter(words).most_common(15))  # Some seldom stand without another.
    found = (_if_agreed(tree, {form for form in tree.forms if form in targets}) for tree in trees)
    return _commonest([example for examples in found for example in examples], 10)


def tree_depth(trees: Sequence[Tree], _: random.Random) -> Examples:
    """Label each tree as deeper or shallower than the median for its length."""
    by_length = defaultdict(list)
    for tree in trees:
        depth = max(len(list(tree.lineage(index))) for index in range(len(tree.words)))
        by_length[len(tree.words) // 3].append((depth, tree.text))
    for group in by_length.values():
        middle = median(depth for depth, _ in group)
        shallow = [(text, "shallow") for depth, text in group if depth < middle]
        deep = [(text, "deep") for depth, text in group if depth > middle]
        for pair in zip(shallow, deep, strict=False):  # As many of one as of the other.
            yield from pair


def top_constituents(trees: Sequence[Tree], _: random.Random) -> Examples:
    """Label each sentence with the order of its root and core dependents, in six classes."""

    def pattern(tree: Tree) -> str:
        root = [word.head for word in tree.words].index(-1)
        top = (w for w in tree.words if w.head < 0 or (w.head == root and w.relation in _CORE))
        return " ".join(relation for relation, _ in groupby(word.relation for word in top))

    return _commonest([(tree.text, pattern(tree)) for tree in trees], 6)


def tense(trees: Sequence[Tree], _: random.Random) -> Examples:
    """Label each sentence's action as complete or not, by its markers of aspect and mood."""
    for tree in trees:
        labels: set[str | None] = set()
        for word in tree.words:
            if "Aspect=Perf" in word.features:
                labels.add("complete")
            elif "Aspect=Prog" in word.features or (
                word.upos in ("AUX", "ADV") and word.form in _NOT_YET
            ):
                labels.add("incomplete")
        yield from _if_agreed(tree, labels)


def _number(tree: Tree, index: int) -> str | None:
    word, children = tree.words[index], tree.children(index)
    numerals = {child.form for child in children if child.relation == "nummod"}
    counted = {form for form in numerals if form not in _SINGULAR and not form.startswith("第")}
    marked = any("Number=Plur" in w.features or w.form in _PLURAL for w in (word, *children))
    if counted or marked or any(child.relation == "conj" for child in children):
        return "plural"
    return "singular" if numerals or word.form in _SINGULAR or word.upos == "PROPN" else None


def number(relation: str, trees: Sequence[Tree], _: random.Random) -> Examples:
    """Label each sentence's subjects or objects as singular or plural, where words mark that."""
    for tree in trees:
        heads = (index for index, word in enumerate(tree.words) if word.relation == relation)
        yield from _if_agreed(tree, {_number(tree, index) for index in heads})


def _half_altered(
    trees: Sequence[Tree], alter: Callable[[Tree], list[str]], rng: random.Random
) -> Examples:
    """Alter a random half of the sentences for which ``alter`` returns other versions."""
    for tree in trees:
        if versions := [text for text in alter(tree) if text != tree.text]:
            altered = rng.random() < 0.5
            yield (rng.choice(versions), "altered") if altered else (tree.text, "intact")


def _swapped(parts: Sequence[str], index: int) -> list[str]:
    return [*parts[:index], parts[index + 1], parts[index], *parts[index + 2 :]]


def word_order(trees: Sequence[Tree], rng: random.Random) -> Examples:
    """Swap two neighbouring words in half of the sentences."""

    def alter(tree: Tree) -> list[str]:
        pairs = enumerate(pairwise(word.upos for word in tree.words))
        return ["".join(_swapped(tree.forms, i)) for i, pair in pairs if "PUNCT" not in pair]

    return _half_altered(trees, alter, rng)


def word_replacement(trees: Sequence[Tree], rng: random.Random) -> Examples:
    """Replace a noun or verb by another of the same length in half of the sentences."""
    pool = defaultdict(list)
    for word in (word for tree in trees for word in tree.words):
        pool[word.upos, len(word.form)].append(word.form)

    def alter(tree: Tree) -> list[str]:
        forms = tree.forms
        return [
            "".join([*forms[:i], rng.choice(pool[word.upos, len(word.form)]), *forms[i + 1 :]])
            for i, word in enumerate(tree.words)
            if word.upos in _CONTENT
        ]

    return _half_altered(trees, alter, rng)


def clause_inversion(trees: Sequence[Tree], rng: random.Random) -> Examples:
    """Swap the clauses on both sides of a comma in half of the sentences."""

    def alter(tree: Tree) -> list[str]:
        body = tree.text.rstrip("。！？")
        clauses, stop = body.split("，"), tree.text[len(body) :]
        return ["，".join(_swapped(clauses, i)) + stop for i in range(len(clauses) - 1)]

    return _half_altered(trees, alter, rng)


class Probe(NamedTuple):
    """A task, and the level of language that it is taken to test."""

    level: str
    name: str
    task: Task


PROBES = (
    Probe("surface", "sentence length", sentence_length),
    Probe("surface", "word content", word_content),
    Probe("syntax", "word order", word_order),
    Probe("syntax", "tree depth", tree_depth),
    Probe("syntax", "top constituents", top_constituents),
    Probe("semantics", "tense", tense),
    Probe("semantics", "subject number", partial(number, "nsubj")),
    Probe("semantics", "object number", partial(number, "obj")),
    Probe("semantics", "word replacement", word_replacement),
    Probe("semantics", "clause inversion", clause_inversion),
)
