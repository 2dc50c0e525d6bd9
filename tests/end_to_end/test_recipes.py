"""Each recipe in examples/spelling/, on toy corpora."""

import re
import sys

import pytest

from chinese_nlp_plugin import Corrector
from chinese_nlp_plugin.storage import model_folder
from tests import toy
from tests.commands import ROOT, run
from tests.toy_corpora import PAIRS


@pytest.fixture
def recipe(bert, quick_path):
    def call(name, *arguments, **variables):
        tiny = {"BASE": bert, "UPDATES": 2, "PREPARE_FLAGS": "--valid-size 4", "PATH": quick_path}
        return run("bash", ROOT / "examples" / f"{name}.sh", *arguments, **tiny | variables)

    return call


def scored(path):
    return int(re.match(r"(\d+) sentences", path.read_text())[1])


def test_the_cpu_recipe_and_the_shipped_one_that_continues_it(
    recipe, corpora, bert, tmp_path, monkeypatch
):
    monkeypatch.setenv("CHINESE_NLP_BASE", str(bert))
    tiny = {"CHINESE_NLP_BASE": bert, "CHARACTERS": 500, "TRAIN_FLAGS": "--freeze-layers 1"}
    recipe("spelling/shipped", corpora, tmp_path, BASE="", **tiny)
    assert scored(tmp_path / "first" / "sighan15.score") == 5
    assert (tmp_path / "model" / "second_look.safetensors").exists()
    network = model_folder.open_folder(tmp_path / "model").spec.network
    assert (network["encoder_layers"], network["encoder_bias_layers"]) == (3, [0, 1])
    options = {"protect_names": False, "min_confidence": 0, "checks": "spelling,slips"}
    results = Corrector.load(tmp_path / "model", **options).correct_many(p.text for p in PAIRS)
    assert any(result.edits for result in results)


def test_the_mean_of_stages_needs_one_vocabulary(tmp_path):
    stages = [
        toy.save(toy.lse(seed, confusion_prior=True), tmp_path / str(seed)) for seed in (1, 2)
    ]
    script = ROOT / "examples/average_models.py"
    command = [sys.executable, script, "--out", tmp_path / "mean"]
    run(*command, *stages)
    folders = map(model_folder.open_folder, (*stages, tmp_path / "mean"))
    first, second, mean = (folder.weights() for folder in folders)
    for name, value in mean.items():
        assert value.dtype == first[name].dtype
        assert value == pytest.approx(first[name] / 2 + second[name] / 2, abs=1e-6)

    with_a_mask = toy.save(toy.lse(slips=True), tmp_path / "other")
    assert "another vocabulary" in run(*command, *stages, with_a_mask, status=2)


def test_adapting_and_then_decoding_in_shards(recipe, corpora, wild_corrector, tmp_path):
    recipe("spelling/adapt", corpora / "text", tmp_path, MODEL=wild_corrector)
    assert (tmp_path / "model" / "model.safetensors").exists()

    corpus = toy.write(
        tmp_path / "corpus", "".join(f"{n}{'学' * (n % 5)}\n" for n in range(1, 400))
    )
    checkpoint = tmp_path / "checkpoints/average.pt"
    recipe("spelling/decode_in_shards", corpus, checkpoint, 2, tmp_path / "shards")
    assert all("D-" in (tmp_path / f"shards/{shard}-of-2.out").read_text() for shard in (0, 1))
    lines = (tmp_path / "shards/corrected.txt").read_text().splitlines()
    assert [int(re.match(r"\d+", line)[0]) for line in lines] == list(range(1, 400))
