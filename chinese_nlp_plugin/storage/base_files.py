"""A pretrained BERT's files: finding them, reading them, and recognising them again.

Nothing here needs torch, unless the weights are in a form that only torch reads.
"""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
from numpy.typing import NDArray

from chinese_nlp_plugin.decoding.vocabulary import MASK_SYMBOL, SPECIALS, Ids, Vocabulary
from chinese_nlp_plugin.errors import InputError, first_line, require
from chinese_nlp_plugin.storage import hub
from chinese_nlp_plugin.text.characters import fold

DEFAULT_BASE = "google-bert/bert-base-chinese"
DEFAULT_REVISION = "8f23c25b06e129b6c986331a13d8d025a92cf0ea"
DEFAULT_FINGERPRINT = "8f9eca2fbab2b39893f32e837ab521215eb24e9b60d444f7f7074d69cf9b8008"
FOLDER_VARIABLE = "CHINESE_NLP_BASE"

_DEFAULT_VOCABULARY = "8550a78ca2dd304e6a4b45baa9780db8a93cfacc564b4d1c319905db0122f1e4"  # SHA-256
_BERT_SPECIALS = ("[CLS]", "[PAD]", "[SEP]", "[UNK]")
_TOKENIZER_FILES = (
    *("tokenizer.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"),
    *("vocab.json", "merges.txt", "sentencepiece.bpe.model", "spiece.model", "spm.model"),
)

# By a file's path, size and time of change. A corrector and its tagger stand on the same base.
_fingerprints: dict[tuple[Path, int, int], str] = {}


class _Arrays(Mapping[str, NDArray[Any]]):
    """A file's tensors, under the names that a bare encoder of today's transformers gives them.

    Each is read when it is asked for.
    """

    def __init__(self, stored_names: Iterable[str], read: Callable[[str], NDArray[Any]]) -> None:
        self._read = read
        stored_names = list(stored_names)
        embeddings = next((n for n in stored_names if "embeddings.word_embeddings" in n), "")
        prefix = embeddings.partition("embeddings.")[0]
        self._stored_names = {}
        for stored in stored_names:
            name = stored.removeprefix(prefix)
            self._stored_names[name.replace(".gamma", ".weight").replace(".beta", ".bias")] = stored

    def __getitem__(self, name: str) -> NDArray[Any]:
        array = self._read(self._stored_names[name])
        return array.astype(np.float32, copy=False) if array.dtype.kind == "f" else array

    def __contains__(self, name: object) -> bool:
        return name in self._stored_names

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored_names)

    def __len__(self) -> int:
        return len(self._stored_names)


def _open_arrays(path: Path) -> _Arrays:
    if path.suffix == ".safetensors":
        file: Any = safetensors.safe_open(path, "numpy")
        names = file.keys()
        if not any(file.get_slice(name).get_dtype() == "BF16" for name in names):
            return _Arrays(names, file.get_tensor)

    try:
        torch = require("torch", extra="fairseq")  # numpy reads neither a pickle nor bf16.
    except InputError as error:
        raise InputError(f"{path}: not a model.safetensors in fp32 or fp16, so {error}") from None
    from safetensors.torch import load_file

    if path.suffix == ".safetensors":
        tensors = load_file(path)
    else:
        tensors = torch.load(path, map_location="cpu", weights_only=True)

    def read(name: str) -> NDArray[Any]:
        tensor = tensors[name].detach()
        return (tensor.float() if tensor.is_floating_point() else tensor).numpy()

    return _Arrays(tensors, read)


class BaseFiles:
    """A model on the hub, or a local folder in the hub's layout."""

    def __init__(self, name: str) -> None:
        self.name = name
        folder = os.environ.get(FOLDER_VARIABLE) if name == DEFAULT_BASE else None
        if folder and not os.path.isdir(folder):
            raise InputError(f"{FOLDER_VARIABLE}={folder}: no such folder")
        self._location = folder or name
        self._revision = DEFAULT_REVISION if name == DEFAULT_BASE else None

    def _find(self, *names: str) -> Path | None:
        """The first of these files that the model has. The cache is tried before the network."""
        if os.path.isdir(self._location):
            paths = (Path(self._location, name) for name in names)
            return next((path for path in paths if path.is_file()), None)
        try:
            for fetch in (hub.cached, hub.download):
                for name in names:
                    if path := fetch(self.name, name, self._revision):
                        return path
        except hub.DownloadError as error:
            copy = f"set {FOLDER_VARIABLE} to" if self.name == DEFAULT_BASE else "name"
            raise InputError(
                f"cannot download the base model {self.name} ({error}). Check the name and the "
                f"network, set HF_ENDPOINT to a mirror, or {copy} a folder that holds a copy"
            ) from error
        return None

    def _require(self, *names: str) -> Path:
        path = self._find(*names)
        if path is None:
            raise InputError(f"{self._location}: the base model has no {' or '.join(names)}")
        return path

    @cached_property
    def config(self) -> dict[str, Any]:
        """Its ``config.json``, less the entries that describe where it came from."""
        path = self._require("config.json")
        try:
            config = json.loads(path.read_bytes())
        except ValueError as error:
            raise InputError(f"{path}: {first_line(error)}") from None
        return {"model_type": "bert"} | {k: v for k, v in config.items() if "name_or_path" not in k}

    @cached_property
    def _weights_path(self) -> Path:
        return self._require("model.safetensors", "pytorch_model.bin")

    @cached_property
    def arrays(self) -> Mapping[str, NDArray[Any]]:
        """Its weights in fp32, under the names that a bare encoder of transformers gives them."""
        path = self._weights_path
        try:
            return _open_arrays(path)
        except InputError:
            raise
        except Exception as error:  # Each format has its own ways to fail.
            raise InputError(f"{path}: damaged; fetch it again ({first_line(error)})") from None

    @property
    def fingerprint(self) -> str:
        """A hash of the encoder's values, whatever file format holds them."""
        status = self._weights_path.stat()
        key = self._weights_path.resolve(), status.st_size, status.st_mtime_ns
        if key not in _fingerprints:
            digest = hashlib.sha256()
            for name in sorted(self.arrays):
                if name.startswith(("embeddings.", "encoder.")):
                    array = np.ascontiguousarray(self.arrays[name])
                    digest.update(array.data if array.dtype.kind == "f" else b"")
            _fingerprints[key] = digest.hexdigest()
        return _fingerprints[key]

    @cached_property
    def _vocabulary_text(self) -> str | None:
        """Its ``vocab.txt``, however an editor or git has saved the ends of its lines."""
        path = self._find("vocab.txt")
        try:
            return path.read_text(encoding="utf-8-sig").rstrip("\n") if path else None
        except UnicodeError as error:
            raise InputError(f"{path}: damaged; fetch it again ({first_line(error)})") from None

    @property
    def has_default_vocabulary(self) -> bool:
        """Whether its tokens are the default base's, in their order. No fingerprint covers them."""
        text = self._vocabulary_text or ""
        return hashlib.sha256(text.encode()).hexdigest() == _DEFAULT_VOCABULARY

    @cached_property
    def _token_ids(self) -> dict[str, int]:
        """Its id for each token, with the special tokens under our names."""
        specials = _BERT_SPECIALS
        is_altered = self.name == DEFAULT_BASE and not self.has_default_vocabulary
        if is_altered and self.fingerprint == DEFAULT_FINGERPRINT:
            path = self._require("vocab.txt")
            raise InputError(f"{path}: not the vocabulary of {DEFAULT_BASE}; fetch it again")
        if self._vocabulary_text is not None:
            ids = {token: index for index, token in enumerate(self._vocabulary_text.split("\n"))}
        else:
            transformers = require("transformers", extra="fairseq")
            for name in _TOKENIZER_FILES:  # transformers would send the user's token for them.
                self._find(name)
            folder = self._require("config.json").parent
            tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
            ids = tokenizer.get_vocab()
            specials = tuple(getattr(tokenizer, f"{t}_token") for t in ("cls", "pad", "sep", "unk"))
        if missing := [token for token in specials if token not in ids]:
            raise InputError(f"{self._location}: the base model's vocabulary lacks {missing[0]}")
        ids |= {ours: ids[theirs] for ours, theirs in zip(SPECIALS, specials, strict=True)}
        return ids | {MASK_SYMBOL: ids.get("[MASK]", ids["<unk>"])}

    def vocabulary(self) -> Vocabulary:
        """The single characters that it knows, in their folded forms."""
        return Vocabulary.of(t for t in self._token_ids if len(t) == 1 and fold(t) == t)

    def row_numbers(self, vocabulary: Vocabulary) -> Ids:
        """For each symbol of ``vocabulary``, its row in the base's embeddings."""
        ids = self._token_ids
        folded = (s if s in ids or len(s) > 1 else fold(s) for s in vocabulary.symbols)
        return np.array([ids.get(symbol, ids["<unk>"]) for symbol in folded], dtype=np.int64)

    def check(self, fingerprint: str | None) -> None:
        """Refuse to stand in for a different base."""
        if self.fingerprint != fingerprint:
            raise InputError(
                f"{self._location}: not the base that this model was trained on "
                f"(its fingerprint is {self.fingerprint[:12]}, not {str(fingerprint)[:12]})"
            )
