"""The user's own list of protected words, which the servers obey."""

from __future__ import annotations

import re
from pathlib import Path

from filelock import FileLock
from platformdirs import user_config_path

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.settings.config import Config, current_config, protect_word, unprotect_word

MAX_WORDS = 5000
MAX_WORD_LENGTH = 100

_NOT_IN_A_WORD = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def checked_word(word: str) -> str:
    """Return the word without white space around it, or refuse it as a protected word."""
    word = word.strip()
    if not 0 < len(word) <= MAX_WORD_LENGTH or _NOT_IN_A_WORD.search(word):
        raise InputError(
            f"a word must be one line of 1 to {MAX_WORD_LENGTH} characters", code="bad-word"
        )
    return word


class PersonalWords:
    """The user's protected words, which hold in every project. Processes may share the file."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or user_config_path("chinese-nlp", appauthor=False) / "words.toml"

    def read(self) -> tuple[str, ...]:
        return current_config(self.path).protect if self.path.exists() else ()

    def as_config(self) -> Config:
        """Return the words as a config, to lay over that of a project."""
        return Config(protect=self.read())

    def add(self, word: str) -> bool:
        """Protect a word, and return whether it was new."""
        with self._lock():
            if len(self.read()) >= MAX_WORDS:
                raise InputError(
                    f"the word list is full: it holds {MAX_WORDS:,} words", code="word-list-full"
                )
            return protect_word(self.path, checked_word(word))

    def delete(self, word: str) -> bool:
        """Stop protecting a word, and return whether it was there."""
        with self._lock():
            return unprotect_word(self.path, word.strip())

    def _lock(self) -> FileLock:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        return FileLock(self.path.with_suffix(".lock"))
