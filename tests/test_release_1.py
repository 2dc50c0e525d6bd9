"""What was written against release 1, or stored with it, keeps working."""

import argparse
import dataclasses
import inspect
import json
import shutil
from operator import attrgetter
from pathlib import Path

import pytest
from fairseq import criterions, models, optim, tasks

import chinese_nlp_plugin
from chinese_nlp_plugin.cli.main import build_parser
from chinese_nlp_plugin.corpora.preparation.prepared import PreparedData
from tests import toy
from tests.commands import TINY_LSE, fairseq, validations

STORED = Path(__file__).parent / "fixtures" / "release_1"
INTERFACE = json.loads((STORED / "interface.json").read_text())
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


def assert_includes(actual, recorded, tolerance):
    """Objects may have gained fields. All that was recorded must be there, and the same."""
    if isinstance(recorded, dict):
        for key, value in recorded.items():
            assert_includes(actual[key], value, tolerance)
    elif isinstance(recorded, list):
        for ours, theirs in zip(actual, recorded, strict=True):
            assert_includes(ours, theirs, tolerance)
    elif isinstance(recorded, float):
        assert actual == pytest.approx(recorded, abs=tolerance)
    else:
        assert actual == recorded


def assert_recorded_answers(cli, job, model, *options, tolerance=None):
    # The corrector's answers were recorded in bf16. A CPU without it moves their third digit.
    tolerance = tolerance or {"spelling": 5e-3, "entities": 2e-4}[job]
    answers = (STORED / f"{job}-answers.jsonl").read_text(encoding="utf-8")
    recorded = [json.loads(line) for line in answers.splitlines()]
    assert any(answer.get("edits") or answer.get("entities") for answer in recorded)
    texts = "".join(answer["text"] + "\n" for answer in recorded).encode()
    out = cli(*COMMANDS[job], "--model", model, "--format=jsonl", *options, stdin=texts).out
    for line, answer in zip(out.splitlines(), recorded, strict=True):
        # Models do not see spaces as release 1's did, which may move a confidence a little.
        assert_includes(json.loads(line), answer, 0.05 if " " in answer["text"] else tolerance)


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


@pytest.mark.parametrize("name", INTERFACE["calls"])
def test_a_documented_call_takes_the_same_arguments(name):
    parameters = inspect.signature(attrgetter(name)(chinese_nlp_plugin)).parameters.values()
    now = [parameter for parameter in parameters if parameter.name != "self"]
    recorded = INTERFACE["calls"][name]
    by_position = [each for each, kind in recorded if kind == "POSITIONAL_OR_KEYWORD"]
    positional = [each.name for each in now if each.kind is each.POSITIONAL_OR_KEYWORD]
    assert positional[: len(by_position)] == by_position
    assert {each.name for each in now} >= dict(recorded).keys()
    assert {each.name for each in now if each.default is each.empty} <= set(by_position)


def test_bad_input_is_still_a_value_error():
    with pytest.raises(chinese_nlp_plugin.InputError) as caught:
        chinese_nlp_plugin.Tagger.load(STORED / "spelling-model")
    assert isinstance(caught.value, ValueError)


@pytest.mark.parametrize("command", INTERFACE["commands"])
def test_a_command_has_the_same_flags_and_choices(command):
    actions = build_parser()._actions
    (commands,) = (each for each in actions if isinstance(each, argparse._SubParsersAction))
    flags = commands.choices[command]._option_string_actions
    for flag, choices in INTERFACE["commands"][command].items():
        assert set(choices) <= set(flags[flag].choices or ())


def test_fairseq_has_the_same_names_and_options():
    chinese_nlp_plugin.register()
    registries = {
        "tasks": tasks.TASK_DATACLASS_REGISTRY,
        "models": models.MODEL_DATACLASS_REGISTRY,
        "criterions": criterions.CRITERION_DATACLASS_REGISTRY,
        "optimizers": optim.OPTIMIZER_DATACLASS_REGISTRY,
    }
    for kind, registry in registries.items():
        for name, options in INTERFACE["fairseq"][kind].items():
            assert set(options) <= {field.name for field in dataclasses.fields(registry[name])}
