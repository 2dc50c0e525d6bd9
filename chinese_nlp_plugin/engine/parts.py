"""Inputs as parts: a whole document, or some lines of a stream of plain text."""

from __future__ import annotations

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, cast

from chinese_nlp_plugin.documents import opening, table
from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.formats import plain
from chinese_nlp_plugin.documents.passages import SWITCH
from chinese_nlp_plugin.documents.table import Format
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.engine.failures import attribute_errors_to
from chinese_nlp_plugin.engine.paths import STDIN, STDIN_ARGUMENT, TEXT
from chinese_nlp_plugin.engine.summary import Summary
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import (
    ForeignTextError,
    open_input,
    read_blocks,
    read_text,
)
from chinese_nlp_plugin.text.scripts import traditional_votes

_LINES_IN_A_PART = 256
_SOME_LINES = re.compile(rf"(?:[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+){{1,{_LINES_IN_A_PART}}}")


class Input(NamedTuple):
    """A path, or ``-`` for standard input. One that ``is_found`` was in a folder, and not named."""

    name: str
    format: Format
    is_found: bool = False


@dataclass(frozen=True)
class ReadOptions:
    """What the command line says of how to read. ``format`` overrides the extensions.

    Paths are ``named_by_tool`` if they come from pre-commit, which names every changed file.
    """

    encoding: str | None = None
    format: Format | None = None
    fields: Sequence[str] = ()
    named_by_tool: bool = False

    @property
    def nameless_format(self) -> Format:
        """The format of standard input and of ``--text``."""
        return self.format or table.TEXT

    def named(self, name: str) -> Input:
        """An input that the user has named."""
        if name == STDIN_ARGUMENT:
            return Input(name, self.nameless_format)
        return Input(name, self.format or opening.choose_format(name))


@dataclass(frozen=True)
class Part:
    """A ``document`` that starts at ``first_line`` of its file, and takes up ``size`` bytes.

    If ``traditional`` is given, it is the file's script, and in all else each passage is to be
    read on its own. A part ``is_awaited`` if no more input may come until it has been answered.
    """

    document: Document
    size: int
    first_line: int = 1
    traditional: bool | None = None
    is_awaited: bool = False
    format: Format = table.TEXT


def size_of(name: str) -> int:
    """The bytes of a regular file. Anything else counts as empty."""
    return os.path.getsize(name) if os.path.isfile(name) else 0


def _stdin() -> io.BufferedIOBase:
    return cast(io.BufferedIOBase, sys.stdin.buffer)


def _ended(text: str) -> str:
    return text if text.endswith(("\n", "\r")) else text + "\n"


def whole_text(text: str, options: ReadOptions, **how: Any) -> Part:
    """The argument of ``--text`` as a document. ``how`` goes to ``open_text``."""
    format = options.nameless_format
    document = opening.open_text(TEXT, _ended(text), format=format, fields=options.fields, **how)
    return Part(document, len(text), format=format)


def _whole_file(file: Input, options: ReadOptions, switches: bool = True) -> Part:
    how: dict[str, Any] = {"format": file.format, "fields": options.fields, "switches": switches}
    if file.name == STDIN_ARGUMENT:
        data = _stdin().read(opening.max_bytes(file.format) + 1)
        document, size = opening.open_document(STDIN, data, options.encoding, **how), len(data)
    else:
        document = opening.read_document(file.name, options.encoding, **how)
        size = size_of(file.name)
    return Part(document, size, format=file.format)


def whole_files(files: Iterable[Input], options: ReadOptions, summary: Summary) -> Iterator[Part]:
    """Each file as a document, with its wrapped lines joined. Those that fail go to ``summary``."""
    for file in files:
        with summary.noting_failure(), attribute_errors_to(_shown(file.name)):
            yield _whole_file(file, options)


class LineByLine:
    """The parts of some inputs, where plain text streams and each of its lines stands alone.

    Named files are read through once at the start, so that a bad one stops us before any output.
    That also finds their scripts, and ``size``, which is None if one of them is a pipe. A bad file
    that was found in a folder goes to ``summary``.

    Args:
        text: stands in for the files.
        switches: whether to obey the comments that switch checking off and on.
        whole: whether to give each file as one part, as rewriting it needs.
    """

    def __init__(
        self,
        files: Sequence[Input],
        text: str | None,
        options: ReadOptions,
        summary: Summary,
        switches: bool = True,
        whole: bool = False,
    ) -> None:
        self._text, self._options, self._summary = text, options, summary
        self._switches, self._whole = switches, whole
        self._votes: dict[str, int] = {}
        self._files: list[Input] = []
        sizes = []
        for file in files:
            with self._failing(file):
                sizes.append(self._look_through(file))
                self._files.append(file)
        self.size = None if None in sizes else sum(size or 0 for size in sizes)

    @contextmanager
    def _failing(self, file: Input) -> Iterator[None]:
        """A named file stops the run, unless its only fault is that it is in another language."""
        try:
            yield
        except (InputError, OSError) as error:
            if not (file.is_found or isinstance(error, ForeignTextError)):
                raise
            with self._summary.noting_failure():
                raise

    def _look_through(self, file: Input) -> int | None:
        """Read a file for its faults and its script. Returns the size of its parts."""
        name = file.name
        if name == STDIN_ARGUMENT or _is_pipe(name):
            return None
        opening.check_readable(name, file.format)
        with attribute_errors_to(name):
            if not file.format.is_plain:
                return size_of(name) if file.is_found else _whole_file(file, self._options).size
            size = self._votes[name] = 0
            for _, text in self._blocks(name):
                size += len(text.encode())
                self._votes[name] += traditional_votes(text)
            return size_of(name) if self._whole else size

    def __iter__(self) -> Iterator[Part]:
        if self._text is not None:
            part = whole_text(self._text, self._options, join_lines=False, switches=self._switches)
            is_traditional = traditional_votes(self._text) > 0
            yield replace(part, traditional=is_traditional) if part.format.is_plain else part
        for file in self._files:
            with self._failing(file), attribute_errors_to(_shown(file.name)):
                yield from self._parts(file)

    def _parts(self, file: Input) -> Iterator[Part]:
        name = file.name
        if not file.format.is_plain:
            yield _whole_file(file, self._options, self._switches)
        elif self._whole:
            document = plain.Lines(name, read_text(name, self._options.encoding), self._switches)
            is_traditional = self._votes[name] > 0
            yield Part(document, size_of(name), traditional=is_traditional, format=file.format)
        else:
            yield from self._streamed(file)

    def _streamed(self, file: Input) -> Iterator[Part]:
        """The script of a pipe is judged by all that has come through it so far."""
        name = file.name
        is_pipe, is_on = name not in self._votes, True
        votes = self._votes.get(name, 0)
        left_off: list[InputError] = []  # The warning about an ``off``, until a later part ends it.
        for block_line, block in self._blocks(name):
            if is_pipe:
                votes += traditional_votes(block)
            for index, lines in enumerate(_SOME_LINES.finditer(block)):
                text, first_line = lines[0], block_line + index * _LINES_IN_A_PART
                document = self._lines(_shown(name), text, is_on)
                document.warnings, about_off = _warnings_in_file(document, first_line)
                if self._switches and (switches := SWITCH.findall(text)):
                    left_off = about_off if is_on or "on" in switches else left_off
                    is_on = switches[-1] == "on"
                is_awaited = is_pipe and lines.end() == len(block)
                size = len(text.encode())
                yield Part(document, size, first_line, votes > 0, is_awaited, file.format)
        if left_off:
            document = self._lines(_shown(name), "", is_on)
            document.warnings = left_off
            yield Part(document, 0, traditional=votes > 0, format=file.format)

    def _lines(self, name: str, text: str, is_on: bool) -> TextDocument:
        """Some lines as a document. Unless ``is_on``, an earlier line switched checking off."""
        document = opening.open_text(
            name, text, format=table.TEXT, join_lines=False, switches=self._switches
        )
        if not is_on:
            switch = SWITCH.search(text)
            resumed = switch.start() if switch else len(text)
            document.passages = [p for p in document.passages if p.pieces[0].start > resumed]
        return document

    def _blocks(self, name: str) -> Iterator[tuple[int, str]]:
        if name == STDIN_ARGUMENT:
            yield from read_blocks(_stdin(), STDIN, self._options.encoding)
        else:
            with open_input(name) as stream:
                yield from read_blocks(stream, name, self._options.encoding)


def _warnings_in_file(
    document: TextDocument, first_line: int
) -> tuple[list[InputError], list[InputError]]:
    """A part's warnings with the file's line numbers. Those about a valid switch come apart."""
    others: list[InputError] = []
    about_switches: list[InputError] = []
    for warning in document.warnings:
        warning.line = (warning.line or 1) + first_line - 1
        (about_switches if warning.code == "unclosed-off" else others).append(warning)
    return others, about_switches


def _is_pipe(name: str) -> bool:
    """Whether a path names something that can be read only once."""
    return os.path.exists(name) and not (os.path.isfile(name) or os.path.isdir(name))


def _shown(name: str) -> str:
    return STDIN if name == STDIN_ARGUMENT else name
