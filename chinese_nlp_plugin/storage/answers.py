"""The cache of the networks' answers, so that no window is read twice.

An answer's key is a digest of its question, which holds the window. The key itself is never
stored on disk. A row is found by one digest of the key, and is sealed in libsodium's secret box
under another. So only someone who has the window can read it, and a damaged row counts as missing.
"""

from __future__ import annotations

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

from chinese_nlp_plugin.storage.recent import Recent

MOST_IN_MEMORY = 32_768
MOST_ROWS = 500_000  # Past this, the oldest are removed.

_FILE = "results.sqlite"
_TABLE = "CREATE TABLE IF NOT EXISTS results (name BLOB UNIQUE, sealed BLOB)"
_PATIENCE = 2  # Seconds to wait for another process that is writing.

_Q = TypeVar("_Q")


def digest(value: object) -> bytes:
    """Return a digest of the value's ``repr``."""
    return hashlib.sha256(repr(value).encode()).digest()


class Answers:
    """Keeps the latest ``size`` answers in memory, and all of them in ``folder`` if it is given.

    Threads may share it, and processes may share the folder. A folder that fails counts as empty.
    """

    def __init__(self, folder: Path | None = None, size: int = MOST_IN_MEMORY) -> None:
        self._memory = Recent(size)
        self._database = _Database(folder / _FILE) if folder else None

    def recall(
        self, network: object, questions: Sequence[_Q], ask: Callable[[list[_Q]], Iterable[Any]]
    ) -> list[Any]:
        """Return an answer to each question. ``ask`` gets only the distinct ones that are new.

        The ``repr`` of ``network`` and of a question must hold all that decides the answer. An
        answer must not be changed. From the disk it comes as JSON: a tuple or an array is a list.
        """
        keys = [digest((network, question)) for question in questions]
        known = self._memory.get(keys)
        if self._database and (wanted := set(keys) - known.keys()):
            known |= self._database.get(wanted)
        new = {key: each for key, each in zip(keys, questions, strict=True) if key not in known}
        if new:
            answered = dict(zip(new, ask(list(new.values())), strict=True))
            known |= answered
            if self._database:
                self._database.put(answered)
        self._memory.put(known)
        return [known[key] for key in keys]


class _Database:
    def __init__(self, path: Path) -> None:
        self._path = path

    def get(self, keys: Iterable[bytes]) -> dict[bytes, Any]:
        found = {}
        query = "SELECT CAST(sealed AS BLOB) FROM results WHERE name = ?"
        with suppress(sqlite3.Error, OSError), self._open() as database:
            for key in keys:
                row = database.execute(query, [_name(key)]).fetchone()
                if row and row[0]:
                    with suppress(CryptoError):
                        found[key] = json.loads(_box(key).decrypt(row[0]))
        return found

    def put(self, answers: Mapping[bytes, Any]) -> None:
        rows = [
            (_name(key), _box(key).encrypt(json.dumps(answer, default=np.ndarray.tolist).encode()))
            for key, answer in answers.items()
        ]
        prune = "DELETE FROM results WHERE rowid <= (SELECT max(rowid) FROM results) - ?"
        with suppress(sqlite3.Error, OSError), self._open() as database:
            database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?)", rows)
            database.execute(prune, [MOST_ROWS])

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        """Run one transaction. A file that proves to be damaged is removed, to be made afresh."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self._path, timeout=_PATIENCE)) as database, database:
                database.execute("PRAGMA synchronous = OFF")
                database.execute(_TABLE)
                database.execute("BEGIN")
                yield database
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if "locked" not in str(error):
                self._path.unlink(missing_ok=True)
            raise sqlite3.DatabaseError from error


@cache
def _code_digest() -> bytes:
    """Return a digest of the package's code, which changes more often than its version."""
    files = sorted(Path(__file__).parent.parent.rglob("*.py"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).digest()


def _derived(key: bytes, purpose: bytes, size: int) -> bytes:
    return hashlib.blake2b(_code_digest() + key, digest_size=size, person=purpose).digest()


def _name(key: bytes) -> bytes:
    return _derived(key, b"name", 20)


def _box(key: bytes) -> SecretBox:
    return SecretBox(_derived(key, b"box", SecretBox.KEY_SIZE))
