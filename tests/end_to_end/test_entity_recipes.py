"""The recipes that use every entity corpus, on toy corpora that are laid out like the real ones."""

import json

import pytest

from chinese_nlp_plugin import Tagger
from chinese_nlp_plugin.storage import model_folder
from tests import toy
from tests.commands import ROOT, run
from tests.corpora.public_entities import TEST, write_data
from tests.toy_corpora import TAGGINGS

RECIPES = ROOT / "examples" / "entities"


@pytest.fixture(scope="module")
def recipe(tmp_path_factory, quick_path):
    data = write_data(tmp_path_factory.mktemp("data"))
    sizes = {"UPDATES": 1, "CHARACTERS": 300}

    def call(name, model, **variables):
        out = tmp_path_factory.mktemp(name)
        variables = {"PATH": quick_path, "CORPORA": data / "converted", **sizes, **variables}
        run("bash", RECIPES / "shipped.sh", name, data, model, out, **variables)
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


def test_a_small_student_is_distilled(recipe, flat):
    student = recipe("distil", "none", TEACHER=flat, TRAIN_FLAGS="--bigram-buckets 64 --rnn-dim 8")
    network = json.loads((student / "model" / "config.json").read_text())["network"]
    assert (network["bert"], network["bigram_buckets"], network["inner_dim"]) == (None, 64, 32)


@pytest.mark.parametrize("stage", ["modern", "documents", "small_documents"])
def test_a_later_stage_trains_on_and_is_scored(recipe, flat, stage):
    out = recipe(stage, flat, TEACHER=flat)
    assert "valid/msra.jsonl" in (out / "valid.score").read_text()


def test_a_tagger_is_adapted_to_new_labels(wild_tagger, tmp_path, quick_path):
    corpus = toy.write(tmp_path / "corpus", toy.bio(TAGGINGS).replace("LOC", "城市"))
    run(
        "bash",
        RECIPES / "adapt.sh",
        corpus,
        tmp_path,
        MODEL=wild_tagger,
        PREPARE_FLAGS="--valid-size 4",
        UPDATES=1,
        PATH=quick_path,
    )
    scores, tags = (
        (tmp_path / name).read_text() for name in ("test.score", "model/vocabulary.json")
    )
    assert "城市" in scores and "LOC" not in scores
    assert "B-城市" in tags and "B-LOC" in tags


def test_a_new_tagger_is_trained_and_scored(bert, tmp_path, quick_path):
    corpus = toy.write(tmp_path / "corpus", toy.bio(TAGGINGS))
    tiny = {"UPDATES": 1, "PREPARE_FLAGS": "--valid-size 4", "TRAIN_FLAGS": "--bert-layers 2"}
    run("bash", RECIPES / "train.sh", corpus, tmp_path, BASE=bert, PATH=quick_path, **tiny)
    assert "PER" in (tmp_path / "test.score").read_text()
