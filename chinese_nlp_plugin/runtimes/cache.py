"""Finds the user's cache folder, and keeps built int8 graphs there.

An entry is an ordinary ONNX model folder, so its checksums tell whether it is whole. One that is
missing, half written or damaged is simply built again.
"""

from __future__ import annotations

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import platformdirs

from chinese_nlp_plugin.errors import InputError

FOLDER_VARIABLE = "CHINESE_NLP_CACHE"
MOST_BYTES = 1 << 30  # Past this, the least recently used graphs are removed.

Files = Mapping[str, bytes]
Loaded = TypeVar("Loaded")


def cache_folder() -> Path:
    """Return the package's cache folder. It may not exist yet, and may not be writable."""
    chosen = os.environ.get(FOLDER_VARIABLE)
    if chosen:
        return Path(chosen).expanduser()
    return platformdirs.user_cache_path("chinese-nlp", appauthor=False)


def load_cached(key: str, load: Callable[[Path], Loaded], build: Callable[[], Files]) -> Loaded:
    """Load the entry named ``key``, and first build it unless it is there and whole.

    ``load`` must raise ``InputError`` if the folder that it is given is not whole.
    """
    entry = cache_folder() / "graphs" / key
    with suppress(OSError):
        os.utime(entry)  # Marks it as used.
    with suppress(InputError, OSError):
        return load(entry)

    from filelock import FileLock

    files = None
    try:
        entry.mkdir(parents=True, exist_ok=True)
        with FileLock(entry / "lock"):
            with suppress(InputError):  # Another process may have built it while we waited.
                return load(entry)
            files = build()
            _write(entry, files)
        _prune(entry.parent, keep=entry)
        return load(entry)
    except OSError as error:
        print(
            f"cannot keep the int8 model in {entry.parent} ({error.strerror}), so each run will "
            f"build it again; set {FOLDER_VARIABLE} to a folder that you can write to",
            file=sys.stderr,
        )
    with tempfile.TemporaryDirectory() as temporary:
        _write(Path(temporary), files or build())
        return load(Path(temporary))


def _write(folder: Path, files: Files) -> None:
    for name, contents in files.items():
        (folder / name).write_bytes(contents)


def _prune(graphs: Path, keep: Path) -> None:
    """Remove the least recently used entries, until the rest fit ``MOST_BYTES``."""
    with suppress(OSError):  # Another process is pruning too.
        total = 0
        for entry in sorted(graphs.iterdir(), key=os.path.getmtime, reverse=True):
            total += sum(file.stat().st_size for file in entry.glob("*"))
            if total > MOST_BYTES and entry != keep:
                shutil.rmtree(entry, ignore_errors=True)
