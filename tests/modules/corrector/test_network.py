import pytest
import torch

from chinese_nlp_plugin.decoding.vocabulary import EOS
from tests import toy

VARIANTS = {
    "lse": {},
    "lse+": {"lse_plus": True},
    "pre-norm": {"encoder_normalize_before": True, "decoder_normalize_before": True},
    "all options": {
        **dict.fromkeys(["lse_plus", "warm_start", "relative_centre"], True),
        **dict.fromkeys(["aligned_decoder", "confusion_prior"], True),
        "adapter_rank": 2,
        "decoder_embed_dim": 8,
        "share_decoder_input_output_embed": True,
    },
}
cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")


@pytest.fixture(params=VARIANTS)
def network(request):
    return toy.lse(**VARIANTS[request.param])


def batch(network, lengths):
    sources = toy.sentences(lengths, len(network.source))
    return sources, [row.roll(1) for row in toy.sentences(lengths, len(network.target), seed=1)]


@pytest.mark.parametrize("target_side", ["left", "right"])
@pytest.mark.parametrize("source_side", ["left", "right"])
def test_padding_and_batch_mates_change_nothing(network, source_side, target_side):
    sources, previous = batch(network, [3, 11, 6])
    together = network(toy.padded(sources, source_side), toy.padded(previous, target_side))
    for row, source, written in zip(together, sources, previous, strict=True):
        real = row[-len(written) :] if target_side == "left" else row[: len(written)]
        torch.testing.assert_close(real, network(source[None], written[None])[0], atol=1e-4, rtol=0)


def test_incremental_decoding_equals_full_decoding(network):
    sources, previous = batch(network, [8, 8])
    memory = network.encoder(toy.padded([sources[0][3:], sources[1]], "left"))
    previous, caches = toy.padded(previous), [{}, {}]
    steps = [network.decoder(previous[:, : t + 1], memory, caches) for t in range(9)]
    torch.testing.assert_close(
        torch.cat(steps, 1), network.decoder(previous, memory), atol=1e-4, rtol=0
    )


def test_no_step_sees_later_tokens_or_the_targets_length(network):
    (source,), (previous,) = batch(network, [9])
    other = torch.cat([previous[:5], torch.full((12,), EOS + 3)])
    logits, other_logits = (network(source[None], p[None])[0] for p in (previous, other))
    torch.testing.assert_close(logits[:5], other_logits[:5], atol=1e-4, rtol=0)
    assert not torch.allclose(logits[5:10], other_logits[5:10], atol=1e-3)


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=cuda)])
@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_half_precision_is_finite_at_length_512(network, dtype, device):
    for name, parameter in network.named_parameters():
        if name.endswith("U_d"):
            parameter.data *= 100  # Windows collapse, as they may in training.
    sources, previous = batch(network, [511, 20])
    network.to(device, dtype)
    logits = network(toy.padded(sources, "left").to(device), toy.padded(previous).to(device))
    logits.float().mean().backward()
    assert logits.isfinite().all()
    assert all(p.grad.isfinite().all() for p in network.parameters() if p.grad is not None)


def test_it_compiles_as_one_graph():
    network = toy.lse(**VARIANTS["all options"])
    inputs = list(map(toy.padded, batch(network, [4, 7])))
    compiled = torch.compile(network, fullgraph=True, backend="eager")
    torch.testing.assert_close(compiled(*inputs), network(*inputs))


@cuda
def test_cuda_agrees_with_the_cpu_and_never_waits_for_it(network):
    inputs = list(map(toy.padded, batch(network, [4, 30])))
    expected = network(*inputs)
    network, inputs = network.cuda(), [tensor.cuda() for tensor in inputs]
    torch.cuda.set_sync_debug_mode("error")
    try:
        actual = network(*inputs)
    finally:
        torch.cuda.set_sync_debug_mode("default")
    torch.testing.assert_close(actual.cpu(), expected, atol=1e-3, rtol=1e-3)
