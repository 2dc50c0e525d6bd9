from dataclasses import asdict, replace

import torch

from chinese_nlp_plugin.modules.corrector import reshaping
from chinese_nlp_plugin.modules.corrector.network import LSENetwork
from tests import toy

SOURCE = toy.padded(toy.sentences([5, 8], len(toy.VOCABULARY)))


def rebuilt(spec, weights):
    network = LSENetwork(spec)
    network.load_stored_weights(weights)
    return network.eval()


def test_wider_adapters_compute_the_same_and_can_learn_more():
    network = toy.lse(warm_start=True, adapter_rank=2)
    wider = rebuilt(*reshaping.raise_adapter_rank(5, network.spec, network.stored_weights()))
    states = wider.encoder(SOURCE).states
    torch.testing.assert_close(states, network.encoder(SOURCE).states)
    states.square().sum().backward()
    assert wider.encoder.layers[0].attention.inner.qkv.up.grad[:, 2:].abs().min() > 0


def test_the_bias_stays_only_in_the_layers_named():
    network = toy.lse()
    lighter = rebuilt(*reshaping.keep_bias_in([0], network.spec, network.stored_weights()))
    expected = replace(network.config, encoder_bias_layers=[0], decoder_bias_layers=[0])
    assert lighter.spec.network == asdict(expected)
    network.encoder.layers[1].attention.inner.gaussian_bias = None
    torch.testing.assert_close(lighter.encoder(SOURCE).states, network.encoder(SOURCE).states)


def test_frozen_layers_get_no_gradient_and_are_still_stored():
    network = toy.lse()
    stored = set(network.stored_weights())
    network.encoder.freeze_below(1)
    network.encoder(SOURCE).states.square().sum().backward()
    learning = {name for name, p in network.encoder.named_parameters() if p.grad is not None}
    assert {name[:9] for name in learning} == {"layers.1."}
    assert set(network.stored_weights()) == stored
