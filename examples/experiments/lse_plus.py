"""The report of lse_plus.sh: lse_plus.py OUT READING..."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import pages
from best_variant import best_variant
from differences import over_seeds
from runs import MEASURES, Table

from chinese_nlp_plugin.metrics.f1 import Counts, precision_recall_f1

BASELINE = "LSE-local"
TESTS = {"SIGHAN15": "sighan15", "CSCD-NS": "cscd"}


def validation(table: Table) -> str:
    rows = ([title, f"{run.validation_f1():.2f}"] for title, run in table.rows().items())
    return pages.markdown(["Model", "Validation F1"], rows)


def scores_by_seed(*tables: Table) -> str:
    """For each table's baseline, a row for each seed and one for all of them together."""
    counts: dict[str, Counts] = {}
    for table in tables:
        counts |= {f"{table.baseline}, seed {n}": r.counts() for n, r in enumerate(table.seeds, 1)}
        counts[f"{table.baseline}, pooled"] = table.pooled_counts()
    scores = {title: precision_recall_f1(*each.sum(axis=0)) for title, each in counts.items()}
    cells = ([title, *(f"{row[m]:.2f}" for m in MEASURES)] for title, row in scores.items())
    return pages.markdown(["Model", "Precision", "Recall", "F1"], cells)


def claims(plus: Table, lse: Table) -> pages.Claims:
    yield "LSE+ has a higher F1 than LSE", +1, over_seeds(plus, lse, "f1")
    yield "LSE+ has more precision than LSE", +1, over_seeds(plus, lse, "precision")
    yield "LSE+ has less recall than LSE", -1, over_seeds(plus, lse, "recall")


def blocks(folder: Path, readings: Sequence[str], tables: dict[str, Table]) -> Iterator[str]:
    best = best_variant(folder, readings)
    yield "## The readings"
    yield validation(tables["SIGHAN15"])
    yield f"{best} has the best validation F1 of the readings."
    for title, lse in tables.items():
        plus = Table("spelling", folder, TESTS[title], best)
        yield f"## {title}"
        yield scores_by_seed(lse, plus)
        yield pages.verdicts(claims(plus, lse))


if __name__ == "__main__":
    out, readings = Path(sys.argv[1]), sys.argv[2:]
    folder = out / "spelling"
    tables = {
        title: Table("spelling", folder, test, BASELINE, *readings) for title, test in TESTS.items()
    }
    pages.write(out, blocks(folder, readings, tables), pages.against_baseline(tables))
