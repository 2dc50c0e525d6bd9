import pytest
import torch
from torch import nn

from chinese_nlp_plugin.modules import precision
from chinese_nlp_plugin.modules.adapters import add_adapters, merge_adapters
from tests import toy


def adapted():
    torch.manual_seed(0)
    layers = nn.Sequential(nn.Linear(64, 96), nn.GELU(), nn.Linear(96, 32)).requires_grad_(False)
    add_adapters(layers, rank=4)
    return toy.shaken(layers)


def test_merging_changes_no_output():
    layers, x = adapted(), torch.randn(3, 5, 64)
    expected = layers(x)
    merge_adapters(layers)
    assert type(layers[0]) is nn.Linear
    torch.testing.assert_close(layers(x), expected, atol=1e-4, rtol=1e-4)


@pytest.mark.skipif(not precision.has_fast_int8(torch.device("cpu")), reason="needs AVX")
@pytest.mark.parametrize("frozen", [False, True])
def test_int8_stays_close_in_both_passes_whatever_the_scale_of_a_row(frozen):
    layers = adapted()
    layers[0].up.requires_grad_(not frozen)
    x = torch.randn(40, 64) * torch.logspace(-3, 1, 40)[:, None]
    x[:, 7] *= 20
    x.requires_grad_()
    weights = torch.randn(40, 32) * torch.logspace(2, -6, 40)[:, None]

    def passes():
        y = layers(x)
        return y, torch.autograd.grad((y * weights).sum(), x)[0]

    exact = passes()
    precision.quantise_frozen_layers(layers)
    for approximate, expected in zip(passes(), exact, strict=True):
        error = (approximate - expected).norm(dim=1) / expected.norm(dim=1)
        assert 0 < error.mean() < 0.05
        assert error.max() < 0.2
