import itertools
import math

import pytest
import torch

from chinese_nlp_plugin.modules.attention import SelfAttention, additive_mask
from chinese_nlp_plugin.modules.gaussian_bias import GaussianBias, Positions
from chinese_nlp_plugin.storage.lse_config import LSEConfig

HEADS, HEAD_DIM, LENGTH = 2, 4, 7


def positions(length):
    index = torch.arange(float(length))[None]
    return Positions(index, index, torch.tensor([[float(length)]]))


def by_the_formulas(bias, head, q, i, j):
    config = bias.config
    p = float(bias.U_p[head, :, 0] @ torch.tanh(bias.W_p @ q))
    z = float(bias.U_d[head, :, 0] @ torch.tanh(bias.W_d @ q))
    P = i + 4 * math.tanh(p) if config.relative_centre else LENGTH / (1 + math.exp(-p))
    if config.local_start:
        P, z = P + float(bias.o[head]), z + float(bias.w[head])
    sigma = max((config.max_window or LENGTH) / (1 + math.exp(-z)) / 2, 0.5)
    G = -((j - P) ** 2) / (2 * sigma**2)
    return -abs(config.lse_a * G + config.lse_b) if config.lse_plus else G


LOCAL = {"local_start": True, "relative_centre": True, "max_window": 16}
RELATIVE = {"relative_centre": True}


@pytest.mark.parametrize("options", [{}, RELATIVE, RELATIVE | {"max_window": 3}, LOCAL])
@pytest.mark.parametrize("plus", [False, True])
@torch.no_grad()
def test_attention_matches_a_plain_loop(plus, options):
    torch.manual_seed(0)
    bias = GaussianBias(HEADS, HEAD_DIM, LSEConfig(lse_plus=plus, lse_a=0.3, lse_b=0.2, **options))
    bias.U_p.normal_()
    bias.U_d.normal_(std=3)  # Some windows now reach the floor.
    attention = SelfAttention(HEADS * HEAD_DIM, HEADS, bias=bias)
    x = 3 * torch.randn(1, LENGTH, HEADS * HEAD_DIM)

    Q, K, V = attention.qkv(x[0]).view(LENGTH, 3, HEADS, HEAD_DIM).unbind(1)
    heads, weights = torch.zeros(LENGTH, HEADS, HEAD_DIM), torch.zeros(HEADS, LENGTH, LENGTH)
    for i, h in itertools.product(range(LENGTH), range(HEADS)):
        scores = [
            Q[i, h] @ K[j, h] / math.sqrt(HEAD_DIM) + by_the_formulas(bias, h, Q[i, h], i, j)
            for j in range(LENGTH)
        ]
        weights[h, i] = torch.tensor(scores).softmax(0)
        heads[i, h] = weights[h, i] @ V[:, h]

    inputs = x, additive_mask(torch.ones(1, 1, LENGTH).bool()), positions(LENGTH)
    expected = attention.out(heads.flatten(1))
    torch.testing.assert_close(attention(*inputs)[0], expected, atol=1e-5, rtol=1e-4)
    torch.testing.assert_close(attention.weights(*inputs)[0], weights, atol=1e-5, rtol=1e-4)


def test_a_local_start_peaks_beside_each_query_and_learns_unless_it_is_fixed():
    bias = GaussianBias(5, HEAD_DIM, LSEConfig(**LOCAL))
    added = bias(torch.randn(1, 5, 40, HEAD_DIM), positions(40))
    assert added[0, :, 20].argmax(dim=-1).tolist() == [20, 19, 21, 18, 22]
    assert (added[0, :, 20].softmax(dim=-1)[:, 16:25].sum(dim=-1) > 0.99).all()
    added.sum().backward()
    assert all(parameter.grad.any() for parameter in (bias.o, bias.w, bias.U_p, bias.U_d))
    fixed = GaussianBias(5, HEAD_DIM, LSEConfig(fixed_bias=True, **LOCAL))
    torch.testing.assert_close(fixed(torch.randn(1, 5, 40, HEAD_DIM), positions(40)), added)
    assert not any(parameter.requires_grad for parameter in fixed.parameters())


def test_the_gate_starts_shut_with_a_gradient_and_never_goes_negative():
    bias = GaussianBias(HEADS, HEAD_DIM, LSEConfig(), gated=True)
    Q = torch.randn(1, HEADS, LENGTH, HEAD_DIM)
    added = bias(Q, positions(LENGTH))
    added.sum().backward()
    assert not added.any()
    assert bias.raw_gate.grad.all()
    bias.raw_gate.data = torch.tensor([-1.0, 1.0])
    assert (bias(Q, positions(LENGTH)) <= 0).all()


def test_unbiased_ends_are_the_first_and_last_keys():
    bias = GaussianBias(HEADS, HEAD_DIM, LSEConfig(unbiased_ends=True), gated=True)
    bias.raw_gate.data += 1
    added = bias(torch.randn(1, HEADS, LENGTH, HEAD_DIM), positions(LENGTH))
    assert added[..., 1:-1].all()
    assert not added[..., [0, -1]].any()
