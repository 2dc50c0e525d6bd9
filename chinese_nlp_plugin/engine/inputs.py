"""Reads the inputs of a command as blocks, each of which is a whole file or some lines."""

from __future__ import annotations

import io
import os
import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, NamedTuple, cast

from chinese_nlp_plugin.documents import opening, table
from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.formats import plain
from chinese_nlp_plugin.documents.passages import SWITCH
from chinese_nlp_plugin.documents.records import read_records
from chinese_nlp_plugin.documents.table import Format
from chinese_nlp_plugin.engine.failures import attribute_errors_to
from chinese_nlp_plugin.engine.paths import STDIN, STDIN_ARGUMENT, TEXT
from chinese_nlp_plugin.engine.summary import Summary
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import (
    ForeignTextError,
    Line,
    open_input,
    read_blocks,
    read_text,
    split_lines,
)
from chinese_nlp_plugin.files.lines import MAX_LINE
from chinese_nlp_plugin.text.scripts import traditional_votes

_LINES_IN_A_BLOCK = 256
_SOME_LINES = re.compile(rf"(?:[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+){{1,{_LINES_IN_A_BLOCK}}}")


class Input(NamedTuple):
    """A path, ``-`` for standard input, or a ``text``. One that ``is_found`` was in a folder."""

    name: str
    format: Format
    is_found: bool = False
    text: str | None = None

    @property
    def shown(self) -> str:
        return STDIN if self.name == STDIN_ARGUMENT else self.name


@dataclass(frozen=True)
class ReadOptions:
    """What the command line says of how to read.

    Attributes:
        format: overrides the extensions.
        named_by_tool: the paths come from pre-commit, which names every changed file.
        switches: whether to obey the comments that switch checking off and on.
        by_line: each line of plain text stands alone, but for the script, which is its file's.
        streams: whether plain text that is read ``by_line`` comes in blocks, or else whole.
        as_records: whether each value of a data file is a document, with the fields of ``keep``.
    """

    encoding: str | None = None
    format: Format | None = None
    fields: Sequence[str] = ()
    named_by_tool: bool = False
    switches: bool = True
    by_line: bool = False
    streams: bool = True
    as_records: bool = False
    keep: Sequence[str] = ()

    def named(self, name: str) -> Input:
        """Return the input for a path that the user has named."""
        default = table.TEXT if name == STDIN_ARGUMENT else opening.choose_format(name)
        return Input(name, self.format or default)

    def given(self, text: str) -> Input:
        """Return the input for the argument of ``--text``."""
        ended = text if text.endswith(("\n", "\r")) else text + "\n"
        return Input(TEXT, self.format or table.TEXT, text=ended)


@dataclass(frozen=True)
class Block:
    """A ``document`` that starts at ``first_line`` of its file, and takes up ``size`` bytes.

    If ``traditional`` is given, it is the file's script, and in all else each passage is to be
    read on its own. A block ``is_awaited`` if no more input may come until it has been answered.
    """

    document: Document
    size: int
    format: Format = table.TEXT
    traditional: bool | None = None
    first_line: int = 1
    is_awaited: bool = False


def size_of(name: str) -> int:
    """Return the bytes of a regular file. Anything else counts as empty."""
    return os.path.getsize(name) if os.path.isfile(name) else 0


def is_pipe(name: str) -> bool:
    """Return whether an input can be read only once."""
    is_special = os.path.exists(name) and not (os.path.isfile(name) or os.path.isdir(name))
    return is_special or name == STDIN_ARGUMENT


def total_size(files: Iterable[Input]) -> int | None:
    """Return the bytes of all the inputs, or None if one of them is a pipe."""
    names = [file.name for file in files]
    return None if any(map(is_pipe, names)) else sum(map(size_of, names))


class Reader:
    """Opens the inputs of one run. Those that fail go to ``summary``."""

    def __init__(self, options: ReadOptions, summary: Summary) -> None:
        self._options, self._summary = options, summary
        self._votes: dict[str, int] = {}  # For the Traditional script, in each plain file.

    def screened(self, files: Iterable[Input]) -> list[Input]:
        """Return the files that can be read. A bad one that was named raises, before any output."""
        good = []
        for file in files:
            with self._failing(file):
                if file.text is None and not is_pipe(file.name):
                    self._look_through(file)
                good.append(file)
        return good

    def blocks(self, files: Iterable[Input]) -> Iterator[Block]:
        for file in files:
            with self._failing(file):
                is_by_line = self._options.by_line and file.format.is_plain
                if file.format.is_data and self._options.as_records:
                    yield from self._records(file)
                elif is_by_line and self._options.streams and file.text is None:
                    yield from self._streamed(file)
                else:
                    yield self._whole(file, is_by_line)

    @contextmanager
    def _failing(self, file: Input) -> Iterator[None]:
        """Note a file's failure and go on. ``correct`` and ``tag`` stop if the file was named."""
        try:
            with attribute_errors_to(file.shown):
                yield
        except (InputError, OSError) as error:
            is_foreign = isinstance(error, ForeignTextError)
            if is_foreign and file.is_found:  # It has nothing for us.
                self._summary.passed_over.append(str(error))
            elif file.is_found or is_foreign or not self._options.by_line:
                self._summary.note(error)
            else:
                raise

    def _look_through(self, file: Input) -> None:
        opening.check_readable(file.name, file.format)
        if file.format.is_plain:
            self._votes[file.name] = sum(traditional_votes(text) for _, text in self._lines(file))
        elif file.format.is_data and self._options.as_records:
            open_input(file.name).close()
        elif not file.is_found:
            self._whole(file, is_by_line=False)

    def _whole(self, file: Input, is_by_line: bool) -> Block:
        name, format, options = file.name, file.format, self._options
        how: dict[str, Any] = {"fields": options.fields, "switches": options.switches}
        how["join_lines"] = not is_by_line
        document: Document
        if file.text is not None:
            document = opening.open_text(name, file.text, format=format, **how)
        elif name == STDIN_ARGUMENT:
            data = sys.stdin.buffer.read(opening.max_bytes(format) + 1)
            document = opening.open_document(STDIN, data, options.encoding, format=format, **how)
        elif is_by_line:
            document = plain.Lines(name, read_text(name, options.encoding), options.switches)
        else:
            document = opening.read_document(name, options.encoding, format=format, **how)
        votes = self._votes.get(name) or traditional_votes(file.text or "")
        return Block(document, size_of(name), format, votes > 0 if is_by_line else None)

    def _streamed(self, file: Input) -> Iterator[Block]:
        """Yield a file's blocks. A pipe's script is judged by all that has come through it."""
        is_unseen, votes = file.name not in self._votes, self._votes.get(file.name, 0)
        left_off: list[InputError] = []  # The warning about an ``off`` that no ``on`` has ended.
        for arrived_at, arrived in self._lines(file):
            votes += traditional_votes(arrived) if is_unseen else 0
            for index, lines in enumerate(_SOME_LINES.finditer(arrived)):
                first_line = arrived_at + index * _LINES_IN_A_BLOCK
                document, left_off = self._some_lines(file, lines[0], first_line, left_off)
                is_awaited = is_unseen and lines.end() == len(arrived)
                size = len(lines[0].encode())
                yield Block(document, size, file.format, votes > 0, first_line, is_awaited)
        if left_off:
            document, _ = self._some_lines(file, "", 1, [])
            document.warnings = left_off
            yield Block(document, 0, file.format, votes > 0)

    def _some_lines(
        self, file: Input, text: str, first_line: int, left_off: list[InputError]
    ) -> tuple[Document, list[InputError]]:
        """Return some lines as a document, and what is left switched off after them."""
        obeys = self._options.switches
        document = opening.open_text(
            file.shown, text, format=table.TEXT, join_lines=False, switches=obeys
        )
        switches = list(SWITCH.finditer(text)) if obeys else []
        if left_off:
            resumed = switches[0].start() if switches else len(text)
            document.passages = [p for p in document.passages if p.pieces[0].start > resumed]
        for warning in document.warnings:
            warning.line = (warning.line or 1) + first_line - 1
        unclosed = [each for each in document.warnings if each.code == "unclosed-off"]
        document.warnings = [each for each in document.warnings if each not in unclosed]
        stays_off = left_off and all(switch[1] == "off" for switch in switches)
        return document, left_off if stays_off else unclosed

    def _records(self, file: Input) -> Iterator[Block]:
        """Yield each value of a data file as a block. A bad row is noted, and stops nothing."""
        arrived: deque[Line] = deque()

        def lines() -> Iterator[Line]:
            # Minified JSON is one line, which may be as long as its format's largest file.
            blocks = self._lines(file, "surrogateescape", opening.max_bytes(file.format))
            for first, block in [(1, file.text)] if file.text else blocks:
                numbered = enumerate(split_lines(block), first)
                arrived.extend(Line(file.shown, number, *line) for number, line in numbered)
                while arrived:
                    yield arrived.popleft()

        options, may_wait = self._options, is_pipe(file.name)
        for row in read_records(file.shown, file.format, lines(), options.fields, options.keep):
            if isinstance(row, InputError):
                self._summary.note(row)
                continue
            for record in row:
                is_awaited = may_wait and not arrived and record is row[-1]
                yield Block(record, len(record.source.encode()), is_awaited=is_awaited)

    def _lines(
        self, file: Input, errors: str = "strict", max_line: int = MAX_LINE
    ) -> Iterator[tuple[int, str]]:
        is_stdin = file.name == STDIN_ARGUMENT
        with nullcontext(sys.stdin.buffer) if is_stdin else open_input(file.name) as stream:
            yield from read_blocks(
                cast(io.BufferedIOBase, stream),
                file.shown,
                self._options.encoding,
                errors,
                max_line,
            )
