"""The recipes' pictures. Each function draws on a matplotlib figure that ``save`` gives it."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from runs import Run, Table

from chinese_nlp_plugin.errors import InputError, require
from chinese_nlp_plugin.storage.model_folder import open_folder

ATTENTION_OF = ("Transformer", "LSE", "LSE-local", "LSE+-local")


def save(path: Path, draw: Callable[..., None], *arguments: Any) -> None:
    """Draw a picture, or say what it lacks. The tables do not depend on it."""
    try:
        figure = require("matplotlib.figure", extra="analysis").Figure(layout="constrained")
        draw(figure, *arguments)
        figure.savefig(path, dpi=90)
    except InputError as error:
        print(f"{path} is not drawn: {error}", file=sys.stderr)


def against_baseline(figure: Any, tables: Mapping[str, Table], *leave_out: str) -> None:
    """Draw each row's F1 less the baseline's, with its interval, over the spread of the seeds."""
    figure.set_size_inches(3 + 3.5 * len(tables), 2.6)
    panels = figure.subplots(1, len(tables), sharey=True, squeeze=False)[0]
    for axes, (title, table) in zip(panels, tables.items(), strict=True):
        names = [name for name in table.seeds if name not in (table.baseline, *leave_out)]
        for row, name in enumerate(reversed(names)):
            found = table.difference(name, table.baseline)
            axes.plot(found.interval, [row, row], "C0", found.value, row, "C0o")
            axes.axvspan(-found.spread, found.spread, color="0.9", zorder=0)
        axes.axvline(0, color="0.4", linewidth=1)
        axes.set_yticks(range(len(names)), names[::-1])
        axes.set(title=title, xlabel=f"F1 less that of {table.baseline}", ymargin=0.2)
    figure.supxlabel("Lines: 95% intervals. Grey: the spread of the baseline's seeds.", size=9)


def learning_curves(figure: Any, table: Table) -> None:
    """Draw each run's validation F1 against its updates. The baseline's seeds are grey."""
    figure.set_size_inches(7, 3.6)
    axes = figure.subplots()
    for title, run in table.rows().items():
        curve, colour = run.learning_curve(), "0.6" if run in table.seeds[table.baseline] else None
        axes.plot(list(curve), list(curve.values()), color=colour, label=title)
    axes.set(xlabel="Updates", ylabel="Validation F1")
    figure.legend(loc="outside right upper")


def by_depth(figure: Any, table: Table) -> None:
    """Draw the test F1 and the time of an epoch against the number of BERT's layers."""
    figure.set_size_inches(8, 2.8)
    depths, others = sorted(map(int, table.seeds)), table.seeds[table.baseline][1:]
    measures = {"Test F1": Run.score, "Seconds an epoch": Run.epoch_seconds}
    for axes, (title, of) in zip(figure.subplots(1, 2), measures.items(), strict=True):
        axes.plot(depths, [of(table[str(depth)]) for depth in depths], "C0o-", label="seed 1")
        axes.plot([int(table.baseline)] * len(others), list(map(of, others)), "C1x", label="others")
        axes.set(title=title, xlabel="BERT's layers", xticks=depths)
    axes.legend()


def attention(figure: Any, table: Table, text: str) -> None:
    """Draw one sentence's self-attention in each encoder layer of several correctors."""
    font, names = _font_for(text), [name for name in table.seeds if name in ATTENTION_OF]
    maps = {name: _attention(table[name], text) for name in names or table.seeds}
    depth = max(map(len, maps.values()))
    top = max(weights.max() for layers in maps.values() for weights in layers)
    figure.set_size_inches(1 + 3 * len(maps), 3 * depth)
    panels = figure.subplots(depth, len(maps), squeeze=False)
    for column, (name, layers) in enumerate(maps.items()):
        for row, weights in enumerate(layers):
            axes = panels[row, column]
            image = axes.imshow(weights, cmap="Blues", vmin=0, vmax=top)
            axes.set_title(f"{name}, layer {row + 1}")
            axes.set_xticks(range(len(text)), text, fontproperties=font)
            axes.set_yticks(range(len(text)), text, fontproperties=font)
    figure.colorbar(image, ax=panels, label="Attention of the row's character to the column's")


def _attention(run: Run, text: str) -> list[Any]:
    """Return each encoder layer's attention, as the mean over heads: (characters, characters)."""
    import torch

    from chinese_nlp_plugin.runtimes.torch.folder import read_network

    network: Any = read_network(open_folder(run.folder / "model")).requires_grad_(False)
    found: list[torch.Tensor] = []
    for layer in network.encoder.layers:
        layer.attention.inner.register_forward_pre_hook(
            lambda module, inputs: found.append(module.weights(*inputs)[0].mean(dim=0))
        )
    network.encoder(torch.from_numpy(network.source.encode(text))[None])
    return [weights[:-1, :-1].numpy() for weights in found]  # Without the end of the sentence.


def _font_for(text: str) -> Any:
    """Find a font of this machine that has all the characters. matplotlib's own have no Chinese."""
    from matplotlib import font_manager

    paths = [font_manager.findfont("sans"), *sorted(font_manager.findSystemFonts())]
    for path in sorted(paths, key=lambda path: "Regular" not in path):
        try:
            font = font_manager.get_font(path)
        except RuntimeError:  # FreeType cannot scale bitmap fonts, such as those of emoji.
            continue
        if all(font.get_char_index(ord(character)) for character in text):
            return font_manager.FontProperties(fname=path)
    raise InputError(f"no font has all of {text}: install Noto Sans CJK, and run this again")
