"""The flags and the checkpoints of fairseq's own ``transformer``, which is the reference here."""

from copy import deepcopy

import pytest
import torch
from fairseq import options, tasks
from fairseq.dataclass.utils import convert_namespace_to_omegaconf

import chinese_nlp_plugin
from tests import toy
from tests.commands import TINY_LSE

chinese_nlp_plugin.register()

SIZES = *TINY_LSE, "--encoder-layers=2", "--decoder-layers=2"
SOURCE = toy.padded(toy.sentences([9, 1, 17, 4], len(toy.VOCABULARY)), "left")
PREVIOUS = toy.padded([row.roll(1) for row in toy.sentences([7, 3, 12, 4], 40, seed=1)])
INPUT = SOURCE, (SOURCE != 1).sum(1), PREVIOUS


@pytest.fixture
def build(tmp_path):
    for side in ("src", "tgt"):
        lines = "".join(f"{symbol} 1\n" for symbol in toy.VOCABULARY.symbols[4:])
        toy.write(tmp_path / f"dict.{side}.txt", lines)

    def call(*flags):
        argv = [str(tmp_path), "--source-lang=src", "--target-lang=tgt", *flags]
        cfg = convert_namespace_to_omegaconf(
            options.parse_args_and_arch(options.get_training_parser(), argv)
        )
        return tasks.setup_task(cfg.task).build_model(cfg.model), cfg

    return call


def start_from(stock, cfg, build, path, *flags):
    """An LSE model as ``--finetune-from-model`` leaves it. It is given no size."""
    torch.save({"cfg": {"model": cfg.model}, "model": stock.state_dict()}, path)
    model = build("--arch=transformer_lse", f"--finetune-from-model={path}", *flags)[0]
    model.load_state_dict(stock.state_dict())
    return model.eval()


@pytest.mark.parametrize(
    "flags",
    [
        [],
        ["--encoder-normalize-before", "--decoder-normalize-before", "--activation-fn=gelu"],
        ["--encoder-learned-pos", "--layernorm-embedding", "--share-all-embeddings"],
        ["--decoder-learned-pos", "--no-scale-embedding", "--share-decoder-input-output-embed"],
        ["--decoder-embed-dim=16", "--encoder-learned-pos", "--max-source-positions=64"],
    ],
)
def test_with_the_bias_off_a_stock_checkpoint_gives_the_same_logits(build, tmp_path, flags):
    stock, cfg = build("--arch=transformer", *SIZES, *flags)
    toy.shaken(stock)
    ours = start_from(stock, cfg, build, tmp_path / "stock.pt", "--lse-bias=none")
    ours.make_generation_fast_(need_attn=True)
    (expected, theirs), (actual, extra), real = stock(*INPUT), ours(*INPUT), PREVIOUS != 1
    torch.testing.assert_close(actual[real], expected[real], atol=1e-4, rtol=1e-4)
    alignments = extra["attn"][0][real], theirs["attn"][0][real]
    torch.testing.assert_close(*alignments, atol=1e-4, rtol=1e-4)


def test_the_bias_is_added_to_the_stock_weights(build, tmp_path):
    stock, cfg = build("--arch=transformer", *SIZES)
    ours = start_from(toy.shaken(stock), cfg, build, tmp_path / "stock.pt")
    real = PREVIOUS != 1
    assert not torch.allclose(ours(*INPUT)[0][real], stock(*INPUT)[0][real], atol=1e-2)
    for module in ours.modules():
        if getattr(module, "gaussian_bias", None):
            module.gaussian_bias = None
    torch.testing.assert_close(ours(*INPUT)[0][real], stock(*INPUT)[0][real], atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize(
    ("theirs", "ours", "cause"),
    [
        ([], ["--encoder-layers=1"], "encoder.layers.1.* should be absent"),
        (["--no-token-positional-embeddings"], [], "--no-token-positional-embeddings"),
    ],
)
def test_a_stock_checkpoint_that_does_not_fit_is_refused(build, tmp_path, theirs, ours, cause):
    stock, cfg = build("--arch=transformer", *SIZES, *theirs)
    with pytest.raises(chinese_nlp_plugin.InputError, match=cause):
        start_from(stock, cfg, build, tmp_path / "stock.pt", *ours)


def gradients(model):
    torch.manual_seed(0)
    model.zero_grad()
    model(*INPUT)[0].square().mean().backward()
    return {name: deepcopy(parameter.grad) for name, parameter in model.named_parameters()}


def test_checkpointed_activations_are_computed_twice_and_give_the_same_gradients(build):
    plain = build("--arch=transformer_lse", *SIZES)[0]
    sparing = build("--arch=transformer_lse", *SIZES, "--checkpoint-activations")[0]
    sparing.load_state_dict(plain.state_dict())
    calls = []
    sparing.network.decoder.layers[0].attention.register_forward_hook(lambda *_: calls.append(1))
    torch.testing.assert_close(gradients(sparing), gradients(plain))
    assert len(calls) == 2


@pytest.mark.parametrize("side", ["encoder", "decoder"])
def test_layerdrop_skips_layers_in_training_only(build, side):
    model = build("--arch=transformer_lse", *SIZES, f"--{side}-layerdrop=1")[0]
    for training in (True, False):
        found = gradients(model.train(training))
        layers = [value for name, value in found.items() if name.startswith(f"{side}.inner.layers")]
        assert {value is None for value in layers} == {training}
