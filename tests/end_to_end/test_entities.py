"""The entity task, through fairseq's real commands."""

import math
import shutil
from types import SimpleNamespace

import pytest

from chinese_nlp_plugin import Tagger
from chinese_nlp_plugin.decoding.tags import to_tags
from tests import toy
from tests.commands import fairseq, hypotheses, positional_scores, validations
from tests.toy_corpora import with_school

TASK = "--task=entity_tagging"
TAGGER = TASK, "--arch=bert_bigru_mha_crf", "--criterion=crf_likelihood", "--log-format=simple"
TEST = toy.taggings(200)[:13]


@pytest.fixture(scope="module")
def run(tmp_path_factory, cli, bert, quick_path):
    """A run that fine-tunes BERT whole, and whose BERT is then deleted."""
    root = tmp_path_factory.mktemp("entities")
    train = toy.write(root / "train.bio", toy.bio(toy.taggings(200)[13:]))
    test = toy.write(root / "test.bio", toy.bio(TEST))
    files = "--train", train, "--test", test, "--out", root / "data"
    cli("prepare", "entities", *files, "--valid-size=21")
    log = fairseq(
        *("train", root / "data", *TAGGER, "--save-dir", root),
        *(f"--bert={shutil.copytree(bert, root / 'bert')}", "--bert-layers=2", "--rnn-dim=16"),
        *("--optimizer=adam", "--lr=5e-3", "--batch-size=16", "--max-epoch=7"),
        *("--best-checkpoint-metric=f1", "--maximize-best-checkpoint-metric"),
        PATH=quick_path,
    )
    shutil.rmtree(root / "bert")
    cli("average", root, "--best=2", "--out", root / "mean.pt")
    return SimpleNamespace(root=root, log=log, path=f"--path={root}/mean.pt")


def test_it_learns_and_validation_counts_every_sentence(run):
    figures = validations(run.log)
    assert {figure["sentences"] for figure in figures} == {21}
    assert figures[0]["f1"] < figures[-1]["f1"] == figures[-1]["precision"] == 100


def test_generate_and_validate_cover_every_sentence(run, cli, quick_path):
    flags = run.root / "data", TASK, run.path, "--batch-size=8", "--log-format=simple"
    output = fairseq("generate", *flags, PATH=quick_path)
    assert hypotheses(output) == [" ".join(to_tags(tagging)) for tagging in TEST]
    files = "--gold", run.root / "test.bio", "--pred", toy.write(run.root / "out", output)
    micro = cli("score", "entities", *files).out.splitlines()[3]
    assert micro.split()[:4] == ["micro", "100.00", "100.00", "100.00"]
    (figures,) = validations(fairseq("validate", *flags, "--valid-subset=test", PATH=quick_path))
    assert (figures["sentences"], figures["f1"]) == (13, 100)


def test_interactive_and_the_tagger_agree_on_raw_text(run, cli, tmp_path, quick_path):
    cli("export", run.root / "mean.pt", "--out", tmp_path / "model")
    cli("export", tmp_path / "model", "--fairseq", "--out", tmp_path / "stock")
    lines = [TEST[0].text, "", "a 😀 李明在上海", TEST[1].text * 60]
    flags = tmp_path / "stock", TASK, f"--path={tmp_path}/stock/model.pt"
    output = fairseq("interactive", *flags, stdin="\n".join(lines) + "\n", PATH=quick_path)
    answers = hypotheses(output)
    tagger = Tagger.load(tmp_path / "model")
    assert [answer.split() for answer in answers] == [to_tags(tagger.tag(line)) for line in lines]
    assert answers[0].split() == to_tags(TEST[0])
    confidences = {entity.start: entity.confidence for entity in tagger.tag(lines[2]).entities}
    expected = [confidences.get(at, 1) for at in range(len(lines[2]) + 1)]
    assert list(map(math.exp, positional_scores(output)[2])) == pytest.approx(expected, abs=5e-3)


def test_both_levels_learn_from_prepared_nested_spans(cli, tmp_path, quick_path):
    taggings = toy.taggings(160)
    taggings[::2] = map(with_school, taggings[::2])
    corpus = toy.write(tmp_path / "corpus", toy.jsonl(taggings))
    cli("prepare", "entities", "--train", corpus, "--test-size=8", "--out", tmp_path / "data")
    log = fairseq(
        *("train", tmp_path / "data", *TAGGER, "--save-dir", tmp_path, "--no-epoch-checkpoints"),
        *("--no-bert", "--embed-dim=16", "--bigram-buckets=97", "--rnn-dim=16"),
        *("--nested", "--inner-dim=8", "--swap-rate=0.2", "--layout-rate=0.3"),
        *("--optimizer=adam", "--lr=2e-2", "--batch-size=16", "--max-epoch=4"),
        PATH=quick_path,
    )
    assert validations(log)[-1]["f1"] == 100
    cli("export", tmp_path / "checkpoint_last.pt", "--out", tmp_path / "model")
    tagger = Tagger.load(tmp_path / "model")
    text = taggings[0].text
    expected = [(entity.text, entity.label) for entity in taggings[0].entities]
    assert [(e.text, e.label) for e in tagger.tag(text, nested=True).entities] == expected
    assert [(e.text, e.label) for e in tagger.tag(text).entities] == expected[:-1]
