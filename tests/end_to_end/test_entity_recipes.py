"""The recipes that use every entity corpus, on toy corpora that are laid out like the real ones."""

import json

import pytest

from chinese_nlp_plugin import Tagger
from chinese_nlp_plugin.storage import model_folder
from tests import toy
from tests.commands import ROOT, run
from tests.corpora.public_entities import TEST, write_data


@pytest.fixture(scope="module")
def recipe(tmp_path_factory, quick_path):
    data = write_data(tmp_path_factory.mktemp("data"))
    sizes = {"UPDATES": 1, "SHARDS": 1, "SHARD_CHARACTERS": 300}

    def call(name, model, **variables):
        out = tmp_path_factory.mktemp(name)
        variables = {"PATH": quick_path, "CORPORA": data / "converted", **sizes, **variables}
        run("bash", ROOT / "examples" / f"entities_{name}.sh", data, model, out, **variables)
        for prepared in out.glob("**/train.jsonl"):
            trained_on = prepared.read_text(encoding="utf-8")
            assert not any(tagging.text in trained_on for tagging in TEST)
        return out

    return call


@pytest.fixture(scope="module")
def flat(tmp_path_factory):
    network = toy.tagger()
    tags = [*network.tags, "B-ORG", "I-ORG"]
    network.relabel(model_folder.ModelSpec(**vars(network.spec) | {"target": tags}))
    return toy.save(network.half().float(), tmp_path_factory.mktemp("flat"))


def test_an_inner_level_is_added_and_the_rest_stays_as_it_was(recipe, flat):
    out = recipe("inner", flat, UPDATES=2)
    before, after = (model_folder.open_folder(path).weights() for path in (flat, out / "model"))
    assert all((after[name] == value).all() for name, value in before.items())
    assert Tagger.load(out / "model").can_nest and not Tagger.load(flat).can_nest


def test_the_modern_corpora_and_then_a_small_student(recipe, flat):
    teacher = recipe("modern", flat)
    tiny = "--bigram-buckets 64 --rnn-dim 8"
    student = recipe("small", teacher / "model", STAGES=2, TRAIN_FLAGS=tiny)
    taught = sorted(path.stem for path in (student / "taught").iterdir())
    assert taught == ["0", "1", "peoples-daily"]
    for out in (teacher, student):
        rows = [line.split()[:2] for line in (out / "test.score").read_text().splitlines()[1:]]
        assert [sentences for _, sentences in rows] == ["4", "4", "25", "4"]
    network = json.loads((student / "model" / "config.json").read_text())["network"]
    assert (network["bert"], network["bigram_buckets"], network["inner_dim"]) == (None, 64, 32)


def test_a_feeder_that_fails_leaves_no_shard(tmp_path):
    shard = tmp_path / "shard.jsonl"
    script = """. examples/entities/common.sh; corpora=$1
    python() { cat >"${@: -1}"; }
    feed() { echo 一句话; return 3; }
    teach model "$2" feed"""
    run("bash", "-c", script, "bash", tmp_path, shard, status=3)
    assert not shard.exists()
