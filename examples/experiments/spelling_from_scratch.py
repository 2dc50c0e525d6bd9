"""The report of spelling_from_scratch.sh."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path

import pages
from differences import in_score
from runs import Table

BASELINE = "Transformer"
PAPERS_GAINS = {"LSE-encoder": 0.56, "LSE-decoder": 0.47, "LSE": 1.34, "LSE+": 1.74}
TESTS = {"SIGHAN15": "sighan15", "Held-out": "held-out"}


def claims(table: Table) -> pages.Claims:
    for name, gain in PAPERS_GAINS.items():
        yield f"{name} raises F1 (by {gain})", +1, in_score(table, name, BASELINE)
    yield "LSE+ has more precision than LSE", +1, in_score(table, "LSE+", "LSE", "precision")
    yield "LSE+ has less recall than LSE", -1, in_score(table, "LSE+", "LSE", "recall")


def blocks(tables: dict[str, Table]) -> Iterator[str]:
    for title, table in tables.items():
        yield from (f"## {title}", pages.scores(table), pages.verdicts(claims(table)))


if __name__ == "__main__":
    out = Path(sys.argv[1])
    tables = {
        title: Table("spelling", out / "spelling", test, BASELINE, *PAPERS_GAINS)
        for title, test in TESTS.items()
    }
    pages.write(out, blocks(tables), pages.against_baseline(tables))
