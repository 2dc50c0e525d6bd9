"""Both papers' full-size recipes, on toy corpora with tiny models."""

import json
import math
import re

import pytest

from tests.commands import ENVIRONMENT, ROOT, TINY_LSE, run


@pytest.fixture
def recipe(corpora, quick_path):
    def call(name, *arguments, **variables):
        tiny = {"UPDATES": 2, "PREPARE_FLAGS": "--valid-size 4", "PATH": quick_path}
        script = ROOT / "examples" / "full_size" / f"{name}.sh"
        return run("bash", script, corpora, *arguments, **tiny | variables)

    return call


def rows(page):
    """The cells of each row of the tables, by its first."""
    found = (line.strip("| ").split(" | ") for line in re.findall(r"(?m)^\| .*", page))
    return {name: cells for name, *cells in found if name not in ("Model", "Difference")}


def test_spelling_on_a_stand_in(recipe, corpora, tmp_path):
    recipe("spelling", tmp_path, MINUTES=60, CHARACTERS=500, TRAIN_FLAGS=" ".join(TINY_LSE))
    page = (tmp_path / "results.md").read_text()
    assert "a stand-in for Wang271K" in page and "best checkpoints" in page
    table, models = rows(page), ["Transformer", "LSE", "LSE+"]
    pairs = ["LSE less Transformer", "LSE+ less Transformer", "LSE+ less LSE"]
    assert list(table) == [*models, *pairs]
    assert {table[name][0] for name in models} == {"2 of 2"}
    made = map(json.loads, (tmp_path / "stand-in.jsonl").read_text(encoding="utf-8").splitlines())
    assert any(pair["text"] != pair["corrected"] for pair in made)

    wang271k = corpora / "wang271k.sgml"
    assert "choose another folder" in recipe("spelling", tmp_path, WANG271K=wang271k, status=2)
    assert "there is no LSE++" in recipe("spelling", tmp_path, MODELS="LSE LSE++", status=2)
    assert "whole number" in recipe("spelling", tmp_path, MINUTES="1h", status=2)


def test_entities_score_as_the_command_does(recipe, cli, corpora, bert, tmp_path):
    recipe("entities", bert, tmp_path, MODELS="BERT-BiGRU-MHA-CRF", UPDATES=16)
    files = corpora / "entities/msra/msra_test_bio.txt", tmp_path / "BERT-BiGRU-MHA-CRF/test.out"
    scores = json.loads(
        cli("score", "entities", "--json", "--gold", files[0], "--pred", files[1]).out
    )
    (row,) = rows((tmp_path / "results.md").read_text()).values()
    assert row[0] == "16 of 16"
    assert row[-3:] == [f"{scores['micro'][name]:.2f}" for name in ("precision", "recall", "f1")]
    assert "not a folder that holds a BERT" in recipe("entities", "bert-base", tmp_path, status=2)


def test_a_run_stops_when_its_time_is_up_and_goes_on(
    recipe, module, corpora, quick_path, tmp_path, monkeypatch
):
    recipe("spelling", tmp_path, MINUTES=0, WANG271K=corpora / "wang271k.sgml")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["data", "test.txt"]
    for name, value in (ENVIRONMENT | {"PATH": quick_path}).items():
        monkeypatch.setenv(name, value)
    flags = [
        *("--task=spelling_correction", "--criterion=spelling_cross_entropy", "--num-workers=0"),
        *("--arch=transformer_lse", "--optimizer=adam", "--max-tokens=128", *TINY_LSE),
    ]
    ModelRun, plugin = module("model_run").ModelRun, str(ROOT / "chinese_nlp_plugin")
    stopped, waiting = (ModelRun(tmp_path, name, plugin, flags) for name in ("stopped", "waiting"))

    stopped.train(3, seconds=1e-6)
    waiting.train(3, seconds=0)
    page = "\n".join(module("score_table").lines([stopped, waiting], {}, 3))
    assert [cells[0] for cells in rows(page).values()] == ["1 of 3", "0 of 3"]
    assert "Not finished" in page and "not compared" in page

    for _ in range(2):
        stopped.train(3, seconds=math.inf)
        assert stopped.progress().updates == 3
    assert (stopped.folder / "train.log").read_text().count("Loaded checkpoint") == 1
    with pytest.raises(module("model_run").CommandError, match=r"(?s)--max-tokens.*train\.log"):
        ModelRun(tmp_path, "bad", plugin, [*flags, "--max-tokens=many"]).train(3, math.inf)
