"""Reads and writes model folders, which hold no pickle and no path. See docs/formats.md."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import safetensors.numpy
from numpy.typing import NDArray

from chinese_nlp_plugin.errors import InputError, check_version
from chinese_nlp_plugin.files import StrPath, replacing_folder

FORMAT_VERSION = 1
SPELLING, ENTITIES = JOBS = ("spelling", "entities")
SMALL_TAGGER = "entities-small"
SHIPPED = Path(__file__).parents[1] / "pretrained"
DEFAULT_NAME_TAGGER = SHIPPED / SMALL_TAGGER  # It protects people's names from a corrector.

CONFIG, VOCABULARY, CARD = "config.json", "vocabulary.json", "README.md"
WEIGHTS, RERANKER = "model.safetensors", "second_look.safetensors"
NAME_TAGGER = "names"
_OURS = re.compile(
    r"(config|vocabulary)\.json|README\.md|(model|second_look)\.safetensors|\w+\.onnx|names"
)
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)  # OWNER/NAME


@dataclass(frozen=True)
class ModelSpec:
    """Describes a network fully, apart from its trained weights.

    ``target`` is the characters that a corrector writes, or a tagger's tags. ``base`` names the
    frozen encoder that the weights leave out, if they leave one out.
    """

    job: str
    network: dict[str, Any]
    source: list[str]
    target: list[str]
    base: str | None = None
    base_fingerprint: str | None = None
    min_confidence: float = 0.5
    min_suspect_confidence: float = 0.4  # A guess from here up to the threshold is a suspect.
    min_safe_confidence: float | None = None  # An edit from here up is safe. With None, none is.
    joins_latin: bool = False  # Whether consecutive Latin words are read as one token.


@dataclass(frozen=True)
class ModelFolder:
    """A model whose config and vocabulary have been read and checked.

    For a corrector in Hugging Face's layout, ``masked_lm`` is its folder or its name on the hub.
    """

    path: Path
    spec: ModelSpec
    runtime: str
    checksums: dict[str, str]
    masked_lm: str | None = None

    def read(self, name: str) -> bytes:
        """Return the contents of one of the model's files, which must match its checksum."""
        return _read_checked(self.path, name, self.checksums)

    def weights(self) -> dict[str, NDArray[Any]]:
        """Return the stored tensors, by name."""
        if self.masked_lm:
            from chinese_nlp_plugin.storage.masked_lm import MaskedLM

            return MaskedLM(self.masked_lm).weights()
        return safetensors.numpy.load(self.read(WEIGHTS))

    def card(self) -> str | None:
        """Return the model card, or None if its owner has removed it."""
        card = self.path / CARD
        return card.read_text(encoding="utf-8") if card.is_file() else None


def damaged(folder: Path, cause: str) -> InputError:
    """Return the error for a model folder that cannot be used as it is."""
    return InputError(f"damaged model folder: {cause}", folder, code="damaged")


def checksum(path: Path) -> str:
    """Return a file's SHA-256, without holding the file in memory."""
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 18):
            digest.update(block)
    return digest.hexdigest()


def _read_checked(folder: Path, name: str, checksums: Mapping[str, str]) -> bytes:
    try:
        contents = (folder / name).read_bytes()
    except OSError as error:
        raise damaged(folder, f"{name}: {error.strerror}") from None
    if hashlib.sha256(contents).hexdigest() != checksums.get(name):
        raise damaged(folder, f"{name} does not match its checksum")
    return contents


def locate(model: StrPath) -> Path:
    """Return the folder of a shipped model, given its name. Any other name is a path."""
    return SHIPPED / model if model in (*JOBS, SMALL_TAGGER) else Path(model)


def open_folder(model: StrPath, job: str | None = None) -> ModelFolder:
    """Open a model folder, and make sure that it does ``job``.

    A corrector may also be in Hugging Face's layout, in a folder or as ``OWNER/NAME`` on the hub.
    """
    path = locate(model)
    if job == SPELLING and _is_hub_name(model):
        return _open_masked_lm(str(model))
    if path.is_file():
        raise InputError("not a model folder; make one with `chinese-nlp export`", model)
    if not path.is_dir():
        raise InputError("no such model folder", model)
    if not (path / CONFIG).is_file():
        raise InputError(f"not a model folder: it has no {CONFIG}", model)
    try:
        config = json.loads((path / CONFIG).read_bytes())
        if config.keys() & {"model_type", "hidden_size"}:
            if job == ENTITIES:
                raise InputError("only a corrector can be in Hugging Face's layout", model)
            return _open_masked_lm(str(path))
        check_version(config.pop("format_version"), model, FORMAT_VERSION)
        runtime, checksums = config.pop("runtime"), dict(config.pop("checksums"))
        spec = ModelSpec(**config, **json.loads(_read_checked(path, VOCABULARY, checksums)))
        if spec.job not in JOBS or runtime not in ("torch", "onnx"):
            raise ValueError("its job or runtime is impossible")
        floors = spec.min_confidence, spec.min_suspect_confidence, spec.min_safe_confidence or 0
        if not all(0 <= floor <= 1 for floor in floors):
            raise ValueError("its min_confidence, or that of suspects or safe edits, is impossible")
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise damaged(path, f"{CONFIG}: {type(error).__name__}: {error}") from None
    if job is not None and spec.job != job:
        raise InputError(f"this model is for {spec.job}, and one for {job} is needed", model)
    return ModelFolder(path, spec, runtime, checksums)


def _is_hub_name(model: StrPath) -> bool:
    """Whether this is ``OWNER/NAME``. It is a path if it is a ``Path``, or if OWNER is a folder."""
    is_shaped_so = isinstance(model, str) and _HUB_NAME.fullmatch(model) is not None
    return is_shaped_so and not Path(model).parent.is_dir()


def _open_masked_lm(name: str) -> ModelFolder:
    from chinese_nlp_plugin.storage.masked_lm import MaskedLM  # This loads the hub's client.

    model = MaskedLM(name)
    network, vocabulary = model.network(), model.vocabulary()
    spec = ModelSpec(SPELLING, network, list(vocabulary.symbols), list(vocabulary.symbols))
    rows = json.dumps([vocabulary.symbols, model.row_numbers(vocabulary).tolist()]).encode()
    checksums = {
        WEIGHTS: checksum(model.weights_path),
        VOCABULARY: hashlib.sha256(rows).hexdigest(),
    }
    return ModelFolder(Path(name), spec, "torch", checksums, name)


def folder_files(
    spec: ModelSpec, runtime: str, payload: Mapping[str, bytes], card: str
) -> dict[str, bytes]:
    """Return the files of a model folder, by name. ``payload`` is its weights or graphs."""
    config = dict(vars(spec))
    vocabulary = {side: config.pop(side) for side in ("source", "target")}
    files = {**payload, VOCABULARY: json.dumps(vocabulary, ensure_ascii=False).encode()}
    checksums = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    config = {
        "format_version": FORMAT_VERSION,
        "runtime": runtime,
        **config,
        "checksums": checksums,
    }
    return {**files, CONFIG: json.dumps(config, indent=2).encode() + b"\n", CARD: card.encode()}


def write_folder(path: StrPath, files: Mapping[str, bytes]) -> None:
    """Write all of the files or none. Only an empty folder or a model folder is replaced."""
    if Path(path).is_dir() and any(Path(path).iterdir()) and not Path(path, VOCABULARY).exists():
        raise InputError("will not replace a folder that is not a model folder", path)
    with replacing_folder(path, _OURS) as folder:
        for name, contents in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(contents)
