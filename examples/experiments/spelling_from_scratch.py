"""The report of spelling_from_scratch.sh."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path

import pages
from best_variant import best_variant
from differences import in_score
from runs import Table

BASELINE = "Transformer"
VARIANTS = ("LSE", "LSE+", "LSE-local", "LSE+-local", "fixed-local")
ONE_SIDED = ("LSE-encoder", "LSE-decoder")  # Only at the paper's size.
TESTS = {"SIGHAN15": "sighan15", "CSCD-NS": "cscd"}

# Ways to decode the best variant, and the one that they are compared with.
PLAIN = "checkpoint_last-beam-1"
WAYS = {
    "Averaging": "average-beam-1",
    "Beam 8": "checkpoint_last-beam-8",
    "Averaging with beam 8": "average-beam-8",
}


def variants_in(folder: Path) -> list[str]:
    return [*(name for name in ONE_SIDED if (folder / "runs" / name).is_dir()), *VARIANTS]


def claims_of_the_bias(table: Table, variants: list[str]) -> pages.Claims:
    for name in variants:
        yield f"{name} raises F1", +1, in_score(table, name, BASELINE)
    for name in ("LSE", "LSE+"):
        yield f"The local start raises the F1 of {name}", +1, in_score(table, f"{name}-local", name)
    yield "Predicting the window raises F1", +1, in_score(table, "LSE-local", "fixed-local")
    yield "LSE+ has more precision than LSE", +1, in_score(table, "LSE+", "LSE", "precision")
    yield "LSE+ has less recall than LSE", -1, in_score(table, "LSE+", "LSE", "recall")


def claims_of_decoding(table: Table) -> pages.Claims:
    for way, name in WAYS.items():
        # Both sides come from one run, so the spread of seeds does not apply.
        yield f"{way} raises F1", +1, in_score(table, name, PLAIN).without_spread()


def blocks(folder: Path, tables: dict[str, Table]) -> Iterator[str]:
    best = best_variant(folder)
    for title, table in tables.items():
        yield f"## {title}"
        yield pages.scores(table, timed=True)
        yield pages.verdicts(claims_of_the_bias(table, variants_in(folder)))
        yield f"Decoding {best}, which has the best validation F1:"
        decodings = Table("spelling", folder, TESTS[title], BASELINE, PLAIN, *WAYS.values())
        yield pages.verdicts(claims_of_decoding(decodings))


if __name__ == "__main__":
    out = Path(sys.argv[1])
    folder = out / "spelling"
    names = BASELINE, *variants_in(folder)
    tables = {title: Table("spelling", folder, test, *names) for title, test in TESTS.items()}
    pages.write(out, blocks(folder, tables), pages.against_baseline(tables))
    pages.save(pages.learning_curves(tables["SIGHAN15"]), out / "curves.png")
