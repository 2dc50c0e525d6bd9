"""The cache of results, so that a passage that has not changed is not checked again.

A passage's key is a digest of its text and of all else that decides its result. The key itself is
never stored. A row is found by a digest of the key, and is sealed in libsodium's secret box under
another. So it can be read only by someone who has the passage, and a damaged row counts as missing.
"""

from __future__ import annotations

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import astuple, replace
from functools import cache
from pathlib import Path
from typing import Any

from nacl.exceptions import CryptoError
from nacl.secret import SecretBox

from chinese_nlp_plugin.engine.jobs import Found
from chinese_nlp_plugin.results import Edit

MOST_ROWS = 500_000  # Past this, the oldest are removed.

_FILE = "results.sqlite"
_TABLE = "CREATE TABLE IF NOT EXISTS results (name BLOB UNIQUE, sealed BLOB)"
_CODE_AND_LISTS = (".py", ".txt", ".tsv", ".csv", ".toml")
_PATIENCE = 2  # Seconds to wait for another process that is writing.


class ResultCache:
    """Any number of processes may share a ``folder``. A cache that fails is an empty one."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / _FILE

    def get(self, keys: Iterable[str]) -> dict[str, Found]:
        """The edits and suspects that are stored under any of the keys."""
        found = {}
        query = "SELECT CAST(sealed AS BLOB) FROM results WHERE name = ?"
        with suppress(sqlite3.Error, OSError), self._open() as database:
            for key in keys:
                row = database.execute(query, [_name(key)]).fetchone()
                if row and row[0]:
                    with suppress(CryptoError):
                        found[key] = _decode(_box(key).decrypt(row[0]))
        return found

    def put(self, entries: Mapping[str, Found]) -> None:
        """Store the edits and suspects under each key."""
        rows = [(_name(key), _box(key).encrypt(_encode(found))) for key, found in entries.items()]
        prune = "DELETE FROM results WHERE rowid <= (SELECT max(rowid) FROM results) - ?"
        with suppress(sqlite3.Error, OSError), self._open() as database:
            database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?)", rows)
            database.execute(prune, [MOST_ROWS])

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        """One transaction. A file that proves to be damaged is removed, to be made afresh."""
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
    """A digest of the package's code and lists, which change more often than its version."""
    package = Path(__file__).parent.parent
    digest = hashlib.sha256()
    for path in sorted(package.rglob("*")):
        if path.suffix in _CODE_AND_LISTS:
            digest.update(path.read_bytes())
    return digest.digest()


def _derived(key: str, purpose: bytes, size: int) -> bytes:
    return hashlib.blake2b(_code_digest() + key.encode(), digest_size=size, person=purpose).digest()


def _name(key: str) -> bytes:
    return _derived(key, b"name", 20)


def _box(key: str) -> SecretBox:
    return SecretBox(_derived(key, b"box", SecretBox.KEY_SIZE))


def _encode(found: Found) -> bytes:
    return json.dumps(found, default=astuple).encode()


def _decode(data: bytes) -> Found:
    return [tuple(map(_edit, edits)) for edits in json.loads(data)]


def _edit(fields: list[Any]) -> Edit:
    edit = Edit(*fields)
    return replace(edit, alternatives=tuple(edit.alternatives))
