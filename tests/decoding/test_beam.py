import numpy as np
import pytest
import torch

from chinese_nlp_plugin.decoding.beam import LOOK_AHEAD, ROUNDING, beam_search
from chinese_nlp_plugin.decoding.search import input_guided
from chinese_nlp_plugin.decoding.vocabulary import EOS, Vocabulary
from chinese_nlp_plugin.modules.on_arrays import LSEOnArrays
from chinese_nlp_plugin.proofreading.model.windows import WindowEncoder
from tests import toy


class RandomModel:
    """Its distribution is a random function of the source and of the whole prefix."""

    source = Vocabulary.of("甲乙丙丁戊a")
    target = source.han()

    def __init__(self, sharpness):
        self.sharpness, self.drafts_seen = sharpness, 0

    def log_probs(self, tokens, prefix):
        rng = np.random.default_rng([*tokens[:3], *prefix])
        logits = rng.normal(size=len(self.target)) * self.sharpness * rng.random()
        logits = np.where(self.target.han_mask, logits, -np.inf)
        return logits - np.logaddexp.reduce(logits)

    def encode(self, tokens):
        return tokens

    def predict(self, memory, rows, previous, where, k):
        self.drafts_seen += len(rows)
        places = np.argwhere(where)
        scores = np.array(
            [self.log_probs(memory[rows[i]], previous[i, 1 : t + 1]) for i, t in places]
        )
        ids = np.argsort(-scores)[:, :k]
        return ids, np.take_along_axis(scores, ids, axis=1)


def plain_beam_search(log_probs, han, width, tokens, copy, free):
    """One sentence, with no cache and no pruning. Returns the ids and their log-probabilities."""
    beam = [([], [])]
    for own, is_free in zip(copy, free, strict=True):
        longer = []
        for ids, scores in beam:
            choices = enumerate(log_probs(tokens, ids)) if is_free else [(own, 0.0)]
            longer += [([*ids, c], [*scores, s]) for c, s in choices if han[c] or not is_free]
        beam = sorted(longer, key=lambda hypothesis: -sum(hypothesis[1]))[:width]
    return beam[0]


def problem_of(model, texts):
    return WindowEncoder(model.source, model.target).problem(list(map(model.source.encode, texts)))


def search_both_ways(model, log_probs, width, problem):
    outputs, scores = beam_search(model, width, problem)
    for row, sentence in enumerate(zip(*problem, strict=True)):
        ids, expected = plain_beam_search(log_probs, model.target.han_mask, width, *sentence)
        assert outputs[row].tolist() == ids
        assert scores[row] == pytest.approx(expected, abs=1e-4)
    return outputs, scores


def random_texts(count, longest):
    rng = np.random.default_rng(1)
    return ["".join(rng.choice([*"甲乙丙丁戊a"], rng.integers(2, longest))) for _ in range(count)]


@pytest.mark.parametrize(("width", "sharpness"), [(1, 4), (2, 4), (3, 30), (8, 4), (8, 30)])
def test_it_equals_a_plain_beam_search(width, sharpness):
    model = RandomModel(sharpness)
    problem = problem_of(model, [*random_texts(12, LOOK_AHEAD + 8), "aa"])
    outputs, _ = search_both_ways(model, model.log_probs, width, problem)
    assert (outputs != input_guided(model, problem)[0]).any() == (width > 1)


class GardenPath(RandomModel):
    """Two prefixes overtake the greedy one at the second step, and end badly at the third."""

    def log_probs(self, tokens, prefix):
        if not len(prefix):
            shares = [0.52, 0.47, 0.005, 0.003, 0.002]
        elif len(prefix) == 1 and prefix[0] == self.target.encode("乙")[0]:
            shares = [0.5, 0.49, 0.005, 0.003, 0.002]
        elif len(prefix) == 2 and prefix[0] == self.target.encode("甲")[0]:
            shares = [0.9, 0.04, 0.03, 0.02, 0.01]
        else:
            shares = [0.22, 0.21, 0.2, 0.19, 0.18]
        scores = np.full(len(self.target), -np.inf)
        scores[self.target.encode("甲乙丙丁戊")[:5]] = np.log(shares)
        return scores


def test_it_does_so_even_where_a_beam_ends_worse_than_greedy_search():
    model = GardenPath(1)
    problem = problem_of(model, ["丙丙丙"])
    _, scores = search_both_ways(model, model.log_probs, 2, problem)
    assert scores.sum() < input_guided(model, problem)[1].sum() - ROUNDING


@torch.no_grad()
def test_it_does_so_with_a_network():
    network = toy.lse(aligned_decoder=True, confusion_prior=True)
    model = LSEOnArrays(network)

    def log_probs(tokens, prefix):
        logits = network(torch.tensor(tokens)[None], torch.tensor([[EOS, *prefix]]))
        return logits[0, -1].log_softmax(0).tolist()

    search_both_ways(model, log_probs, 3, problem_of(model, [toy.pairs(1)[0].text, "a😀学1习"]))


def test_a_model_that_is_sure_runs_no_more_than_for_greedy_search():
    greedy, wide = RandomModel(1e6), RandomModel(1e6)
    problem = problem_of(wide, random_texts(5, 10))
    assert (beam_search(wide, 64, problem)[0] == input_guided(greedy, problem)[0]).all()
    assert wide.drafts_seen == greedy.drafts_seen
