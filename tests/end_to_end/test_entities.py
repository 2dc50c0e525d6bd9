"""The entity task, through fairseq's real commands."""

import shutil
from types import SimpleNamespace

import pytest

from chinese_nlp_plugin import Tagger
from chinese_nlp_plugin.text.tags import to_tags
from tests import toy
from tests.commands import fairseq, hypotheses, validations

TASK = "--task=entity_tagging"
TEST = toy.taggings(200)[:13]


@pytest.fixture(scope="module")
def run(tmp_path_factory, cli, bert):
    """A run that fine-tunes BERT whole, and whose BERT is then deleted."""
    root = tmp_path_factory.mktemp("entities")
    train = toy.write(root / "train.bio", toy.bio(toy.taggings(200)[13:]))
    test = toy.write(root / "test.bio", toy.bio(TEST))
    cli(
        "prepare",
        "entities",
        "--train",
        train,
        "--test",
        test,
        "--valid-size=21",
        "--out",
        root / "data",
    )
    log = fairseq(
        *("train", root / "data", TASK, "--arch=bert_bigru_mha_crf", "--criterion=crf_likelihood"),
        *(f"--bert={shutil.copytree(bert, root / 'bert')}", "--bert-layers=2", "--rnn-dim=16"),
        *("--optimizer=adam", "--lr=5e-3", "--batch-size=16", "--max-epoch=7", "--save-dir", root),
        *(
            "--best-checkpoint-metric=f1",
            "--maximize-best-checkpoint-metric",
            "--log-format=simple",
        ),
    )
    shutil.rmtree(root / "bert")
    cli("average", root, "--best=2", "--out", root / "mean.pt")
    return SimpleNamespace(root=root, log=log, path=f"--path={root}/mean.pt")


def test_it_learns_and_validation_counts_every_sentence(run):
    figures = validations(run.log)
    assert {figure["sentences"] for figure in figures} == {21}
    assert figures[0]["f1"] < figures[-1]["f1"] == figures[-1]["precision"] == 100


def test_generate_and_validate_cover_every_sentence(run, cli):
    flags = run.root / "data", TASK, run.path, "--batch-size=8", "--log-format=simple"
    output = fairseq("generate", *flags)
    assert hypotheses(output) == [" ".join(to_tags(tagging)) for tagging in TEST]
    files = "--gold", run.root / "test.bio", "--pred", toy.write(run.root / "out", output)
    assert cli("score", "entities", *files).out.splitlines()[3].split()[:4] == [
        "micro",
        *["100.00"] * 3,
    ]
    (figures,) = validations(fairseq("validate", *flags, "--valid-subset=test"))
    assert (figures["sentences"], figures["f1"]) == (13, 100)


def test_interactive_and_the_tagger_agree_on_raw_text(run, cli, tmp_path):
    cli("export", run.root / "mean.pt", "--out", tmp_path / "model")
    cli("export", tmp_path / "model", "--fairseq", "--out", tmp_path / "stock")
    lines = [TEST[0].text, "", "a 😀 李明在上海", TEST[1].text * 60]
    flags = tmp_path / "stock", TASK, f"--path={tmp_path}/stock/model.pt"
    answers = hypotheses(fairseq("interactive", *flags, stdin="\n".join(lines) + "\n"))
    tagger = Tagger.load(tmp_path / "model")
    assert [answer.split() for answer in answers] == [to_tags(tagger.tag(line)) for line in lines]
    assert answers[0].split() == to_tags(TEST[0])
