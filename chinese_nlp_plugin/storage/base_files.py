"""Finds and reads a pretrained BERT's files, and checks that they are the ones expected.

Nothing here needs torch, unless the weights are a ``pytorch_model.bin``.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import ml_dtypes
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
POSITIONS = 512  # The fewest that a base may have.

_DEFAULT_VOCABULARY = "8550a78ca2dd304e6a4b45baa9780db8a93cfacc564b4d1c319905db0122f1e4"  # SHA-256
_BERT_SPECIALS = ("[CLS]", "[PAD]", "[SEP]", "[UNK]")
_EMBEDDINGS = r"embeddings\.(word|position)_embeddings"
_TIED = {
    "embeddings.word_embeddings.weight": "cls.predictions.decoder.weight",
    "cls.predictions.bias": "cls.predictions.decoder.bias",
}
# The files of tokenizers that only transformers reads.
_TOKENS = ("tokenizer.json", "vocab.json", "sentencepiece.bpe.model", "spiece.model", "spm.model")
_SETTINGS = ("tokenizer_config.json", "special_tokens_map.json", "added_tokens.json", "merges.txt")

# Keyed by a file's path, size and time of change, so that a base that two models share is
# hashed once.
_fingerprints: dict[tuple[Path, int, int], str] = {}


class _Arrays(Mapping[str, NDArray[Any]]):
    """A file's tensors, named as in transformers' ``BertModel``, and read only on demand."""

    def __init__(self, stored_names: Iterable[str], read: Callable[[str], NDArray[Any]]) -> None:
        self._read = read
        stored_names = list(stored_names)
        embeddings = next((n for n in stored_names if re.search(_EMBEDDINGS, n)), "")
        prefix = embeddings.partition("embeddings.")[0]
        self._stored_names = {}
        for stored in stored_names:
            name = stored.removeprefix(prefix)
            self._stored_names[name.replace(".gamma", ".weight").replace(".beta", ".bias")] = stored
        for name, twin in _TIED.items():  # safetensors keeps either one of two tied tensors.
            if twin in self._stored_names:
                self._stored_names.setdefault(name, self._stored_names[twin])

    def __getitem__(self, name: str) -> NDArray[Any]:
        array = self._read(self._stored_names[name])
        is_float = array.dtype.kind == "f" or array.dtype == ml_dtypes.bfloat16
        return array.astype(np.float32, copy=False) if is_float else array

    def __contains__(self, name: object) -> bool:
        return name in self._stored_names

    def __iter__(self) -> Iterator[str]:
        return iter(self._stored_names)

    def __len__(self) -> int:
        return len(self._stored_names)


def _open_arrays(path: Path) -> _Arrays:
    if path.suffix == ".safetensors":
        file: Any = safetensors.safe_open(path, "numpy")
        return _Arrays(file.keys(), file.get_tensor)

    try:
        torch = require("torch", extra="fairseq")
    except InputError as error:
        raise InputError(f"not a model.safetensors, so {error}", path) from None
    tensors = torch.load(path, map_location="cpu", weights_only=True)

    def read(name: str) -> NDArray[Any]:
        tensor = tensors[name].detach()
        return (tensor.float() if tensor.is_floating_point() else tensor).numpy()

    return _Arrays(tensors, read)


def _damaged(path: Path, error: Exception) -> InputError:
    return InputError(f"damaged; fetch it again ({first_line(error)})", path, code="damaged")


class BaseFiles:
    """A model on the hub, or a local folder in the hub's layout."""

    def __init__(self, name: str) -> None:
        self.name = name
        folder = os.environ.get(FOLDER_VARIABLE) if name == DEFAULT_BASE else None
        if folder and not os.path.isdir(folder):
            raise InputError("no such folder", f"{FOLDER_VARIABLE}={folder}")
        self._location = folder or name
        self._revision = DEFAULT_REVISION if name == DEFAULT_BASE else None
        self._is_announced = name == DEFAULT_BASE

    def _find(self, *names: str) -> Path | None:
        """Return the first of these files that the model has, from the cache if possible."""
        if os.path.isdir(self._location):
            paths = (Path(self._location, name) for name in names)
            return next((path for path in paths if path.is_file()), None)
        try:
            for fetch in (hub.cached, self._download):
                for name in names:
                    if path := fetch(self.name, name, self._revision):
                        return path
        except hub.DownloadError as error:
            if self.name == DEFAULT_BASE:
                cause = f"cannot download the base model {self.name}"
                checks, copy = "the network", f"set {FOLDER_VARIABLE} to"
            else:
                cause = f"{self.name} is no folder, and cannot be downloaded"
                checks, copy = "the name and the network", "name"
            raise InputError(
                f"{cause} ({error}). Check {checks}, set HF_ENDPOINT to a mirror, "
                f"or {copy} a folder that holds a copy"
            ) from error
        return None

    def _download(self, model: str, name: str, revision: str | None) -> Path | None:
        if not self._is_announced:  # The user may have meant a folder, and mistyped it.
            print(f"{model} is no folder, so it is downloaded from {hub.host()}", file=sys.stderr)
            self._is_announced = True
        return hub.download(model, name, revision)

    def _require(self, *names: str) -> Path:
        path = self._find(*names)
        if path is None:
            raise InputError(f"the model has no {' or '.join(names)}", self._location)
        return path

    @cached_property
    def config(self) -> dict[str, Any]:
        """The entries of ``config.json``, but for those that hold a path."""
        path = self._require("config.json")
        try:
            config = dict(json.loads(path.read_bytes()))
        except (ValueError, TypeError) as error:
            raise _damaged(path, error) from None
        return {"model_type": "bert"} | {k: v for k, v in config.items() if "name_or_path" not in k}

    @cached_property
    def weights_path(self) -> Path:
        """The file of weights on this machine."""
        return self._require("model.safetensors", "pytorch_model.bin")

    @cached_property
    def arrays(self) -> Mapping[str, NDArray[Any]]:
        """The weights in fp32, named as in transformers' ``BertModel``."""
        path = self.weights_path
        try:
            return _open_arrays(path)
        except InputError:
            raise
        except Exception as error:  # Each format has its own ways to fail.
            raise _damaged(path, error) from None

    @property
    def fingerprint(self) -> str:
        """A hash of the encoder's values, whatever file format holds them."""
        status = self.weights_path.stat()
        key = self.weights_path.resolve(), status.st_size, status.st_mtime_ns
        if key not in _fingerprints:
            digest = hashlib.sha256()
            for name in sorted(self.arrays):
                if name.startswith(("embeddings.", "encoder.")):
                    array = np.ascontiguousarray(self.arrays[name])
                    digest.update(array.data if array.dtype.kind == "f" else b"")
            _fingerprints[key] = digest.hexdigest()
        return _fingerprints[key]

    @cached_property
    def _tokens(self) -> list[str]:
        """BERT's tokens in the order of their ids. Empty for another kind of tokenizer."""
        # transformers 5 saves only tokenizer.json.
        names = ["vocab.txt"] if self.name == DEFAULT_BASE else ["vocab.txt", "tokenizer.json"]
        if (path := self._find(*names)) is None:
            return []
        try:
            text = path.read_text(encoding="utf-8-sig")
            if path.suffix == ".txt":
                return text.rstrip("\n").split("\n")
            tokenizer = json.loads(text)
            if "[CLS]" not in (ids := tokenizer["model"]["vocab"]) or not isinstance(ids, dict):
                return []
            ids |= {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
            by_id = {index: token for token, index in ids.items()}
            return [by_id.get(index, "") for index in range(max(by_id) + 1)]
        except (ValueError, LookupError, TypeError) as error:
            raise _damaged(path, error) from None

    @property
    def has_default_vocabulary(self) -> bool:
        """Whether the tokens are the default base's. The fingerprint does not cover them."""
        text = "\n".join(self._tokens)
        return hashlib.sha256(text.encode()).hexdigest() == _DEFAULT_VOCABULARY

    @cached_property
    def _token_ids(self) -> dict[str, int]:
        """The id of each token. The special tokens are also there under fairseq's names."""
        specials = _BERT_SPECIALS
        is_altered = self.name == DEFAULT_BASE and not self.has_default_vocabulary
        if is_altered and self.fingerprint == DEFAULT_FINGERPRINT:
            path = self._require("vocab.txt")
            raise InputError(f"not the vocabulary of {DEFAULT_BASE}; fetch it again", path)
        ids = {token: index for index, token in enumerate(self._tokens)}
        if not ids:
            if not self._find(*_TOKENS):
                raise InputError("the model has no vocab.txt or tokenizer.json", self._location)
            transformers = require("transformers", extra="fairseq")
            for name in _TOKENS + _SETTINGS:  # To fetch them, transformers would send the token.
                self._find(name)
            folder = self._require("config.json").parent
            tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
            ids = tokenizer.get_vocab()
            specials = tuple(getattr(tokenizer, f"{t}_token") for t in ("cls", "pad", "sep", "unk"))
        if missing := [token for token in specials if token not in ids]:
            raise InputError(f"the model's vocabulary lacks {missing[0]}", self._location)
        ids |= {ours: ids[theirs] for ours, theirs in zip(SPECIALS, specials, strict=True)}
        return ids | {MASK_SYMBOL: ids.get("[MASK]", ids["<unk>"])}

    def vocabulary(self) -> Vocabulary:
        """Return the model's tokens that are single characters, in their folded forms."""
        return Vocabulary.of(t for t in self._token_ids if len(t) == 1 and fold(t) == t)

    def row_numbers(self, vocabulary: Vocabulary) -> Ids:
        """Return the row of the embeddings for each symbol of ``vocabulary``."""
        ids = self._token_ids
        folded = (s if s in ids or len(s) > 1 else fold(s) for s in vocabulary.symbols)
        return np.array([ids.get(symbol, ids["<unk>"]) for symbol in folded], dtype=np.int64)

    def check(self, fingerprint: str | None) -> None:
        """Raise ``InputError`` unless the weights have this fingerprint."""
        if self.fingerprint != fingerprint:
            raise InputError(
                "not the base that this model was trained on "
                f"(its fingerprint is {self.fingerprint[:12]}, not {str(fingerprint)[:12]})",
                self._location,
            )
