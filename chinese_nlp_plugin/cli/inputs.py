"""The lines that ``correct`` and ``tag`` work on, and the progress made through them."""

from __future__ import annotations

import argparse
import io
import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import TypeVar, cast

from chinese_nlp_plugin.cli import arguments
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import Line, LineReader, open_lines, split_lines

R = TypeVar("R")

TEXT, STDIN = "<text>", "<stdin>"
_LINES_AT_A_TERMINAL = 64  # Fewer lines at a time make worse batches, but a bar that moves.


def add_arguments(parser: argparse.ArgumentParser, job: str) -> None:
    """The arguments that say what to read, and with which model."""
    parser.add_argument("files", nargs="*", metavar="FILE", help="default: standard input")
    parser.add_argument("--text", metavar="T", help="work on this text instead")
    parser.add_argument("--model", default=job, metavar="DIR", help="default: the shipped model")
    arguments.add_device(parser)
    arguments.add_encoding(parser)


class Inputs:
    """Files are read through once at the start, so that a bad one stops us before any output."""

    def __init__(self, args: argparse.Namespace) -> None:
        from tqdm import tqdm

        if args.text is not None and args.files:
            raise InputError("give files or --text, not both")
        if args.text is not None and any("\ud800" <= c <= "\udfff" for c in args.text):
            raise InputError("--text is not valid in this terminal's encoding")
        self._text, self._encoding = args.text, args.encoding
        self.names: list[str] = args.files or [TEXT if args.text is not None else "-"]
        self.stored_as: dict[str, tuple[str, bool]] = {}  # A file's encoding, and if it has a BOM.
        counts = [self._count(name) for name in self.names]
        typed = "-" in self.names and sys.stdin.isatty()
        self._bar = tqdm(
            total=None if None in counts else sum(count or 0 for count in counts),
            unit=" characters",
            unit_scale=True,
            delay=2,
            leave=False,
            disable=not sys.stderr.isatty() or typed or getattr(args, "ask", False),
        )

    def _count(self, name: str) -> int | None:
        if self._text is not None:
            return len(self._text)
        if name == "-" or (
            os.path.exists(name) and not (os.path.isfile(name) or os.path.isdir(name))
        ):
            return None  # A pipe can be read only once.
        with open_lines(name, self._encoding) as reader:
            count = sum(len(line.text) for line in reader)
        self.stored_as[name] = reader.encoding or "utf-8", reader.has_bom
        return count

    def _bursts(self, name: str) -> Iterator[list[Line]]:
        if self._text is not None:
            lines = enumerate(split_lines(self._text) or [("", "")], 1)
            yield [Line(TEXT, number, text, ending or "\n") for number, (text, ending) in lines]
        elif name == "-":
            stdin = cast(io.BufferedIOBase, sys.stdin.buffer)
            yield from LineReader(stdin, STDIN, self._encoding).bursts()
        else:
            with open_lines(name, self._encoding) as reader:
                yield from reader.bursts()

    def answered(
        self, name: str, answer: Callable[[list[str]], Iterable[R]]
    ) -> Generator[tuple[Line, R], None, None]:
        """Each line of one input with its answer. Output is flushed before reading on."""
        for burst in self._bursts(name):
            step = len(burst) if self._bar.disable else _LINES_AT_A_TERMINAL
            for start in range(0, len(burst), step):
                lines = burst[start : start + step]
                answers = list(answer([line.text for line in lines]))
                self._bar.clear()
                yield from zip(lines, answers, strict=True)
                sys.stdout.flush()
                self._bar.update(sum(len(line.text) for line in lines))

    def __enter__(self) -> Inputs:
        return self

    def __exit__(self, *_: object) -> None:
        self._bar.close()
