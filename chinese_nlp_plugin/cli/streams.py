"""The standard streams, any of which may be closed, full or a terminal."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any, BinaryIO

from chinese_nlp_plugin.engine.failures import attribute_errors_to
from chinese_nlp_plugin.reports.names import printable

STDOUT = "<stdout>"

_UTF8_IN_POWERSHELL = "$OutputEncoding = [Console]::OutputEncoding = [Text.UTF8Encoding]::new()"


def is_terminal(stream: IO[Any] | None) -> bool:
    """Return whether a stream is open, and a terminal."""
    return stream is not None and stream.isatty()


def takes_colour(stream: IO[Any]) -> bool:
    """Return whether to write colours. A Windows console must be asked, and may decline."""
    if not is_terminal(stream) or os.environ.get("NO_COLOR"):
        return False
    if sys.platform == "win32":
        from colorama.winterm import enable_vt_processing

        return bool(enable_vt_processing(stream.fileno()))
    return True


def _statuses(*streams: IO[Any] | None) -> Iterator[os.stat_result]:
    for stream in filter(None, streams):
        with suppress(OSError):  # It has no descriptor.
            yield os.fstat(stream.fileno())


def files_behind(*outputs: IO[Any]) -> list[os.stat_result]:
    """Return the regular files that these streams have been redirected to."""
    return [status for status in _statuses(*outputs) if stat.S_ISREG(status.st_mode)]


def warn_of_recoding() -> None:
    """Warn that PowerShell recodes what passes through a pipe or a ``>``, which we cannot see."""
    if sys.platform == "win32" and is_terminal(sys.stderr):
        is_piped = any(stat.S_ISFIFO(each.st_mode) for each in _statuses(sys.stdin, sys.stdout))
        if is_piped and os.device_encoding(sys.stderr.fileno()) != "cp65001":
            advice = f"if PowerShell garbles piped text, first run {_UTF8_IN_POWERSHELL}"
            tell(f"chinese-nlp: {advice}")


def send(text: str, stream: BinaryIO, name: str = STDOUT) -> None:
    """Write UTF-8 at once. Surrogates stand for bytes of another encoding, as in a patch."""
    data = memoryview(text.encode("utf-8", "surrogateescape"))
    with attribute_errors_to(name):
        while data:  # With PYTHONUNBUFFERED, a write may take only a part.
            data = data[stream.write(data) :]
        stream.flush()


def tell(message: str) -> None:
    """Print one line on stderr, with control characters escaped. A failure is ignored."""
    with suppress(OSError):
        print(printable(message), file=sys.stderr, flush=True)


def drop_unwritable() -> None:
    """Discard output that cannot be written, or Python's last flush would change the status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            if stream is not None and not stream.closed:
                stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
