"""What was stored with release 1 keeps working."""

import shutil

import pytest

import chinese_nlp_plugin
from chinese_nlp_plugin.corpora.preparation.prepared import PreparedData
from tests import toy
from tests.commands import TINY_LSE, fairseq, validations
from tests.releases import FIXTURES, asked_again, assert_includes

STORED = FIXTURES / "release_1"
COMMANDS = {"spelling": ["correct", "--no-protect-names"], "entities": ["tag"]}
TRAINING = {
    "spelling": [
        *("--task=spelling_correction", "--criterion=spelling_cross_entropy", "--dropout=0"),
        *("--arch=transformer_lse_plus", "--aligned-decoder", *TINY_LSE),
        *("--encoder-embed-dim=16", "--encoder-ffn-embed-dim=16"),
    ],
    "entities": [
        *("--task=entity_tagging", "--criterion=crf_likelihood", "--arch=bert_bigru_mha_crf"),
        *("--no-bert", "--rnn-dim=8", "--embed-dim=16"),
    ],
}
each_job = pytest.mark.parametrize("job", COMMANDS)


def assert_recorded_answers(cli, job, model, *options, tolerance=None):
    # The corrector's answers were recorded in bf16. A CPU without it moves their third digit.
    tolerance = tolerance or {"spelling": 5e-3, "entities": 2e-4}[job]
    command = *COMMANDS[job], "--model", model, *options
    for ours, answer in asked_again(cli, STORED / f"{job}-answers.jsonl", *command):
        # Models do not see spaces as release 1's did, which may move a confidence a little.
        assert_includes(ours, answer, 0.05 if " " in answer["text"] else tolerance)


@each_job
def test_a_model_folder_gives_its_recorded_answers(cli, job):
    assert_recorded_answers(cli, job, STORED / f"{job}-model", "--runtime=torch")


@each_job
@pytest.mark.parametrize("form", ["model", "onnx"])
def test_it_gives_them_in_int8_too(cli, job, form):
    assert_recorded_answers(cli, job, STORED / f"{job}-{form}", tolerance=0.05)


def test_an_onnx_corrector_still_opens_its_own_tagger():
    corrector = chinese_nlp_plugin.Corrector.load(STORED / "spelling-onnx")
    assert corrector.correct("刘洋去年在上海买冬西。").corrected == "刘洋去年在上海买东西。"


@each_job
def test_a_checkpoint_gives_them_once_exported(cli, job, tmp_path):
    cli("export", STORED / f"{job}.pt", "--out", tmp_path)
    assert_recorded_answers(cli, job, tmp_path, "--runtime=torch")


@each_job
def test_prepared_data_opens_whole(job):
    data = PreparedData(STORED / f"{job}-data", job)
    if job == "spelling":
        assert {*data.pairs("train"), *data.pairs("valid")} == set(toy.pairs(70)[10:])
    else:
        stored = [each for split in ("train", "valid", "test") for each in data.taggings(split)]
        assert set(stored) == set(toy.taggings(50)[10:])


@pytest.mark.parametrize(
    ("job", "start", "updates"),
    [("spelling", "checkpoint", 201), ("entities", "checkpoint", 61), ("spelling", "folder", 1)],
)
def test_training_goes_on_from_what_was_stored(job, start, updates, quick_path, tmp_path):
    flags = [*TRAINING[job], "--optimizer=grouped_adam", "--lr=1e-4", "--batch-size=20"]
    if start == "checkpoint":
        shutil.copy(STORED / f"{job}.pt", tmp_path / "checkpoint_last.pt")
    else:
        flags.append(f"--init-from={STORED}/{job}-model")
    flags += [f"--max-update={updates}", "--log-format=simple", "--save-dir", tmp_path]
    figures = validations(fairseq("train", STORED / f"{job}-data", *flags, PATH=quick_path))
    assert figures[-1]["num_updates"] == updates
    assert figures[-1]["f1"] > 70  # Too high for a model that started afresh.


def test_bad_input_is_still_a_value_error():
    with pytest.raises(chinese_nlp_plugin.InputError) as caught:
        chinese_nlp_plugin.Tagger.load(STORED / "spelling-model")
    assert isinstance(caught.value, ValueError)
