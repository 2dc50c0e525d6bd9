import importlib
import json

import pytest

from tests import toy
from tests.commands import ROOT


@pytest.fixture
def differences(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples" / "experiments")
    return importlib.import_module("differences")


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
def test_a_verdict_needs_both_the_spread_and_the_interval(
    differences, value, spread, interval, verdict
):
    assert differences.Difference(value, spread, interval).verdict(+1) == verdict


def test_differences_of_runs_whose_scores_and_times_are_known(differences, tmp_path):
    pairs = [pair for pair in toy.pairs(400) if pair.text != pair.corrected][:100]
    toy.write(tmp_path / "tests/test.jsonl", toy.jsonl(pairs))
    base, better = {"base/1": 50, "base/2": 40, "base/3": 55}, {"better/1": 90}
    for run, mended in (base | better | {"better/2": 60, "better/3": 70}).items():
        lines = (p.corrected if n < mended else p.text for n, p in enumerate(pairs))
        toy.write(tmp_path / f"runs/{run}/test.jsonl", "\n".join(lines))
        epochs = (
            json.dumps({"train_train_wall": seconds, "train_num_updates": updates})
            for seconds, updates in ((2 * mended, 20), (mended, 30))
        )
        log = "total_num_itrs = 20\n" + "".join(f"| train | {epoch}\n" for epoch in epochs)
        toy.write(tmp_path / f"runs/{run}/checkpoints/train.log", log)
    table = differences.Table("spelling", tmp_path, "test", "base", "better")

    recall = differences.in_score(table, "better", "base", "recall")
    assert (recall.value, recall.spread, recall.verdict(+1)) == (40, 15, "held")
    assert recall.interval == pytest.approx((30.4, 49.6), abs=1.5)  # The normal approximation.
    assert differences.in_score(table, "better", "base", "precision").value == 0
    time = differences.in_time(table, "better", "base")
    assert (time.value, time.spread, time.verdict(-1)) == (80, 30, "failed")

    pooled = differences.over_seeds(
        differences.Table("spelling", tmp_path, "test", "better"), table, "recall"
    )
    assert (pooled.value, pooled.spread) == (pytest.approx((220 - 145) / 3, abs=0.01), 30)
    assert pooled.verdict(+1) == "within the noise"
