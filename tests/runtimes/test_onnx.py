import sys

import pytest
import torch

from chinese_nlp_plugin import Corrector, Tagger
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.runtimes import quantisation
from tests import toy
from tests.commands import run

TEXTS = ["", "在", "😀 abc", "学习" * 100, *(pair.text for pair in toy.pairs(40))]


@pytest.fixture(scope="module")
def folders(tmp_path_factory, cli, bert):
    """A corrector and a tagger with every option, each in torch and in int8."""
    root, base = tmp_path_factory.mktemp("onnx"), BaseEncoder(str(bert))
    flags = ["lse_plus", "warm_start", "relative_centre", "aligned_decoder", "confusion_prior"]
    toy.save(toy.lse(adapter_rank=2, **dict.fromkeys(flags, True)), root / "spelling")
    tagger = toy.tagger(bert=base.config, adapter_rank=2)
    tagger.load_base(base)
    toy.save(tagger, root / "entities")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(quantisation, "SMALLEST_QUANTISED", 256)
        cli(
            "export",
            root / "spelling",
            "--onnx",
            "--names",
            root / "entities",
            "--out",
            root / "int8",
        )
    return root


def agreement(a, b):
    return len(a & b) / len(a | b)


@pytest.mark.parametrize("beam", [1, 2])
def test_the_corrector_agrees_with_torch(folders, beam):
    def edits(name):
        corrector = Corrector.load(folders / name, min_confidence=0, protect_names=False, beam=beam)
        results = enumerate(corrector.correct_many(TEXTS))
        return {(n, edit.start, edit.replacement) for n, r in results for edit in r.edits}

    assert b"MatMulInteger" in (folders / "int8" / "encoder.onnx").read_bytes()
    assert agreement(edits("spelling"), edits("int8")) > 0.8


def test_the_tagger_agrees_with_torch(folders):
    def entities(name):
        results = enumerate(Tagger.load(folders / name).tag_many(TEXTS))
        return {(n, e.start, e.end, e.label) for n, r in results for e in r.entities}

    assert agreement(entities("entities"), entities("int8/names")) > 0.8


def test_it_runs_without_torch_fairseq_or_the_hub(folders):
    code = f"""
import sys
sys.modules.update(dict.fromkeys(["torch", "fairseq", "transformers", "huggingface_hub"]))
from chinese_nlp_plugin.cli.main import main
main(["correct", "--model", {str(folders / "int8")!r}, "--text=李明在上海", "--min-confidence=0"])
"""
    assert len(run(sys.executable, "-c", code)) == 6


@torch.no_grad()
def test_balancing_narrows_a_layers_input_and_keeps_its_output():
    torch.manual_seed(0)
    linear, x, seen = torch.nn.Linear(256, 128), torch.randn(50, 256), []
    x[:, 7] *= 100
    network = torch.nn.Sequential(linear)
    before = network(x)
    quantisation.balance(network, lambda: network(x))
    linear.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0]))
    torch.testing.assert_close(network(x), before, atol=1e-4, rtol=1e-4)
    assert seen[0].abs().max() < x.abs().max() / 5


@torch.no_grad()
def test_splitting_takes_a_huge_weight_out_of_a_layer_and_keeps_its_output():
    torch.manual_seed(0)
    linear, x = torch.nn.Linear(256, 128), torch.randn(50, 256)
    linear.weight[5, 7] = 3
    network = torch.nn.Sequential(linear)
    before = network(x)
    quantisation.split_off_outliers(network)
    torch.testing.assert_close(network(x), before, atol=1e-4, rtol=1e-4)
    assert (~linear.weight.any(dim=1)).nonzero().tolist() == [[5]]
