"""The graphs are written by hand, so each option is held equal to the torch network here."""

from dataclasses import fields

import numpy as np
import pytest
import torch

from chinese_nlp_plugin.decoding.vocabulary import PAD
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.modules.on_arrays import LSEOnArrays
from chinese_nlp_plugin.runtimes.loading import choose_runtime, load_runtime
from chinese_nlp_plugin.runtimes.onnx import runtime
from chinese_nlp_plugin.runtimes.onnx.export import convert_folder
from chinese_nlp_plugin.runtimes.onnx.graphs import quantisation
from chinese_nlp_plugin.runtimes.onnx.sessions import session
from chinese_nlp_plugin.storage import model_folder
from chinese_nlp_plugin.storage.lse_config import LSEConfig
from tests import toy

TOKENS = toy.padded(toy.sentences([9, 1, 17, 4], len(toy.VOCABULARY))).numpy()
REAL = TOKENS != PAD

CORRECTORS = {
    "lse": {},
    "lse+": {"lse_plus": True, "lse_a": 0.3, "lse_b": 0.7, "activation_fn": "gelu"},
    "norm first": {
        "encoder_normalize_before": True,
        "decoder_normalize_before": True,
        "layer_norm_eps": 0.1,
        "encoder_bias_layers": [1],
        "decoder_bias_layers": [],
    },
    "local": {"local_start": True, "fixed_bias": True, "relative_centre": True, "max_window": 16},
    "learned positions": dict.fromkeys(["encoder_learned_pos", "decoder_learned_pos"], True),
    "normalised embeddings": {"layernorm_embedding": True, "no_scale_embedding": True},
    "two widths": {"decoder_embed_dim": 8, "share_decoder_input_output_embed": True},
    "aligned": {"aligned_decoder": True, "confusion_prior": True, "slips": True},
    "as shipped": {
        **dict.fromkeys(["lse_plus", "warm_start", "relative_centre", "unbiased_ends"], True),
        **dict.fromkeys(["aligned_decoder", "confusion_prior", "slips"], True),
        "share_decoder_input_output_embed": True,
        "decoder_embed_dim": 8,
        "max_window": 6,
        "adapter_rank": 2,
    },
}
TAGGERS = {
    "gru": {},
    "lstm": {"rnn": "lstm", "attention_heads": 0},
    "bigrams, two levels": {"bigram_buckets": 61, "bigram_dim": 4, "inner_dim": 4},
}


def opened(network, path):
    return model_folder.open_folder(toy.save(network, path))


def close(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=1e-3, atol=1e-3)


def test_every_option_of_the_corrector_is_covered_here():
    sizes = ("_dim", "_layers", "_heads", "dropout", "max_positions", "share_all_embeddings")
    options = {field.name for field in fields(LSEConfig) if not field.name.endswith(sizes)}
    assert options <= set().union(*CORRECTORS.values())


@pytest.mark.parametrize("options", CORRECTORS.values(), ids=CORRECTORS)
def test_a_corrector_gives_what_torch_gives(tmp_path, options):
    network = toy.lse(**options)
    ours, theirs = load_runtime(opened(network, tmp_path / "m"), None), LSEOnArrays(network)
    memory, their_memory = ours.encode(TOKENS), theirs.encode(TOKENS)

    rows = np.array([2, 2, 0, 1, 3])
    previous = np.random.default_rng(0).integers(4, len(network.target), TOKENS[rows].shape)
    where = REAL[rows] & (previous % 3 > 0)
    for k in (1, 5):
        ids, scores = ours.predict(memory, rows, previous, where, k)
        their_ids, their_scores = theirs.predict(their_memory, rows, previous, where, k)
        close(scores, their_scores)
        assert ids.tolist() == their_ids.tolist()
    if options.get("slips"):
        close(ours.slips(memory)[REAL], theirs.slips(their_memory)[REAL])
        close(np.exp(ours.slips(memory)[REAL]).sum(axis=1), 1)


@torch.no_grad()
def test_the_graphs_also_take_padded_batches(tmp_path):
    network = toy.lse(**CORRECTORS["as shipped"])
    files = convert_folder(opened(network, tmp_path / "m"))
    (states,) = session(files[runtime.ENCODER]).run(None, {"tokens": TOKENS})
    previous = np.full_like(TOKENS, 5)
    inputs = {"states": states, "tokens": TOKENS, "previous": previous}
    decoder = session(files[runtime.DECODER])
    (scores,) = decoder.run(None, inputs | {"steps": np.arange(TOKENS.size)})
    expected = network(torch.from_numpy(TOKENS), torch.from_numpy(previous)).log_softmax(dim=-1)
    close(scores[:, 4:], expected.flatten(0, 1)[:, 4:])


@torch.no_grad()
def check_tagger(network, model):
    characters = REAL[:, 1:]
    close(model.emissions(TOKENS)[characters], network(torch.from_numpy(TOKENS))[characters])
    close(np.vstack(model.transitions), np.vstack(network.crf.transitions()))
    if network.inner is None:
        assert model.inner_transitions is None
    else:
        close(np.vstack(model.inner_transitions), np.vstack(network.inner.crf.transitions()))


@pytest.mark.parametrize("options", TAGGERS.values(), ids=TAGGERS)
def test_a_small_tagger_gives_what_torch_gives(tmp_path, options):
    network = toy.tagger(**options)
    check_tagger(network, load_runtime(opened(network, tmp_path / "m"), None))


def test_a_tagger_on_a_frozen_bert_gives_what_torch_gives(tmp_path, bert):
    base = BaseEncoder(str(bert))
    network = toy.tagger(bert=base.config | {"num_hidden_layers": 2}, adapter_rank=2)
    network.load_base(base)
    network.spec = model_folder.ModelSpec(
        **vars(network.spec) | {"base": str(bert), "base_fingerprint": base.fingerprint}
    )
    check_tagger(network, load_runtime(opened(network, tmp_path / "m"), None))


def test_another_kind_of_encoder_runs_in_torch_unless_it_is_traced(tmp_path, bert):
    config = BaseEncoder(str(bert)).config | {"model_type": "electra", "embedding_size": 16}
    network = toy.tagger(bert=config | {"num_hidden_layers": 1})
    network.embed.rows.copy_(torch.arange(len(network.source)))
    folder = opened(network, tmp_path / "m")
    assert choose_runtime(folder, None, None) == "torch"
    check_tagger(network, load_runtime(folder, None, "onnx"))


def relative_error(x, weight):
    def forward(graph):
        return graph.linear(graph.input("x", 1, ["rows", x.shape[1]]), weight)

    graph, _ = quantisation.quantise(forward, {"x": x})
    assert len(graph) < weight.nbytes / 3
    (y,) = session(graph).run(None, {"x": x})
    return np.linalg.norm(y - x @ weight.T, axis=0) / np.linalg.norm(x @ weight.T, axis=0)


@pytest.fixture
def product():
    rng = np.random.default_rng(0)
    return rng.standard_normal((50, 256), np.float32), rng.standard_normal((128, 256), np.float32)


def test_a_row_with_a_huge_weight_stays_exact(product):
    x, weight = product
    weight[5, 7] = 200
    errors = relative_error(x, weight)
    assert errors[5] < 1e-5
    assert errors.max() < 0.03


def test_a_huge_channel_stays_exact_in_a_layer_that_widens():
    rng = np.random.default_rng(0)
    x, weight = (rng.standard_normal(shape, np.float32) for shape in [(50, 128), (512, 128)])
    x[:, 7] *= 1000
    assert np.median(relative_error(x, weight)) < 1e-3


def test_a_huge_channel_does_not_drown_the_others(product, monkeypatch):
    x, weight = product
    x[:, 7] *= 100
    weight[:, 7] /= 100
    balanced = relative_error(x, weight).mean()
    monkeypatch.setattr(quantisation, "balancing_factors", np.ones_like)
    assert balanced < relative_error(x, weight).mean() / 5


@pytest.mark.parametrize("job", ["corrector", "tagger"])
def test_the_graphs_do_not_depend_on_numpys_default_integer(tmp_path, monkeypatch, job):
    def as_on_windows(make):
        def make_narrow(value, *arguments, **options):
            array = make(value, *arguments, **options)
            has_type = isinstance(value, np.ndarray | np.generic) or arguments or "dtype" in options
            fits = array.dtype == np.int64 and (array == array.astype(np.int32)).all()
            return array.astype(np.int32) if fits and not has_type else array

        return make_narrow

    network = toy.lse(**CORRECTORS["as shipped"]) if job == "corrector" else toy.tagger(inner_dim=4)
    folder = opened(network, tmp_path / "m")
    expected = convert_folder(folder)
    for name in ("array", "asarray", "arange"):
        monkeypatch.setattr(np, name, as_on_windows(getattr(np, name)))
    assert convert_folder(folder) == expected
