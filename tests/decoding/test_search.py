import itertools

import numpy as np
import pytest
import torch

from chinese_nlp_plugin.decoding.beam import beam_search
from chinese_nlp_plugin.decoding.search import input_guided
from chinese_nlp_plugin.decoding.vocabulary import EOS
from chinese_nlp_plugin.modules.on_arrays import LSEOnArrays
from chinese_nlp_plugin.proofreading.model.windows import WindowEncoder
from tests import toy


def problem_of(network, texts):
    return WindowEncoder(network.source, network.target).problem(
        list(map(network.source.encode, texts))
    )


@torch.no_grad()
def next_log_probs(network, text, written):
    source = torch.tensor(network.source.encode(text))[None]
    return network(source, torch.tensor([[EOS, *written]]))[0, -1].log_softmax(0)


@pytest.mark.parametrize("options", [{}, {"aligned_decoder": True, "confusion_prior": True}])
def test_input_guided_equals_greedy(options):
    network = toy.lse(**options)
    texts = [*(pair.text for pair in toy.pairs(5)), "a😀学1习", "在"]
    problem = problem_of(network, texts)
    outputs, log_probs = input_guided(LSEOnArrays(network), problem)
    assert (outputs != problem.copy).any()
    for row, text in enumerate(texts):
        greedy = []
        for t in range(len(text)):
            scores, free = next_log_probs(network, text, greedy), problem.free[row, t]
            greedy.append(4 + int(scores[4:].argmax()) if free else problem.copy[row, t])
            assert log_probs[row, t] == pytest.approx(
                float(scores[greedy[-1]]) if free else 0, abs=1e-4
            )
        assert outputs[row, : len(text)].tolist() == greedy
    assert (beam_search(LSEOnArrays(network), 1, problem)[0] == outputs).all()


def test_a_wide_beam_finds_the_best_output():
    network, text = toy.lse(), "学a习"
    problem, han = problem_of(network, [text, "在"]), range(4, len(toy.VOCABULARY.han()))
    first = next_log_probs(network, text, [])
    second = {a: next_log_probs(network, text, [a, problem.copy[0, 1]]) for a in han}
    totals = {(a, b): float(first[a] + second[a][b]) for a, b in itertools.product(han, han)}
    outputs, log_probs = beam_search(LSEOnArrays(network), len(han), problem)
    assert tuple(outputs[0, [0, 2]]) == max(totals, key=totals.get)
    assert np.sum(log_probs[0]) == pytest.approx(max(totals.values()), abs=1e-4)
