import itertools

import numpy as np
import pytest
import torch

from chinese_nlp_plugin.decoding.batching import pad
from chinese_nlp_plugin.decoding.tags import to_spans
from chinese_nlp_plugin.decoding.viterbi import Marginals, finite, viterbi
from chinese_nlp_plugin.modules.tagger.crf import ConstrainedCRF
from chinese_nlp_plugin.results import Entity
from chinese_nlp_plugin.tasks.entity_batch import allowed_tags

TAGS = ["O", "B-LOC", "I-LOC", "B-PER", "I-PER"]
LENGTHS = np.array([4, 1, 3])


def is_legal(path):
    tags = ["O", *(TAGS[tag] for tag in path)]
    return all(b[0] != "I" or a[1:] == b[1:] for a, b in itertools.pairwise(tags))


@pytest.fixture(params=range(3))
def case(request):
    """A CRF, emissions, and by brute force the probability of each legal path of each row."""
    torch.manual_seed(request.param)
    crf, emissions = ConstrainedCRF(TAGS), torch.randn(3, 4, 5)
    start, end, step = (torch.nn.init.normal_(p).detach() for p in crf.crf.parameters())
    tables = []
    for row, length in zip(emissions, LENGTHS, strict=True):
        paths = list(filter(is_legal, itertools.product(range(5), repeat=length)))
        scores = [
            start[p[0]] + row[range(length), p].sum() + step[p[:-1], p[1:]].sum() + end[p[-1]]
            for p in paths
        ]
        tables.append(dict(zip(paths, torch.tensor(scores).softmax(0).tolist(), strict=True)))
    return crf, emissions, tables


def test_likelihood(case):
    crf, emissions, tables = case
    paths = [list(table)[-2] for table in tables]
    tags = torch.tensor([[*path, 0, 0, 0][:4] for path in paths])
    likelihood = crf(emissions, tags, torch.arange(4) < torch.tensor(LENGTHS)[:, None])
    expected = [table[path] for table, path in zip(tables, paths, strict=True)]
    assert likelihood.exp().tolist() == pytest.approx(expected, rel=1e-4)
    likelihood.sum().backward()
    assert all(parameter.grad.isfinite().all() for parameter in crf.parameters())


def test_partial_likelihood_sums_the_paths_that_agree_with_the_labels(case):
    crf, emissions, tables = case
    rows = [
        [Entity(0, 1, "", "LOC"), Entity(1, 4, "", "?LOC|O")],
        [Entity(0, 1, "", "?")],
        [Entity(1, 3, "", "?PER")],
    ]
    agrees = [
        lambda tags: tags[0] == "B-LOC" and tags[1] != "I-LOC" and "PER" not in "".join(tags),
        lambda tags: True,
        lambda tags: tags[0] == "O" and tags[1].endswith("PER") and tags[2].endswith("PER"),
    ]
    masks = [allowed_tags(length, row, TAGS) for length, row in zip(LENGTHS, rows, strict=True)]
    emissions.requires_grad_()
    likelihood = crf.partial(emissions, torch.from_numpy(pad(masks, False)))
    expected = [
        sum(p for path, p in table.items() if fits([TAGS[tag] for tag in path]))
        for table, fits in zip(tables, agrees, strict=True)
    ]
    assert likelihood.exp().tolist() == pytest.approx(expected, rel=1e-4)
    likelihood.sum().backward()
    assert emissions.grad[0].abs().max() > 1e-3 > emissions.grad[1].abs().max()
    assert all(parameter.grad.isfinite().all() for parameter in crf.parameters())


def test_viterbi(case):
    crf, emissions, tables = case
    paths = viterbi(emissions.numpy(), LENGTHS, crf.transitions())
    for path, length, table in zip(paths, LENGTHS, tables, strict=True):
        assert tuple(path[:length]) == max(table, key=table.get)


def test_entity_confidence(case):
    crf, emissions, tables = case
    marginals = Marginals(finite(emissions.numpy()), LENGTHS, crf.transitions())
    for row, table in enumerate(tables):
        for start, end in itertools.combinations(range(LENGTHS[row] + 1), 2):
            having = [p for p in table if (start, end, "PER") in to_spans([TAGS[t] for t in p])]
            expected = sum(table[path] for path in having)
            assert marginals.entity(row, start, end, 3, 4) == pytest.approx(expected, abs=1e-5)


def test_no_emissions_force_an_illegal_path():
    rng = np.random.default_rng(0)
    emissions = rng.choice([0, 1e30, -1e30, np.inf, -np.inf, np.nan], size=(200, 6, 5))
    paths = viterbi(finite(emissions), np.full(200, 6), ConstrainedCRF(TAGS).transitions())
    assert all(map(is_legal, paths))
