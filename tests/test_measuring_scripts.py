"""The scripts behind the tables of docs/results.md, on errors that are few enough to count."""

import json
import sys

import pytest

from tests.commands import ROOT, run

# A sentence, its gold, and the corrector's edit as (start, replacement, confidence).
CASES = [
    ("我们因该出发。", "我们应该出发。", (2, "应", 0.9)),
    ("今天天汽很好。", "今天天气很好。", (3, "气", 0.6)),
    ("请及联系我们。", "请及时联系我们。", None),
    ("他在家里看书。", "他在家里看书。", (0, "她", 0.6)),
]


def result_of(text, edit):
    if edit is None:
        return {"corrected": text, "edits": []}
    start, replacement, confidence = edit
    fields = {"start": start, "end": start + 1, "original": text[start]}
    return {
        "corrected": text[:start] + replacement + text[start + 1 :],
        "edits": [fields | {"replacement": replacement, "confidence": confidence}],
    }


@pytest.fixture
def files(tmp_path):
    gold, output = tmp_path / "gold.tsv", tmp_path / "output.jsonl"
    gold.write_text("".join(f"{text}\t{right}\n" for text, right, _ in CASES), encoding="utf-8")
    output.write_text("".join(f"{json.dumps(result_of(text, edit))}\n" for text, _, edit in CASES))
    return gold, output


def test_a_higher_threshold_trades_recall_for_precision(files):
    table = run(sys.executable, ROOT / "scripts/measure/thresholds.py", *files, "--at", 0.5, 0.8)
    assert "| 0.5 | 66.7 | 66.7 | 66.7 | 100.0% |" in table
    assert "| 0.8 | 100.0 | 33.3 | 50.0 | 0.0% |" in table


def test_recall_by_kind(files):
    gold, output = files
    table = run(
        sys.executable, ROOT / "scripts/measure/kinds_of_error.py", gold, "--output", output
    )
    assert "| all | 3 | 100.0% | 66.7% |" in table
    assert "| missing | 1 | 33.3% | 0.0% |" in table
    assert "| spelling: the same sound | 1 | 33.3% | 100.0% |" in table
