"""Each recipe in examples/experiments/, whole but on toy corpora."""

import re

import pytest
from PIL import Image

from tests.commands import ROOT, TINY_LSE, run

FOLDER = ROOT / "examples" / "experiments"
TINY = " ".join(TINY_LSE) + " --error-rate=0 --real-error-rate=0"
TINY += " --clean-per-epoch=20 --real-per-epoch=20"


@pytest.fixture
def experiment(bert, corpora, quick_path):
    def call(name, size, out, flags="", **variables):
        tiny = {"BASE": bert, "UPDATES": 2, "PREPARE_FLAGS": "--valid-size 4 --test-size 6"}
        variables = tiny | {"PATH": quick_path, "TRAIN_FLAGS": flags} | variables
        return run("bash", FOLDER / f"{name}.sh", corpora, size, out, **variables)

    return call


def results(out):
    """The first cell of each row of scores, and the verdicts. There must be a picture too."""
    Image.open(out / "results.png").verify()
    page = (out / "results.md").read_text()
    titles = re.findall(r"(?m)^\| ([^|]+)(?: \| \d+\.\d\d){3}(?: \| \d+)? \|$", page)
    return titles, re.findall(r"(?m)(held|failed|within the noise) \|$", page)


def seeds(name):
    return [f"{name}, seed {seed}" for seed in (1, 2, 3)]


def test_spelling_from_scratch(experiment, tmp_path):
    # The machine may have no Chinese font.
    experiment("spelling_from_scratch", "cpu", tmp_path, TINY, SENTENCE="abc", CHARACTERS=500)
    titles, verdicts = results(tmp_path)
    variants = ["LSE", "LSE+", "LSE-local", "LSE+-local", "fixed-local"]
    assert titles == [*seeds("Transformer"), *variants] * 2
    assert len(verdicts) == 26
    for picture in ("attention.png", "curves.png"):
        Image.open(tmp_path / picture).verify()

    options = {"SENTENCE": "\U0010fffd", "CHARACTERS": 500, "status": 1}
    assert "no font has" in experiment("spelling_from_scratch", "cpu", tmp_path, **options)


def test_lse_plus_gives_three_seeds_to_the_reading_that_validation_chooses(experiment, tmp_path):
    experiment("lse_plus", "cpu", tmp_path, TINY, CHARACTERS=500)
    titles, verdicts = results(tmp_path)
    best = re.search(r"(\S+) has the best validation", (tmp_path / "results.md").read_text())[1]
    assert titles == [*seeds("LSE-local"), "LSE-local, pooled", *seeds(best), f"{best}, pooled"] * 2
    assert len(verdicts) == 6
    assert len(list(tmp_path.glob("spelling/runs/*/*/finished"))) == 8


def test_spelling_warm_start(experiment, tmp_path):
    experiment("spelling_warm_start", "cpu", tmp_path, "--real-error-rate=0")
    titles, verdicts = results(tmp_path)
    assert titles == [*seeds("whole"), "no-bias", "no-decoder", "no-prior"]
    assert len(verdicts) == 3


def test_entities_comparison(experiment, tmp_path):
    experiment("entities_comparison", "cpu", tmp_path, "--bert-layers=1")
    titles, verdicts = results(tmp_path)
    others = ["BERT-BiGRU-CRF", "BERT-BiLSTM-MHA-CRF", "BERT-BiGRU-MHA-CRF", "BiLSTM-CRF"]
    assert titles == [*seeds("BERT-BiLSTM-CRF"), *others] * 2
    assert len(verdicts) == 14


def test_entities_depth_skips_finished_runs_and_keeps_sizes_apart(experiment, tmp_path):
    first = experiment("entities_depth", "paper", tmp_path, DEPTHS="3")
    second = experiment("entities_depth", "paper", tmp_path, DEPTHS="3 1")
    assert (first.count("done training"), second.count("done training")) == (3, 1)
    assert results(tmp_path)[0] == [*seeds("3"), "1", "LOC", "PER"]
    assert "holds runs of size paper" in experiment("entities_depth", "cpu", tmp_path, status=2)
    assert "must be cpu or paper" in experiment("entities_depth", "huge", tmp_path, status=2)
