"""The results of the probes, as tables and pictures."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict

import numpy as np
from matplotlib.figure import Figure

from chinese_nlp_plugin.analysis.classifier import Accuracies
from chinese_nlp_plugin.analysis.findings import ProbeResults
from chinese_nlp_plugin.files import StrPath, check_replaceable, replacing_folder

_OURS = re.compile(r"probes\.(md|json|png)|phrases\.png")


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def _head(*cells: object) -> str:
    return f"{_row(*cells)}\n{'|---' * len(cells)}|"


def _title(name: str, task: Accuracies) -> str:
    return f"{name} (too thin)" if task.thin else name


def _task_rows(results: ProbeResults, layers: Iterable[int]) -> Iterator[str]:
    for probe, task in results.tasks.items():
        cells = [
            f"{task.real[n]:.0f} ({task.shuffled[n]:.0f})" if task.real else "" for n in layers
        ]
        size = f"{sum(task.classes.values())} in {len(task.classes)}"
        margin = f"±{task.margin:.0f}" if task.real else ""
        yield _row(probe.level, _title(probe.name, task), size, margin, *cells)


def tables(results: ProbeResults) -> str:
    """Format the accuracies and the NMI as Markdown tables."""
    layers = range(len(results.agreement))
    lines = [
        "Balanced accuracy by layer, with that on shuffled labels in brackets.\n",
        _head("Level", "Task", "Examples in classes", "Margin", *layers),
        *_task_rows(results, layers),
        f"\nNormalised mutual information of the clusters of {len(results.kinds)} phrases.\n",
        _head("Layer", *layers),
        _row("NMI", *(f"{value:.2f}" for value in results.agreement)),
    ]
    return "\n".join(lines) + "\n"


def _heat_map(results: ProbeResults) -> Figure:
    depth, tasks = len(results.agreement), results.tasks
    figure = Figure(figsize=(4 + 0.75 * depth, 4.2), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    chance = np.array([[100 / max(2, len(task.classes))] for task in tasks.values()])
    for axes, name in zip(panels, ("real", "shuffled"), strict=True):
        values = np.array([getattr(task, name) or [np.nan] * depth for task in tasks.values()])
        above = (values - chance) / (100 - chance)
        image = axes.imshow(above, cmap="Blues", vmin=0, vmax=1, aspect="auto")
        for row, layer in np.argwhere(~np.isnan(values)):
            colour = "white" if above[row, layer] > 0.6 else "black"
            axes.text(layer, row, f"{values[row, layer]:.0f}", c=colour, ha="center", va="center")
        axes.set(title=f"Balanced accuracy, {name} labels", xlabel="Layer", xticks=range(depth))
    names = [f"{probe.level}: {_title(probe.name, task)}" for probe, task in tasks.items()]
    panels[0].set_yticks(range(len(names)), names)
    figure.colorbar(image, label="From chance (0) to perfect (1)")
    return figure


def _phrase_maps(results: ProbeResults) -> Figure:
    figure = Figure(figsize=(1 + 3 * len(results.maps), 3.3), layout="constrained")
    panels, kinds = figure.subplots(1, len(results.maps), squeeze=False)[0], results.kinds
    for axes, (layer, points) in zip(panels, results.maps.items(), strict=True):
        for kind in sorted(set(kinds)):
            axes.scatter(*points[np.array(kinds) == kind].T, s=6, label=kind)
        axes.set(title=f"Layer {layer}, NMI {results.agreement[layer]:.2f}", xticks=[], yticks=[])
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center", markerscale=2)
    return figure


def check_folder(out: StrPath) -> None:
    """Refuse a folder that ``write_report`` could not replace, before any time is spent."""
    check_replaceable(out, _OURS)


def write_report(results: ProbeResults, out: StrPath) -> None:
    """Write the whole folder, or nothing."""
    tasks = {probe.name: asdict(task) for probe, task in results.tasks.items()}
    figures = json.dumps({"tasks": tasks, "nmi": results.agreement}, ensure_ascii=False)
    with replacing_folder(out, _OURS) as folder:
        (folder / "probes.md").write_text(tables(results), encoding="utf-8")
        (folder / "probes.json").write_text(figures + "\n", encoding="utf-8")
        _heat_map(results).savefig(folder / "probes.png", dpi=90)
        _phrase_maps(results).savefig(folder / "phrases.png", dpi=90)
