"""Writing a file or a folder so that a failure leaves the old one as it was."""

from __future__ import annotations

import io
import os
import re
import shutil
import signal
import threading
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files.opening import StrPath

_TEMPORARY = re.compile(r"\..*\.[0-9a-f]{8}\.tmp")
_STOPPING = [stop for stop in signal.Signals if stop.name in ("SIGTERM", "SIGHUP")]


def _temporary_name(target: Path) -> str:
    return f".{target.name[:40]}.{uuid.uuid4().hex[:8]}.tmp"


def _exit(number: int, _frame: object) -> None:
    raise SystemExit(128 + number)


@contextmanager
def _exiting_on_signals() -> Iterator[None]:
    """Make the signals that would end the process at once run its ``finally`` blocks first."""
    taken = []
    if threading.current_thread() is threading.main_thread():
        taken = [stop for stop in _STOPPING if signal.getsignal(stop) is signal.SIG_DFL]
    for stop in taken:
        signal.signal(stop, _exit)
    try:
        yield
    finally:
        for stop in taken:
            signal.signal(stop, signal.SIG_DFL)


@contextmanager
def _blaming(path: StrPath) -> Iterator[None]:
    """Make an ``OSError`` name the user's ``path``, and not a temporary one or none."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None


class _Output(io.FileIO):
    """A file whose failures to write name ``shown``."""

    def __init__(self, path: StrPath, mode: str, shown: StrPath) -> None:
        self._shown = shown
        with _blaming(shown):
            super().__init__(path, mode)

    def write(self, data: Any) -> int:
        with _blaming(self._shown):
            return super().write(data)


@contextmanager
def replacing_file(path: StrPath) -> Iterator[BinaryIO]:
    """Yield a stream whose contents become those of ``path`` once they are complete.

    The file keeps its permissions, its owner and its symbolic links. A device or a pipe is
    simply written to.
    """
    if os.path.exists(path) and not os.path.isfile(path):
        with io.BufferedWriter(_Output(path, "w", path)) as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    temporary = target.with_name(_temporary_name(target))
    with _blaming(path):
        target.parent.mkdir(parents=True, exist_ok=True)
    with _exiting_on_signals():
        try:
            with io.BufferedWriter(_Output(temporary, "x", path)) as stream:
                if target.exists():
                    with _blaming(path):
                        _make_like(temporary, target, path)
                yield stream
                with _blaming(path):
                    stream.flush()
                    os.fsync(stream.fileno())
            with _blaming(path):
                temporary.replace(target)
        finally:
            if os.path.exists(temporary):
                temporary.unlink()


def _make_like(new: Path, old: Path, shown: StrPath) -> None:
    """Give ``new`` the permissions and owner of ``old``, or refuse to replace ``old``.

    Writing into the old file would keep its links and owner, but a crash could leave half of it.
    """
    wanted, made = old.stat(), new.stat()
    if wanted.st_nlink > 1:
        raise InputError("not replaced: it has hard links, which would keep the old text", shown)
    shutil.copystat(old, new)
    if (made.st_uid, made.st_gid) != (wanted.st_uid, wanted.st_gid):
        try:
            os.chown(new, wanted.st_uid, wanted.st_gid)
        except OSError:  # Only root may give a file away.
            raise InputError("not replaced: it would lose its owner", shown) from None


def check_replaceable(path: StrPath, ours: re.Pattern[str]) -> None:
    """Refuse to replace a folder unless ``ours`` matches the name of everything in it."""
    target = Path(path)
    if not target.exists():
        return
    if not target.is_dir():
        raise InputError("this is a file, and a folder is needed", path)
    for entry in _contents(target):
        if not ours.fullmatch(entry.name):
            raise InputError(f"will not replace a folder that holds {entry.name}", path)


def _contents(folder: Path) -> list[Path]:
    """List what the folder holds, less our own temporary files."""
    return sorted(entry for entry in folder.iterdir() if not _TEMPORARY.fullmatch(entry.name))


@contextmanager
def replacing_folder(path: StrPath, ours: re.Pattern[str]) -> Iterator[Path]:
    """Yield an empty folder whose contents become those of ``path`` once they are complete.

    A folder that exists stays the same folder, with its permissions and any shell that is in it.
    """
    check_replaceable(path, ours)
    target = Path(os.path.realpath(path))
    existed = target.exists()
    new = (target if existed else target.parent) / _temporary_name(target)
    with _exiting_on_signals(), _blaming(path):
        try:
            new.mkdir(parents=True)
            yield new
            if existed:
                _exchange_contents(target, new)
            else:
                new.rename(target)
        finally:
            shutil.rmtree(new, ignore_errors=True)


def _exchange_contents(target: Path, new: Path) -> None:
    """Move the contents of ``new`` into ``target`` and delete the old ones, or do neither."""
    old = target / _temporary_name(target)
    old.mkdir()
    emptied = False
    try:
        _move(_contents(target), old)
        emptied = True
        _move(_contents(new), target)
    except BaseException:
        if emptied:
            _move(_contents(target), new)
        _move(_contents(old), target)
        old.rmdir()
        raise
    shutil.rmtree(old)


def _move(entries: Iterable[Path], folder: Path) -> None:
    for entry in entries:
        entry.rename(folder / entry.name)
