"""What was stored with release 2 keeps working: the kinds of file that release 1 did not have."""

import gzip
import shutil

import pytest
import safetensors.numpy

from chinese_nlp_plugin import Corrector
from chinese_nlp_plugin.corpora.preparation.prepared import PreparedData
from chinese_nlp_plugin.proofreading.model.reranker.weights import unpack_weights
from chinese_nlp_plugin.settings.personal_words import PersonalWords
from chinese_nlp_plugin.storage.model_folder import RERANKER
from tests import toy
from tests.releases import FIXTURES, asked_again, assert_includes

CORRECT = ["correct", "--no-protect-names", "--checks=spelling,slips"]
COMMANDS = {"spelling": CORRECT, "reranked": CORRECT, "entities": ["tag", "--nested"]}
IN_TORCH, IN_INT8 = 5e-3, 0.05  # How far a confidence may move.


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """The files as they were written. A reranker's empty buckets are too large to keep unpacked."""
    folder = shutil.copytree(FIXTURES / "release_2", tmp_path_factory.mktemp("stored") / "2")
    for packed in folder.rglob("*.gz"):
        packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
        packed.unlink()
    return folder


@pytest.fixture
def assert_recorded_answers(cli, stored, monkeypatch):
    monkeypatch.setattr("chinese_nlp_plugin.modules.precision.has_fast_bf16", lambda _: False)

    def check(name, model, runtime):
        command = *COMMANDS[name], "--model", model, "--runtime", runtime
        in_int8 = runtime == "onnx" or name == "reranked"  # Whose answers were recorded so.
        for ours, recorded in asked_again(cli, stored / f"{name}-answers.jsonl", *command):
            assert_includes(ours, recorded, IN_INT8 if in_int8 else IN_TORCH)

    return check


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("runtime", ["torch", "onnx"])
def test_a_model_folder_gives_its_recorded_answers(assert_recorded_answers, stored, name, runtime):
    assert_recorded_answers(name, stored / f"{name}-model", runtime)


@pytest.mark.parametrize("name", ["reranked", "entities"])
def test_an_onnx_folder_gives_them(assert_recorded_answers, stored, name):
    assert_recorded_answers(name, stored / f"{name}-onnx", "onnx")


@pytest.mark.parametrize("job", ["spelling", "entities"])
def test_a_checkpoint_gives_them_once_exported(assert_recorded_answers, cli, stored, job, tmp_path):
    cli("export", stored / f"{job}.pt", "--out", tmp_path)
    assert_recorded_answers(job, tmp_path, "torch")


def test_each_old_name_of_evidence_keeps_its_weight(stored):
    arrays = safetensors.numpy.load_file(stored / "reranked-model" / RERANKER)
    weights = unpack_weights(arrays, RERANKER)
    assert weights["spelling"]["positive logit"] == arrays["spelling/network's assurance"][0]
    for regression, named in weights.items():
        old = [value[0] for key, value in arrays.items() if key.startswith(f"{regression}/")]
        assert sorted(named.values()) == sorted(old)


def test_prepared_data_keeps_its_slips_and_inner_names(stored):
    pairs = list(PreparedData(stored / "spelling-data", "spelling").pairs("train"))
    taggings = list(PreparedData(stored / "entities-data", "entities").taggings("train"))
    assert (len(pairs), len(taggings)) == (96, 51)
    assert {len(pair.text) - len(pair.corrected) for pair in pairs} == {-1, 0, 1}
    assert sum(len(tagging.entities) for tagging in taggings) == 146


def test_a_config_holds_whole(cli, stored, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(stored / "chinese-nlp.toml", ".chinese-nlp.toml")
    for name in ("a.txt", "drafts/b.txt"):
        toy.write(tmp_path / name, "刘洋去年在上海买冬西。\n王芳明天在成都开会。\n")
    model = "--model", stored / "spelling-model", "--no-protect-names"
    cli("proofread", ".", *model, "--write")
    assert (tmp_path / "a.txt").read_text(
        "utf-8"
    ) == "刘洋去年在上海买冬西。\n王芳明天在成都开例会。\n"
    assert "开例会" not in (tmp_path / "drafts/b.txt").read_text("utf-8")


def test_the_personal_word_list_opens_and_grows(stored, tmp_path):
    words = PersonalWords(shutil.copy(stored / "words.toml", tmp_path / "words.toml"))
    words.add("店影")
    assert words.read() == ("笔赛", "陈小红", "店影")


def test_a_model_folder_keeps_its_least_confidence_of_a_suspect(stored):
    def least(model):
        return Corrector.load(model, protect_names=False).pipeline.selector.min_suspect_confidence

    assert (least(stored / "spelling-model"), least("spelling")) == (0.4, 0.52)
