import importlib
import json
import sys

import pytest
import torch

from tests import toy
from tests.commands import ROOT, run


@pytest.fixture
def runs(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "papers")
    return importlib.import_module("runs")


@pytest.mark.parametrize(
    ("value", "spread", "interval", "verdict"),
    [
        (2, 1, (1, 3), "held"),
        (-2, 1, (-3, -1), "failed"),
        (2, 2.5, (1, 3), "within the noise"),
        (2, 1, (-1, 5), "within the noise"),
        (0, 0, (0, 0), "within the noise"),
        (2, 1, None, "held"),
    ],
)
def test_a_verdict_needs_both_the_spread_and_the_interval(runs, value, spread, interval, verdict):
    assert runs.Difference(value, spread, interval).verdict(+1) == verdict


def test_differences_of_runs_whose_scores_and_times_are_known(runs, tmp_path):
    folder = tmp_path / "spelling"
    pairs = [pair for pair in toy.pairs(400) if pair.text != pair.corrected][:100]
    toy.write(folder / "tests/test.jsonl", toy.jsonl(pairs))
    base, better = {"base/1": 50, "base/2": 40, "base/3": 55}, {"better/1": 90}
    for name, mended in (base | better | {"better/2": 60, "better/3": 70}).items():
        lines = (p.corrected if n < mended else p.text for n, p in enumerate(pairs))
        toy.write(folder / f"runs/{name}/test.jsonl", "\n".join(lines))
        epochs = (
            json.dumps({"train_train_wall": seconds, "train_num_updates": updates})
            for seconds, updates in ((2 * mended, 20), (mended, 30))
        )
        log = "total_num_itrs = 20\n" + "".join(f"| train | {epoch}\n" for epoch in epochs)
        toy.write(folder / f"runs/{name}/checkpoints/train.log", log)
        toy.write(folder / f"runs/{name}/finished", "30")
    toy.write(folder / "updates", "30")
    toy.write(folder / "runs/shorter/1/finished", "20")
    table = runs.Table(folder, "test", "absent", "base", "better", "shorter")
    assert list(table.seeds) == ["base", "better"]

    recall = table.difference("better", "base", "recall")
    assert (recall.value, recall.spread, recall.verdict(+1)) == (40, 15, "held")
    assert recall.interval == pytest.approx((30.4, 49.6), abs=1.5)  # The normal approximation.
    assert table.difference("better", "base", "precision").value == 0
    time = table.difference("better", "base", "seconds")
    assert (time.value, time.spread, time.verdict(-1)) == (80, 30, "failed")

    pooled = table.pooled_difference("better", "base", "recall")
    assert (pooled.value, pooled.spread) == (pytest.approx((220 - 145) / 3, abs=0.01), 30)
    assert pooled.verdict(+1) == "within the noise"


def test_the_limit_of_time_adds_what_a_run_has_used(tmp_path):
    script = ROOT / "examples" / "papers" / "runs.py"
    assert float(run(sys.executable, script, tmp_path, 1800)) == 0.5
    state = {"cfg": {}, "model": {}, "optimizer_history": []}
    (tmp_path / "checkpoints").mkdir()
    used = {"extra_state": {"previous_training_time": 3600}}
    torch.save(state | used, tmp_path / "checkpoints" / "checkpoint_last.pt")
    assert float(run(sys.executable, script, tmp_path, 1800)) == 1.5
