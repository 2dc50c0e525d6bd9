"""The report of entities_depth.sh: entities_depth.py OUT BASELINE-DEPTH DEPTH..."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path

import pages
from differences import between_types, in_score, in_time
from matplotlib.figure import Figure
from runs import MEASURES, Run, Table


def claims(table: Table, best: str) -> pages.Claims:
    whole = table.baseline
    for depth in list(table.runs)[1:]:
        yield f"{depth} layers have more F1 than {whole}", +1, in_score(table, depth, whole)
        yield f"{depth} layers take fewer seconds", -1, in_time(table, depth, whole)
    if "ORG" in (labels := table[best].labels()):
        for label in labels:
            if label != "ORG":
                yield f"ORG has less F1 than {label}", -1, between_types(table, best, "ORG", label)


def blocks(table: Table) -> Iterator[str]:
    yield from ("## MSRA, by BERT's layers", pages.scores(table, timed=True))
    validation = {depth: run.validation_f1() for depth, run in table.runs.items()}
    best = max(validation, key=validation.__getitem__)
    yield f"Validation chooses the best depth: {best} layers."
    yield pages.markdown(
        ["Layers", *validation], [["Validation F1", *(f"{f1:.2f}" for f1 in validation.values())]]
    )
    by_type = (
        [label, *(f"{table[best].score(measure, label):.2f}" for measure in MEASURES)]
        for label in table[best].labels()
    )
    yield pages.markdown([f"Type, with {best} layers", "Precision", "Recall", "F1"], by_type)
    yield pages.verdicts(claims(table, best))


def plot(table: Table) -> Figure:
    figure = Figure(figsize=(8, 2.8), layout="constrained")
    depths, whole = sorted(map(int, table.runs)), int(table.baseline)
    figures = {"Test F1": Run.score, "Seconds an epoch": Run.epoch_seconds}
    for axes, (title, of) in zip(figure.subplots(1, 2), figures.items(), strict=True):
        axes.plot(depths, [of(table[str(depth)]) for depth in depths], "C0o-", label="seed 1")
        axes.plot([whole] * 2, list(map(of, table.seeds[1:])), "C1x", label="seeds 2 and 3")
        axes.set(title=title, xlabel="BERT's layers", xticks=depths)
    axes.legend()
    return figure


if __name__ == "__main__":
    out = Path(sys.argv[1])
    table = Table("entities", out / "msra", "test", *sys.argv[2:])
    pages.write(out, blocks(table), plot(table))
