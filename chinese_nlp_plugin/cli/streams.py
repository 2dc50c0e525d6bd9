"""The standard streams, any of which may be closed, full or a terminal."""

from __future__ import annotations

import os
import stat
import sys
from contextlib import suppress
from typing import IO, Any, BinaryIO

from chinese_nlp_plugin.project.failures import naming
from chinese_nlp_plugin.reports.names import printable

STDOUT = "<stdout>"


def is_terminal(stream: IO[Any] | None) -> bool:
    """Whether a stream is open, and a terminal."""
    return stream is not None and stream.isatty()


def takes_colour(stream: IO[Any]) -> bool:
    """Whether to write colours to a stream."""
    return is_terminal(stream) and not os.environ.get("NO_COLOR")


def files_behind(*outputs: IO[Any]) -> list[os.stat_result]:
    """The regular files that these streams have been redirected to."""
    files = []
    for stream in outputs:
        with suppress(OSError):  # It has no descriptor.
            files.append(os.fstat(stream.fileno()))
    return [status for status in files if stat.S_ISREG(status.st_mode)]


def send(text: str, stream: BinaryIO, name: str = STDOUT) -> None:
    """Write UTF-8 at once. Surrogates stand for bytes of another encoding, as in a patch."""
    data = memoryview(text.encode("utf-8", "surrogateescape"))
    with naming(name):
        while data:  # With PYTHONUNBUFFERED, a write may take only a part.
            data = data[stream.write(data) :]
        stream.flush()


def tell(message: str) -> None:
    """Print one safe line on stderr. If even that fails, the exit status still speaks."""
    with suppress(OSError):
        print(printable(message), file=sys.stderr, flush=True)


def drop_unwritable() -> None:
    """Python flushes both outputs as it exits, and a failure then would change the status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            if stream is not None and not stream.closed:
                stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
