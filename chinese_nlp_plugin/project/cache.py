"""The cache of results, so that a passage that has not changed is not checked again.

A passage's key is a digest of its text and of all else that decides its result. The key itself is
never stored. A row is found by a digest of the key, and is encrypted and signed with the key, so
it can be read only by someone who has the passage, and a damaged row counts as missing.
"""

from __future__ import annotations

import hashlib
import hmac
import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import astuple, replace
from functools import cache
from pathlib import Path
from typing import Any

from chinese_nlp_plugin.results import Correction, Edit
from chinese_nlp_plugin.text.editing import apply_edits

MOST_ROWS = 500_000  # Past this, the oldest are removed.

_FILE = "results.sqlite"
_TABLE = "CREATE TABLE IF NOT EXISTS results (name BLOB UNIQUE, sealed BLOB)"
_SIGNATURE = 16  # Bytes.
_PATIENCE = 2  # Seconds to wait for another process that is writing.


class ResultCache:
    """Any number of processes may share a ``folder``. A cache that fails is an empty one."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / _FILE

    def get(self, keys: Sequence[str], texts: Sequence[str]) -> list[Correction | None]:
        """The correction of each text, where one is stored under its key."""
        found: list[Correction | None] = [None] * len(keys)
        query = "SELECT CAST(sealed AS BLOB) FROM results WHERE name = ?"
        with suppress(sqlite3.Error, OSError), self._open() as database:
            for index, secret in enumerate(map(_secret, keys)):
                row = database.execute(query, [_name(secret)]).fetchone()
                if row and row[0] and (data := _unseal(secret, row[0])):
                    found[index] = _decode(texts[index], data)
        return found

    def put(self, keys: Sequence[str], corrections: Sequence[Correction]) -> None:
        """Store each correction under its key."""
        rows = [
            (_name(secret), _seal(secret, _encode(correction)))
            for secret, correction in zip(map(_secret, keys), corrections, strict=True)
        ]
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
    for path in sorted([*package.rglob("*.py"), *package.rglob("*.txt")]):
        digest.update(path.read_bytes())
    return digest.digest()


def _secret(key: str) -> bytes:
    return _code_digest() + key.encode()


def _name(secret: bytes) -> bytes:
    return hashlib.shake_256(b"name" + secret).digest(20)


def _signature(secret: bytes, data: bytes) -> bytes:
    return hmac.digest(secret, data, "sha256")[:_SIGNATURE]


def _scrambled(secret: bytes, signature: bytes, data: bytes) -> bytes:
    """The data under a stream cipher. Doing this twice gives the data back."""
    stream = hashlib.shake_256(b"stream" + secret + signature).digest(len(data))
    return bytes(byte ^ mask for byte, mask in zip(data, stream, strict=True))


def _seal(secret: bytes, data: bytes) -> bytes:
    signature = _signature(secret, data)
    return signature + _scrambled(secret, signature, data)


def _unseal(secret: bytes, sealed: bytes) -> bytes | None:
    signature = sealed[:_SIGNATURE]
    data = _scrambled(secret, signature, sealed[_SIGNATURE:])
    return data if _signature(secret, data) == signature else None


def _encode(correction: Correction) -> bytes:
    edits, suspects = map(astuple, correction.edits), map(astuple, correction.suspects)
    return json.dumps([list(edits), list(suspects)]).encode()


def _decode(text: str, data: bytes) -> Correction:
    edits, suspects = json.loads(data)
    return replace(apply_edits(text, map(_edit, edits)), suspects=tuple(map(_edit, suspects)))


def _edit(fields: list[Any]) -> Edit:
    edit = Edit(*fields)
    return replace(edit, alternatives=tuple(edit.alternatives))
