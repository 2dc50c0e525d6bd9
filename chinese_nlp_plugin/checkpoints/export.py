"""Exporting a checkpoint or a model as a model folder, an ONNX folder or a folder for fairseq."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.modules.network import Network
from chinese_nlp_plugin.runtimes.torch.folder import (
    portable,
    read_network,
    stored_arrays,
    torch_payload,
)
from chinese_nlp_plugin.storage import model_folder
from chinese_nlp_plugin.storage.model_folder import (
    CARD,
    ENTITIES,
    NAME_TAGGER,
    RERANKER,
    SPELLING,
    ModelSpec,
)


@dataclass(frozen=True)
class _Source:
    """A network to export, and the files that are copied with it."""

    network: Network
    card: bytes | None
    extras: dict[str, bytes]


def export(
    model: str,
    out: Path,
    form: str = "torch",
    half: bool = False,
    min_confidence: float | None = None,
    names: str = str(model_folder.DEFAULT_NAME_TAGGER),
) -> list[Path]:
    """Write ``model`` in the form ``torch``, ``onnx`` or ``fairseq``.

    An ONNX corrector carries the tagger ``names``, with which it protects names.
    Returns the model cards in ``out`` that were kept, because their owner has edited them.
    """
    source = _open(model)
    if min_confidence is not None:
        source.network.spec = replace(source.network.spec, min_confidence=min_confidence)
    if form == "fairseq":
        from chinese_nlp_plugin.checkpoints.convert import write_fairseq_folder

        write_fairseq_folder(source.network, out, min_confidence)
        return []

    files = _folder_files(source, form, half)
    if form == "onnx" and source.network.spec.job == SPELLING:
        tagger = _open(names)
        if tagger.network.spec.job != ENTITIES:
            raise InputError("a tagger is needed to protect names", names)
        for name, contents in _folder_files(tagger, form, half).items():
            files[f"{NAME_TAGGER}/{name}"] = contents

    kept = []
    for name in (CARD, f"{NAME_TAGGER}/{CARD}"):
        card = _read_card(out / name)
        if name in files and card and card != files[name] and _is_edited(card, (out / name).parent):
            files[name] = card
            kept.append(out / name)
    model_folder.write_folder(out, files)
    return kept


def _open(model: str) -> _Source:
    """Open a checkpoint, a model folder or a shipped model."""
    path = model_folder.locate(model)
    path = path / "model.pt" if (path / "model.pt").is_file() else path
    if path.is_dir():
        folder = model_folder.open_folder(model)
        extras = {name: folder.read(name) for name in folder.checksums if name == RERANKER}
        source = _Source(read_network(folder), _read_card(path / CARD), extras)
    elif path.exists():
        from chinese_nlp_plugin.checkpoints.convert import network_of  # This loads fairseq.

        source = _Source(network_of(path), card=None, extras={})
    else:
        raise InputError("no such checkpoint or model folder", model)
    source.network.spec = portable(source.network.spec)
    return source


def _folder_files(source: _Source, runtime: str, half: bool) -> dict[str, bytes]:
    spec = source.network.spec
    if runtime == "onnx":
        from chinese_nlp_plugin.runtimes.onnx.export import onnx_payload

        payload = onnx_payload(spec, stored_arrays(source.network))
        spec = replace(spec, base=None, base_fingerprint=None)
    else:
        payload = torch_payload(source.network, half)
    files = model_folder.folder_files(spec, runtime, payload | source.extras, _new_card(spec))
    return files | {CARD: source.card or files[CARD]}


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


def _read_card(path: Path) -> bytes | None:
    """Read a model card as bytes, since its owner may have saved it in any encoding."""
    return path.read_bytes() if path.is_file() else None


def _is_edited(card: bytes, folder: Path) -> bool:
    """Return whether a card differs from the one that ``export`` writes, and from shipped ones."""
    ours = [path.read_bytes() for path in model_folder.SHIPPED.glob(f"*/{CARD}")]
    with suppress(InputError):  # The folder may be damaged, and its card is still worth keeping.
        ours.append(_new_card(model_folder.open_folder(folder).spec).encode())
    return card not in ours
