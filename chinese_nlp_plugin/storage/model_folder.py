"""The stored form of a model: a folder with no pickle and no path in it. See docs/formats.md."""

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


@dataclass(frozen=True)
class ModelSpec:
    """All that is needed to rebuild a network, but for its trained weights.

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


@dataclass(frozen=True)
class ModelFolder:
    """A folder that has been found, and whose small files have been read and checked."""

    path: Path
    spec: ModelSpec
    runtime: str
    checksums: dict[str, str]

    def read(self, name: str) -> bytes:
        """The contents of one of the model's files, exactly as they were written."""
        return _read_checked(self.path, name, self.checksums)

    def weights(self) -> dict[str, NDArray[Any]]:
        """The stored tensors, by name."""
        return safetensors.numpy.load(self.read(WEIGHTS))

    def card(self) -> str | None:
        """The model card, which its owner may have edited or removed."""
        card = self.path / CARD
        return card.read_text(encoding="utf-8") if card.is_file() else None


def _damaged(folder: Path, cause: str) -> InputError:
    return InputError(f"{folder}: damaged model folder: {cause}")


def _read_checked(folder: Path, name: str, checksums: Mapping[str, str]) -> bytes:
    try:
        contents = (folder / name).read_bytes()
    except OSError as error:
        raise _damaged(folder, f"{name}: {error.strerror}") from None
    if hashlib.sha256(contents).hexdigest() != checksums.get(name):
        raise _damaged(folder, f"{name} does not match its checksum")
    return contents


def locate(model: StrPath) -> Path:
    """``spelling``, ``entities`` and ``entities-small`` name shipped models. All else is a path."""
    return SHIPPED / model if model in (*JOBS, SMALL_TAGGER) else Path(model)


def open_folder(model: StrPath, job: str | None = None) -> ModelFolder:
    """Open a model folder, and make sure that it does ``job``."""
    path = locate(model)
    if path.is_file():
        raise InputError(f"{model}: not a model folder; make one with `chinese-nlp export`")
    if not path.is_dir():
        raise InputError(f"{model}: no such model folder")
    if not (path / CONFIG).is_file():
        raise InputError(f"{model}: not a model folder: it has no {CONFIG}")
    try:
        config = json.loads((path / CONFIG).read_bytes())
        check_version(config.pop("format_version"), model, FORMAT_VERSION)
        runtime, checksums = config.pop("runtime"), dict(config.pop("checksums"))
        spec = ModelSpec(**config, **json.loads(_read_checked(path, VOCABULARY, checksums)))
        if not (
            spec.job in JOBS and runtime in ("torch", "onnx") and 0 <= spec.min_confidence <= 1
        ):
            raise ValueError("its job, runtime or min_confidence is impossible")
        if not 0 <= spec.min_suspect_confidence <= 1:
            raise ValueError("its min_suspect_confidence is impossible")
    except InputError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise _damaged(path, f"{CONFIG}: {type(error).__name__}: {error}") from None
    if job is not None and spec.job != job:
        raise InputError(f"{model}: this model is for {spec.job}, and one for {job} is needed")
    return ModelFolder(path, spec, runtime, checksums)


def folder_files(
    spec: ModelSpec, runtime: str, payload: Mapping[str, bytes], card: str
) -> dict[str, bytes]:
    """The files of a model folder, by name. ``payload`` is its weights or graphs."""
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
    """Write the files all or nothing. Only an empty folder or a model folder is replaced."""
    if Path(path).is_dir() and any(Path(path).iterdir()) and not Path(path, VOCABULARY).exists():
        raise InputError(f"{path}: will not replace a folder that is not a model folder")
    with replacing_folder(path, _OURS) as folder:
        for name, contents in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(contents)
