"""One sentence's self-attention in the encoders of several correctors.

python attention_picture.py PICTURE SENTENCE TITLE=MODEL-FOLDER...
"""

from __future__ import annotations

import sys
from pathlib import Path

import pages
import torch
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from torch import Tensor

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.modules.attention import SelfAttention
from chinese_nlp_plugin.modules.corrector.network import LSENetwork
from chinese_nlp_plugin.runtimes.torch.folder import read_network
from chinese_nlp_plugin.storage.model_folder import SPELLING, open_folder


def font_for(text: str) -> font_manager.FontProperties:
    """A font of this machine that has all the characters. matplotlib's own have no Chinese."""
    paths = [font_manager.findfont("sans"), *sorted(font_manager.findSystemFonts())]
    for path in sorted(paths, key=lambda path: "Regular" not in path):
        try:
            font = font_manager.get_font(path)
        except RuntimeError:  # FreeType cannot scale bitmap fonts, such as those of emoji.
            continue
        if all(font.get_char_index(ord(character)) for character in text):
            return font_manager.FontProperties(fname=path)
    raise InputError(f"no font has all of {text}: install Noto Sans CJK, and run this again")


@torch.no_grad()
def attention(model: str, text: str) -> list[Tensor]:
    """For each layer, the mean over its heads: (characters, characters)."""
    network = read_network(open_folder(model, SPELLING))
    assert isinstance(network, LSENetwork)
    found: list[Tensor] = []
    for module in network.encoder.modules():
        if isinstance(module, SelfAttention):
            module.register_forward_pre_hook(
                lambda module, inputs: found.append(module.weights(*inputs)[0].mean(dim=0))
            )
    network.encoder(torch.from_numpy(network.source.encode(text))[None])
    characters = slice(-len(text) - 1, -1)  # Without [CLS] and the end of the sentence.
    return [weights[characters, characters] for weights in found]


def draw(text: str, models: dict[str, str]) -> Figure:
    font = font_for(text)
    maps = {title: attention(model, text) for title, model in models.items()}
    depth = max(map(len, maps.values()))
    top = max(float(weights.max()) for layers in maps.values() for weights in layers)
    layout = ConstrainedLayoutEngine(w_pad=0.1, h_pad=0.1)
    figure = Figure(figsize=(1 + 3 * len(maps), 3 * depth), layout=layout)
    panels = figure.subplots(depth, len(maps), squeeze=False)
    for column, (title, layers) in enumerate(maps.items()):
        for row, weights in enumerate(layers):
            axes = panels[row, column]
            image = axes.imshow(weights.numpy(), cmap="Blues", vmin=0, vmax=top)
            axes.set_title(f"{title}, layer {row + 1}")
            axes.set_xticks(range(len(text)), text, fontproperties=font)
            axes.set_yticks(range(len(text)), text, fontproperties=font)
    figure.colorbar(image, ax=panels, label="Attention of the row's character to the column's")
    return figure


if __name__ == "__main__":
    picture, sentence, *named = sys.argv[1:]
    try:
        pages.save(draw(sentence, dict(name.split("=", 1) for name in named)), Path(picture))
    except InputError as error:
        sys.exit(f"{Path(sys.argv[0]).name}: {error}")
