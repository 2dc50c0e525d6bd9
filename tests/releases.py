"""The files that earlier releases stored, and the answers that were recorded with them."""

import json
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parent / "fixtures"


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


def asked_again(cli, answers, *command):
    """Pairs of today's answer and the recorded one, for each text in a file of answers."""
    recorded = [json.loads(line) for line in answers.read_text(encoding="utf-8").splitlines()]
    assert any(answer.get("edits") or answer.get("entities") for answer in recorded)
    texts = "".join(answer["text"] + "\n" for answer in recorded).encode()
    out = cli(*command, "--format=jsonl", stdin=texts).out
    return zip(map(json.loads, out.splitlines()), recorded, strict=True)
