"""Any stored model, to a model folder, an ONNX folder or a folder for fairseq."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from chinese_nlp_plugin import model_folder
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.model_folder import ENTITIES, SPELLING, ModelSpec
from chinese_nlp_plugin.modules.network import Network
from chinese_nlp_plugin.runtimes import torch_folder


def _new_card(spec: ModelSpec) -> str:
    if spec.job == SPELLING:
        what = "A Transformer-LSE that corrects Chinese spelling.\nRun it with `chinese-nlp correct"
    else:
        labels = ", ".join(sorted({tag[2:] for tag in spec.target[1:]}))
        what = f"A tagger of Chinese entities: {labels}.\nRun it with `chinese-nlp tag"
    base = f"It was trained on the frozen base `{spec.base}`.\n" if spec.base else ""
    return (
        f"# Model card\n\n{what} --model DIR`.\n{base}\n"
        "Before you share it, add its data and their terms, its scores and its weaknesses.\n"
    )


def _open(model: str) -> tuple[Network, str]:
    """The network and card of a checkpoint, a model folder or a shipped model."""
    path = model_folder.locate(model)
    path = path / "model.pt" if (path / "model.pt").is_file() else path
    if path.is_dir():
        folder = model_folder.open_folder(model)
        network, card = torch_folder.read_network(folder), folder.card()
    elif path.exists():
        from chinese_nlp_plugin.checkpoints.convert import network_of  # This loads fairseq.

        network, card = network_of(path), None
    else:
        raise InputError(f"{model}: no such checkpoint or model folder")
    network.spec = torch_folder.portable(network.spec)
    return network, card or _new_card(network.spec)


def export(
    model: str,
    out: Path,
    form: str = "torch",
    half: bool = False,
    min_confidence: float | None = None,
    names: str = ENTITIES,
) -> None:
    """Write ``model`` in the form ``torch``, ``onnx`` or ``fairseq``.

    An ONNX corrector carries the tagger ``names``, with which it protects names.
    """
    network, card = _open(model)
    if min_confidence is not None:
        network.spec = replace(network.spec, min_confidence=min_confidence)
    if form == "fairseq":
        from chinese_nlp_plugin.checkpoints.convert import write_fairseq_folder

        write_fairseq_folder(network, out)
    elif form == "onnx":
        from chinese_nlp_plugin.runtimes.onnx_export import onnx_files

        files = onnx_files(network, card)
        if network.spec.job == SPELLING:
            network, card = _open(names)
            if network.spec.job != ENTITIES:
                raise InputError(f"{names}: a tagger is needed to protect names")
            inner = onnx_files(network, card)
            files.update(
                {f"{model_folder.NAME_TAGGER}/{name}": data for name, data in inner.items()}
            )
        model_folder.write_folder(out, files)
    else:
        model_folder.write_folder(out, torch_folder.network_files(network, card, half))
