"""The corrector that a config file and the user's own word list ask for, as they now stand."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_config_path

from chinese_nlp_plugin.corrector import Corrector
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.project.config import Config, protect_word, read_config, unprotect_word

MAX_WORDS = 5000
MAX_WORD_LENGTH = 100

_NOT_IN_A_WORD = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")

_Stamp = tuple[int, int, int] | None


def _stamp(path: Path | None) -> _Stamp:
    """A value that changes when the file does. None if there is no file."""
    if path is None or not path.exists():
        return None
    status = os.stat(path)
    return status.st_ino, status.st_mtime_ns, status.st_size


@lru_cache(maxsize=64)
def _read(path: Path, stamp: _Stamp) -> Config:
    return read_config(path)


def current_config(path: Path | None) -> Config:
    """The settings of a file, which is read again only when it has changed."""
    return Config() if path is None else _read(path, _stamp(path))


def checked_word(word: str) -> str:
    """The word without white space around it, if it is fit for a list of protected words."""
    word = word.strip()
    if not 0 < len(word) <= MAX_WORD_LENGTH or _NOT_IN_A_WORD.search(word):
        raise InputError(f"a word must be one line of 1 to {MAX_WORD_LENGTH} characters")
    return word


class PersonalWords:
    """The user's protected words, which hold in every project. Processes may share the file."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_config_path("chinese-nlp", appauthor=False) / "words.toml"

    def read(self) -> tuple[str, ...]:
        return current_config(self.path).protect if self.path.exists() else ()

    def add(self, word: str) -> bool:
        """Returns whether the word was new."""
        with self._lock():
            if len(self.read()) >= MAX_WORDS:
                raise InputError(f"the word list is full: it holds {MAX_WORDS:,} words")
            return protect_word(self.path, checked_word(word))

    def delete(self, word: str) -> bool:
        """Returns whether the word was there."""
        with self._lock():
            return unprotect_word(self.path, word.strip())

    def _lock(self) -> FileLock:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        return FileLock(self.path.with_suffix(".lock"))


class Correctors:
    """Makes correctors that share one set of models, and keeps the latest of them."""

    def __init__(self, corrector: Corrector, words: PersonalWords) -> None:
        self._corrector = corrector
        self.words = words
        self._configured = lru_cache(maxsize=32)(self._configure)

    def get(
        self,
        config_path: Path | None,
        checks: tuple[str, ...] | None = None,
        min_confidence: float | None = None,
    ) -> Corrector:
        """``checks`` and ``min_confidence`` win over the config file."""
        stamps = _stamp(config_path), _stamp(self.words.path)
        return self._configured(config_path, checks, min_confidence, stamps)

    def _configure(
        self,
        config_path: Path | None,
        checks: tuple[str, ...] | None,
        min_confidence: float | None,
        stamps: tuple[_Stamp, _Stamp],
    ) -> Corrector:
        config = current_config(config_path)
        config = replace(config, protect=config.protect + self.words.read())
        corrector = config.apply_to(self._corrector)
        return corrector.configured(checks=checks, min_confidence=min_confidence)
