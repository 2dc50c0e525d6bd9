"""A pretrained BERT's files: finding them, reading them, and recognising them again."""

from __future__ import annotations

import hashlib
import json
import os
from functools import cached_property
from pathlib import Path
from typing import Any

import huggingface_hub
import safetensors.torch
import torch
from torch import Tensor

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.text.characters import fold
from chinese_nlp_plugin.text.vocabulary import MASK_SYMBOL, SPECIALS, Vocabulary

DEFAULT_BASE = "google-bert/bert-base-chinese"
DEFAULT_FINGERPRINT = "8f9eca2fbab2b39893f32e837ab521215eb24e9b60d444f7f7074d69cf9b8008"
FOLDER_VARIABLE = "CHINESE_NLP_BASE"

_BERT_SPECIALS = ("[CLS]", "[PAD]", "[SEP]", "[UNK]")


def _first_line(error: Exception) -> str:
    return f"{type(error).__name__}: {error}".strip().splitlines()[0]


class BaseEncoder:
    """A model on the hub, or a local folder in the hub's layout."""

    def __init__(self, name: str) -> None:
        self.name = name
        folder = os.environ.get(FOLDER_VARIABLE) if name == DEFAULT_BASE else None
        if folder and not os.path.isdir(folder):
            raise InputError(f"{FOLDER_VARIABLE}={folder}: no such folder")
        self._location = folder or name

    def _find(self, *names: str) -> Path | None:
        """The first of these files that the model has. The cache is tried before the network."""
        if os.path.isdir(self._location):
            paths = (Path(self._location, name) for name in names)
            return next((path for path in paths if path.is_file()), None)
        try:
            cached = [huggingface_hub.try_to_load_from_cache(self.name, name) for name in names]
            for path in cached:
                if isinstance(path, str):
                    return Path(path)
            for name in names:
                try:
                    return Path(huggingface_hub.hf_hub_download(self.name, name))
                except huggingface_hub.errors.EntryNotFoundError as error:
                    if isinstance(error, huggingface_hub.errors.LocalEntryNotFoundError):
                        raise
        except Exception as error:  # The hub client raises its HTTP library's errors as well.
            raise InputError(
                f"cannot download the base model {self.name} ({type(error).__name__}). Check the "
                "name and the network, set HF_ENDPOINT to a mirror, or set "
                f"{FOLDER_VARIABLE} to a folder that holds a copy of {DEFAULT_BASE}"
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
            raise InputError(f"{path}: {_first_line(error)}") from None
        return {"model_type": "bert"} | {k: v for k, v in config.items() if "name_or_path" not in k}

    @cached_property
    def weights(self) -> dict[str, Tensor]:
        """Its tensors, under the names that a bare encoder of today's transformers gives them."""
        path = self._require("model.safetensors", "pytorch_model.bin")
        try:
            if path.name.endswith(".bin"):
                stored = torch.load(path, map_location="cpu", weights_only=True)
            else:
                stored = safetensors.torch.load_file(path)
        except Exception as error:  # Each format has its own ways to fail.
            raise InputError(f"{path}: damaged; fetch it again ({_first_line(error)})") from None
        embeddings = next((name for name in stored if "embeddings.word_embeddings" in name), "")
        prefix = embeddings.partition("embeddings.")[0]
        return {
            name.removeprefix(prefix).replace(".gamma", ".weight").replace(".beta", ".bias"): tensor
            for name, tensor in stored.items()
        }

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the encoder's values, whatever file format holds them."""
        digest = hashlib.sha256()
        for name, tensor in sorted(self.weights.items()):
            if name.startswith(("embeddings.", "encoder.")) and tensor.is_floating_point():
                digest.update(tensor.float().contiguous().numpy().data)
        return digest.hexdigest()

    @cached_property
    def _token_ids(self) -> dict[str, int]:
        """Its id for each token, with the special tokens under our names."""
        specials = _BERT_SPECIALS
        if path := self._find("vocab.txt"):
            tokens = path.read_text(encoding="utf-8").split("\n")
            ids = {token: index for index, token in enumerate(tokens)}
        else:
            from transformers import AutoTokenizer

            tokenizer = AutoTokenizer.from_pretrained(self._location)
            ids = tokenizer.get_vocab()
            specials = tuple(getattr(tokenizer, f"{t}_token") for t in ("cls", "pad", "sep", "unk"))
        if missing := [token for token in specials if token not in ids]:
            raise InputError(f"{self._location}: the base model's vocabulary lacks {missing[0]}")
        ids |= {ours: ids[theirs] for ours, theirs in zip(SPECIALS, specials, strict=True)}
        return ids | {MASK_SYMBOL: ids.get("[MASK]", ids["<unk>"])}

    def vocabulary(self) -> Vocabulary:
        """The single characters that it knows, in their folded forms."""
        return Vocabulary.of(t for t in self._token_ids if len(t) == 1 and fold(t) == t)

    def rows(self, vocabulary: Vocabulary) -> Tensor:
        """For each symbol of ``vocabulary``, its row in the base's embeddings."""
        ids = self._token_ids
        folded = (s if s in ids or len(s) > 1 else fold(s) for s in vocabulary.symbols)
        return torch.tensor([ids.get(symbol, ids["<unk>"]) for symbol in folded])

    def check(self, fingerprint: str | None) -> None:
        """Refuse to stand in for a different base."""
        if self.fingerprint != fingerprint:
            raise InputError(
                f"{self._location}: not the base that this model was trained on "
                f"(its fingerprint is {self.fingerprint[:12]}, not {str(fingerprint)[:12]})"
            )
