"""Each recipe in examples/papers/, whole but on toy corpora, and with no network."""

import json
import re

import pytest
from PIL import Image

from chinese_nlp_plugin.checkpoints.files import read_checkpoint
from tests.commands import ROOT, TINY_LSE, run

TINY = " ".join([*TINY_LSE, "--clean-per-epoch=20", "--real-per-epoch=20"])
NO_SYNTHESIS = f"{TINY} --error-rate=0 --real-error-rate=0"


@pytest.fixture
def recipe(bert, corpora, quick_path, tmp_path):
    def call(name, size, flags="", **variables):
        tiny = {"BASE": bert, "UPDATES": 2, "PREPARE_FLAGS": "--valid-size 4 --test-size 6"}
        tiny |= {"CHARACTERS": 500, "HF_HUB_OFFLINE": 1, "PATH": quick_path, "TRAIN_FLAGS": flags}
        script = ROOT / "examples" / "papers" / f"{name}.sh"
        return run("bash", script, corpora, size, tmp_path, **tiny | variables)

    return call


def results(out):
    """The title of each row of scores, and the verdicts. There must be a picture too."""
    Image.open(out / "results.png").verify()
    page = (out / "results.md").read_text()
    titles = re.findall(r"(?m)^\| ([^|]+) \| (?:\d+\.\d\d \| ){4}\d+ \|$", page)
    verdicts = re.findall(r"(?m)(held|failed|within the noise) \|$", page)
    return titles, verdicts


def seeds(name):
    return [f"{name}, seed {seed}" for seed in (1, 2, 3)]


def test_the_correctors_and_then_the_readings_of_lse_plus_which_share_their_runs(recipe, tmp_path):
    recipe("correctors", "cpu", NO_SYNTHESIS, SENTENCE="abc")  # There may be no Chinese font.
    titles, verdicts = results(tmp_path)
    variants = ["LSE", "LSE+", "LSE-local", "LSE+-local", "fixed-local"]
    assert titles == [*seeds("Transformer"), *variants] * 2
    assert len(verdicts) == 26
    for picture in ("attention.png", "curves.png"):
        Image.open(tmp_path / picture).verify()

    assert recipe("lse_plus", "cpu", NO_SYNTHESIS).count("done training") == 6
    titles, verdicts = results(tmp_path)
    best = re.search(r"(\S+) has the best validation", (tmp_path / "results.md").read_text())[1]
    assert set(titles) >= {*seeds("LSE-local"), *seeds(best)} and len(titles) == 8 * 2
    assert len(verdicts) == 6


def test_the_papers_size_on_a_stand_in_with_chosen_rows(recipe, corpora, tmp_path):
    options = {"MODELS": "Transformer LSE+", "SEEDS": 1, "JOBS": 2, "WORKERS": 0}
    recipe("correctors", "paper", TINY, SENTENCE="\U0010fffd", **options)
    titles, verdicts = results(tmp_path)
    assert titles == ["Transformer", "LSE+"] * 2 and len(verdicts) == (1 + 3) * 2
    assert "a stand-in for Wang271K" in (tmp_path / "results.md").read_text()
    assert not (tmp_path / "attention.png").exists()  # No font has that character.
    cfg = read_checkpoint(tmp_path / "spelling/runs/LSE+/1/checkpoints/average.pt")["cfg"]
    assert cfg["criterion"]["label_smoothing"] == 0.1
    assert cfg["lr_scheduler"]["warmup_updates"] == 4000

    refusals = {
        "another corpus": {"WANG271K": corpora / "wang271k.sgml"},
        "LSE++ is none of": {"MODELS": "LSE++"},
        "whole number": {"MINUTES": "1h"},
    }
    for cause, variables in refusals.items():
        assert cause in recipe("correctors", "paper", status=2, **variables)
    assert "another size" in recipe("correctors", "cpu", status=2)
    assert "must be cpu or paper" in recipe("correctors", "huge", status=2)


def test_no_minutes_only_prepare_wang271k(recipe, corpora, tmp_path):
    output = recipe("correctors", "paper", MINUTES=0, WANG271K=corpora / "wang271k.sgml")
    assert "Not finished" in output and output.count(": 0 of 2 updates") == 10
    assert (tmp_path / "spelling/data/train.jsonl").exists()
    assert not (tmp_path / "prose.txt").exists()


def test_warm_start(recipe, tmp_path):
    recipe("warm_start", "cpu", "--real-error-rate=0", SEEDS=1)
    titles, verdicts = results(tmp_path)
    assert titles == ["whole", "no-bias", "no-decoder", "no-prior"] and len(verdicts) == 3


def test_the_taggers_on_both_corpora(recipe, cli, tmp_path):
    recipe("taggers", "cpu", "--bert-layers=1", SEEDS=1)
    titles, verdicts = results(tmp_path)
    with_bert = [f"BERT-Bi{rnn}{mha}-CRF" for mha in ("", "-MHA") for rnn in ("LSTM", "GRU")]
    assert titles == [*with_bert, "BiLSTM-CRF"] * 2 and len(verdicts) == 14

    gold, output = tmp_path / "msra/tests/test.jsonl", "msra/runs/BiLSTM-CRF/1/test.jsonl"
    scores = cli("score", "entities", "--json", "--gold", gold, "--pred", tmp_path / output).out
    cells = (f"{json.loads(scores)['micro'][name]:.2f}" for name in ("precision", "recall", "f1"))
    row = re.findall(r"(?m)^\| BiLSTM-CRF .*", (tmp_path / "results.md").read_text())[-1]
    assert " | ".join(cells) in row


def test_bert_depth_stops_when_time_is_up_resumes_and_skips_finished_runs(recipe, tmp_path):
    options = {"SEEDS": 1, "MINUTES": 60}
    first = recipe("bert_depth", "paper", "--stop-time-hours=1e-9", DEPTHS="3", **options)
    assert "1 of 2 updates" in (tmp_path / "results.md").read_text()
    second = recipe("bert_depth", "paper", DEPTHS="3", **options)
    third = recipe("bert_depth", "paper", DEPTHS="3 1", **options)
    assert [each.count("done training") for each in (first, second, third)] == [1, 1, 1]
    assert "Loaded checkpoint" in second
    assert results(tmp_path)[0] == ["3", "1"] and "| PER |" in third


def test_a_run_that_fails_ends_the_recipe(recipe):
    assert "--max-tokens" in recipe("bert_depth", "cpu", "--max-tokens=many", status=1)
