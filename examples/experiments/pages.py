"""An experiment's results.md and results.png."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from differences import Difference, in_score
from matplotlib.figure import Figure
from runs import MEASURES, Table

from chinese_nlp_plugin.files import replacing_file

Claims = Iterable[tuple[str, int, Difference]]  # What is claimed, the sign of that, and the result.


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table."""
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def scores(table: Table, timed: bool = False) -> str:
    """A row for each run."""
    header = ["Model", "Precision", "Recall", "F1"] + ["Seconds an epoch"] * timed
    rows = (
        [title, *(f"{run.score(measure):.2f}" for measure in MEASURES)]
        + [f"{run.epoch_seconds():.0f}"] * timed
        for title, run in table.rows().items()
    )
    return markdown(header, rows)


def verdicts(claims: Claims) -> str:
    """A row for each claim."""

    def row(claim: str, sign: int, found: Difference) -> list[str]:
        interval = "{:+.2f} to {:+.2f}".format(*found.interval) if found.interval else ""
        return [claim, f"{found.value:+.2f}", interval, f"{found.spread:.2f}", found.verdict(sign)]

    header = ["Claim", "Difference", "95% interval", "Seeds' spread", "Verdict"]
    return markdown(header, (row(*claim) for claim in claims))


def against_baseline(tables: Mapping[str, Table], leave_out: Sequence[str] = ()) -> Figure:
    """Each variant's F1 less the baseline's, with its interval, over the band of the seeds."""
    figure = Figure(figsize=(3 + 3.5 * len(tables), 2.6), layout="constrained")
    panels = figure.subplots(1, len(tables), sharey=True, squeeze=False)[0]
    for axes, (title, table) in zip(panels, tables.items(), strict=True):
        names = [name for name in table.runs if name not in (table.baseline, *leave_out)]
        for row, name in enumerate(reversed(names)):
            found = in_score(table, name, table.baseline)
            axes.plot(found.interval, [row, row], "C0", found.value, row, "C0o")
        axes.axvspan(-found.spread, found.spread, color="0.9", zorder=0)
        axes.axvline(0, color="0.4", linewidth=1)
        axes.set_yticks(range(len(names)), names[::-1])
        axes.set(title=title, xlabel=f"F1 less that of {table.baseline}")
        axes.margins(y=0.2)
    figure.supxlabel("Lines: 95% intervals. Grey: the spread of the baseline's seeds.", size=9)
    return figure


def learning_curves(table: Table) -> Figure:
    """Each run's validation F1 against its updates. The baseline's seeds are grey."""
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    for title, run in table.rows().items():
        curve, colour = run.learning_curve(), "0.6" if run in table.seeds else None
        axes.plot(list(curve), list(curve.values()), color=colour, label=title)
    axes.set(xlabel="Updates", ylabel="Validation F1")
    figure.legend(loc="outside right upper")
    return figure


def save(figure: Figure, path: Path) -> None:
    """Write a picture."""
    with replacing_file(path) as file:
        figure.savefig(file, format="png", dpi=90)


def write(out: Path, blocks: Iterable[str], figure: Figure) -> None:
    """Write both files, and print the first."""
    page = "\n\n".join(blocks) + "\n"
    with replacing_file(out / "results.md") as file:
        file.write(page.encode())
    save(figure, out / "results.png")
    print(page, end="")
