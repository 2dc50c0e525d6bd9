import itertools

import numpy as np
import pytest

from chinese_nlp_plugin import Tagger
from chinese_nlp_plugin.decoding.emissions import best_path_probabilities
from chinese_nlp_plugin.decoding.viterbi import Transitions
from chinese_nlp_plugin.tagging.dictionary import Dictionary
from tests.tagging.fakes import KnowsNames


class Fast(KnowsNames):
    """It cannot tell what 王芳 is, and so doubts that sentence."""

    def emissions(self, tokens):
        scores = super().emissions(tokens)
        for row, at in zip(*np.nonzero(tokens == self.source.index("王")), strict=True):
            scores[row, at : at + 2] = 0
        return scores


class Slow(KnowsNames):
    read = 0

    def emissions(self, tokens):
        self.read += int((tokens > 2).sum())
        return super().emissions(tokens)


def names(tagging):
    return [(each.start, each.end, each.text, each.label) for each in tagging.entities]


@pytest.mark.parametrize("nested", [False, True])
@pytest.mark.parametrize("listed", [{}, {"大学": "词", "好！成": "产品"}])
def test_it_gives_what_the_slow_tagger_would(nested, listed):
    texts = [
        "李明在杭州。王芳去了上海大学附属医院！刘洋在成都",
        "",
        "王芳说好！成都",
        "上海\n\n 王 芳",
    ]
    dictionary = Dictionary(listed) if listed else None
    cascade = Tagger(Slow(), dictionary, fast=Fast()).tag_many(texts, nested)
    alone = Tagger(Slow(), dictionary).tag_many(texts, nested)
    assert list(map(names, cascade)) == list(map(names, alone))


def test_the_slow_tagger_reads_only_the_doubted_sentence():
    slow = Slow()
    Tagger(slow, fast=Fast()).tag("李明在杭州。王芳来了。刘洋在成都。")
    assert slow.read == len("王芳来了。")


def test_the_best_paths_probability_is_that_of_brute_force():
    rng = np.random.default_rng(1)
    start, step, end = transitions = Transitions(*map(rng.standard_normal, [3, (3, 3), 3]))
    emissions = [rng.standard_normal((length, 3)) for length in (4, 1, 2)]
    for scores, probability in zip(
        emissions, best_path_probabilities(emissions, transitions), strict=True
    ):
        paths = map(np.array, itertools.product(range(3), repeat=len(scores)))
        weights = [
            np.exp(
                start[p[0]]
                + step[p[:-1], p[1:]].sum()
                + scores[range(len(p)), p].sum()
                + end[p[-1]]
            )
            for p in paths
        ]
        assert probability == pytest.approx(max(weights) / sum(weights))
