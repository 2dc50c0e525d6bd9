"""Printing a report as its documents come, with a progress bar for someone who is watching."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, BinaryIO

from chinese_nlp_plugin.cli import streams
from chinese_nlp_plugin.engine.writing import check_not_read_only
from chinese_nlp_plugin.files import replacing_file

if TYPE_CHECKING:
    from tqdm import tqdm


class ReportStream:
    """Writes a report, and keeps the progress bar out of its way. ``open_output`` makes one."""

    def __init__(self, stream: BinaryIO, name: str, bar: tqdm | None) -> None:
        self._stream, self._name, self._bar = stream, name, bar

    @property
    def is_watched(self) -> bool:
        return self._bar is not None

    def write(self, text: str) -> None:
        """Print some of the report, and do not leave it in a buffer."""
        if text:
            if self._bar is not None:
                self._bar.clear()
            streams.send(text, self._stream, self._name)

    def warn(self, warnings: Iterable[object]) -> None:
        """Tell the user what a reader has to say about a file."""
        for warning in warnings:
            if self._bar is not None:
                self._bar.clear()
            streams.tell(f"chinese-nlp: {warning}")

    def advance(self, size: float) -> None:
        """Move the bar on by some bytes of input."""
        if self._bar is not None:
            self._bar.update(size)


@contextmanager
def open_output(
    total_size: Callable[[], int | None], path: str | None = None, quiet: bool = False
) -> Iterator[ReportStream]:
    """Yield standard output, or the file ``path``, which is replaced once the report is complete.

    ``total_size`` gives the bytes of input, or None for a pipe. It is called only for a bar.
    """
    with _progress_bar(total_size, quiet) as bar:
        if path is None:
            yield ReportStream(sys.stdout.buffer, streams.STDOUT, bar)
        else:
            check_not_read_only(path)
            with replacing_file(path) as stream:
                yield ReportStream(stream, path, bar)


@contextmanager
def _progress_bar(total_size: Callable[[], int | None], quiet: bool) -> Iterator[tqdm | None]:
    if quiet or not streams.is_terminal(sys.stderr):
        yield None
        return
    from tqdm import tqdm

    total = total_size()
    is_typed = total is None and streams.is_terminal(sys.stdin)
    with tqdm(
        total=total, unit="B", unit_scale=True, delay=2, leave=False, disable=is_typed
    ) as bar:
        yield bar
