"""The spelling task, through fairseq's real commands."""

import json
from functools import partial
from types import SimpleNamespace

import pytest
import torch

from chinese_nlp_plugin import Corrector
from chinese_nlp_plugin.checkpoints.convert import network_of
from chinese_nlp_plugin.checkpoints.files import read_checkpoint
from tests import commands, toy
from tests.commands import hypotheses, positional_scores, validations

TASK = "--task=spelling_correction"
TEST = toy.pairs(240)[:13]
TYPED = [
    "李明明天在上海学席数学。",
    "",
    "OK 😀𠮷\t<unk> 王芳下午在广州看店影。",
    "刘洋早上在成都买冬西。" * 60,
]


@pytest.fixture(scope="module")
def fairseq(quick_path):
    return partial(commands.fairseq, PATH=quick_path)


@pytest.fixture(scope="module")
def run(tmp_path_factory, cli, bert, fairseq):
    """A warm-started run that is stopped within an epoch, resumed and averaged."""
    root = tmp_path_factory.mktemp("spelling")
    train = toy.write(root / "train.tsv", toy.tsv(toy.pairs(240)[13:]))
    test = toy.write(root / "test.tsv", toy.tsv(TEST))
    files = "--train", train, "--test", test
    cli("prepare", "spelling", *files, "--valid-size=21", "--out", root / "data")
    flags = [
        *(root / "data", TASK, "--arch=transformer_lse_plus", "--criterion=spelling_cross_entropy"),
        *(f"--warm-start={bert}", "--adapter-rank=4", "--relative-centre", "--aligned-decoder"),
        *("--confusion-prior", "--decoder-layers=1", "--decoder-embed-dim=16", "--dropout=0"),
        *("--optimizer=grouped_adam", "--lr=1e-3", "--base-lr-factor=1", "--batch-size=20"),
        *("--best-checkpoint-metric=f1", "--maximize-best-checkpoint-metric", "--save-dir", root),
        *("--keep-best-checkpoints=5", "--log-format=simple"),
    ]
    logs = [fairseq("train", *flags, f"--max-update={updates}") for updates in (25, 110)]
    averaged = cli("average", root, "--best=5", "--out", root / "mean.pt").out
    return SimpleNamespace(root=root, logs=logs, averaged=averaged, path=f"--path={root}/mean.pt")


def test_it_learns_and_validation_counts_every_sentence(run):
    figures = validations("".join(run.logs))
    assert {figure["sentences"] for figure in figures} == {21}
    assert figures[0]["f1"] < figures[-1]["f1"] == 100


def test_it_resumes_and_trains_on_every_sentence(run):
    assert "@ 25 updates)" in run.logs[1].partition("Loaded checkpoint")[2].splitlines()[0]
    assert "epoch 10 @ 110 updates" in run.logs[1]  # 206 sentences make 11 batches.


def test_the_average_is_the_mean_of_the_best(run):
    chosen = [read_checkpoint(line.split(": ")[1]) for line in run.averaged.splitlines()[:-1]]
    scores = sorted((figure["f1"] for figure in validations("".join(run.logs))), reverse=True)
    assert [state["extra_state"]["val_loss"] for state in chosen] == scores[:5]
    for name, value in read_checkpoint(run.root / "mean.pt")["model"].items():
        values = torch.stack([state["model"][name].double() for state in chosen])
        torch.testing.assert_close(value.double(), values.mean(0), atol=1e-6, rtol=1e-6)


def test_a_reloaded_checkpoint_uses_the_bias(run):
    network = network_of(run.root / "mean.pt").eval()
    source = torch.tensor(network.source.encode(TYPED[0]))[None]
    with torch.no_grad():
        with_bias = network.encoder(source).states
        for layer in network.encoder.layers:
            layer.attention.inner.gaussian_bias = None
        assert not torch.allclose(network.encoder(source).states, with_bias, atol=1e-3)


def test_generate_decodes_every_sentence(run, cli, fairseq):
    output = fairseq("generate", run.root / "data", run.path, "--beam=8", "--batch-size=8")
    assert hypotheses(output) == [pair.corrected for pair in TEST]
    files = "--gold", run.root / "test.tsv", "--pred", toy.write(run.root / "out", output)
    assert (
        json.loads(cli("score", "spelling", *files, "--json").out)["strict"]["correction"]["f1"]
        == 100
    )


def test_validate_scores_every_sentence(run, fairseq):
    flags = "--valid-subset=test", "--batch-size=8", "--log-format=simple"
    (figures,) = validations(fairseq("validate", run.root / "data", run.path, *flags))
    assert (figures["sentences"], figures["f1"], figures["fpr"]) == (13, 100, 0)


@pytest.mark.parametrize(
    "search", [["--beam=8"], ["--input-guided", "--buffer-size=4", "--batch-size=4"]]
)
def test_interactive_answers_each_typed_line(run, cli, fairseq, search, tmp_path):
    cli("export", run.root / "mean.pt", "--out", tmp_path / "model")
    cli("export", tmp_path / "model", "--fairseq", "--out", tmp_path / "stock")
    flags = tmp_path / "stock", f"--path={tmp_path}/stock/model.pt", *search
    lines = [*TYPED, f"{TYPED[0][:2]}\u200b{TYPED[0][2:]}"]  # The model does not see this one.
    output = fairseq("interactive", *flags, stdin="\n".join(lines) + "\n")
    answers, scores = hypotheses(output)[:-1], positional_scores(output)
    assert list(map(len, answers)) == list(map(len, TYPED))
    assert answers[0] == "李明明天在上海学习数学。"
    assert answers[2].startswith("OK 😀𠮷\t<unk> ")
    assert answers[3].endswith("买东西。")
    corrector = Corrector.load(tmp_path / "model", protect_names=False)
    assert corrector.correct(TYPED[0]).corrected == answers[0]

    network = network_of(run.root / "mean.pt").eval()
    source = torch.tensor(network.source.encode(TYPED[0]))[None]
    target = torch.tensor(network.target.encode(answers[0]))[None]
    log_probs = network(source, target.roll(1)).log_softmax(-1).gather(2, target[..., None])
    expected = [*log_probs.flatten().tolist()[:-2], 0, 0]  # The full stop and the end are forced.
    assert scores[0] == pytest.approx(expected, abs=2e-4) and len(set(scores[0])) > 3
    assert scores[-1] == pytest.approx([*expected[:2], 0, *expected[2:]], abs=2e-4)
    assert list(map(len, scores)) == [len(line) + 1 for line in lines]


def test_an_exported_folder_holds_no_path(run, cli, bert, tmp_path):
    cli("export", run.root / "mean.pt", "--out", tmp_path)
    assert not any(bytes(bert.parent) in path.read_bytes() for path in tmp_path.iterdir())
