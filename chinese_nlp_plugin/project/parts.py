"""Inputs as parts: a whole document, or some lines of a stream of plain text."""

from __future__ import annotations

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import cast

from chinese_nlp_plugin.documents import opening
from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.formats import plain
from chinese_nlp_plugin.documents.passages import SWITCH
from chinese_nlp_plugin.files import LineReader, open_lines, read_text
from chinese_nlp_plugin.project.failures import naming
from chinese_nlp_plugin.reports.names import STDIN, STDIN_ARGUMENT, TEXT
from chinese_nlp_plugin.reports.summary import Summary
from chinese_nlp_plugin.text.scripts import traditional_votes

_LINES_IN_A_PART = 256
_SOME_LINES = re.compile(rf"(?:[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+){{1,{_LINES_IN_A_PART}}}")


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


def size_of(name: str) -> int:
    """The bytes of a regular file. Anything else counts as empty."""
    return os.path.getsize(name) if os.path.isfile(name) else 0


def _stdin() -> io.BufferedIOBase:
    return cast(io.BufferedIOBase, sys.stdin.buffer)


def _ended(text: str) -> str:
    return text if text.endswith(("\n", "\r")) else text + "\n"


def whole_text(text: str) -> Part:
    """The argument of ``--text`` as a document, with its wrapped lines joined."""
    return Part(opening.open_text(TEXT, _ended(text)), len(text))


def whole_files(names: Iterable[str], encoding: str | None, summary: Summary) -> Iterator[Part]:
    """Each file as a document, with its wrapped lines joined. Those that fail go to ``summary``."""
    for name in names:
        with summary.noting_failure(), naming(_shown(name)):
            if name == STDIN_ARGUMENT:
                data = _stdin().read(opening.MAX_TEXT_BYTES + 1)
                part = Part(opening.open_document(STDIN, data, encoding), len(data))
            else:
                part = Part(opening.read_document(name, encoding), size_of(name))
            yield part


class LineByLine:
    """The parts of some inputs, where plain text streams and each of its lines stands alone.

    Files are read through once at the start, so that a bad one stops us before any output. That
    also finds their scripts, and ``size``, which is None if one of them is a pipe.

    Args:
        text: stands in for the files.
        switches: whether to obey the comments that switch checking off and on.
        whole: whether to give each file as one part, as rewriting it needs.
    """

    def __init__(
        self,
        names: Sequence[str],
        text: str | None,
        encoding: str | None,
        switches: bool = True,
        whole: bool = False,
    ) -> None:
        self._names, self._text, self._encoding = names, text, encoding
        self._switches, self._whole = switches, whole
        self._votes: dict[str, int] = {}
        sizes = [self._look_through(name) for name in names]
        self.size = None if None in sizes else sum(size or 0 for size in sizes)

    def _look_through(self, name: str) -> int | None:
        """Read a file for its faults and its script. Returns the size of its parts."""
        if name == STDIN_ARGUMENT or _is_pipe(name):
            return None
        with naming(name):
            if not opening.is_plain(name):
                opening.read_document(name, self._encoding)
                return size_of(name)
            size = self._votes[name] = 0
            for _, text in self._blocks(name):
                size += len(text.encode())
                self._votes[name] += traditional_votes(text)
            return size_of(name) if self._whole else size

    def __iter__(self) -> Iterator[Part]:
        if self._text is not None:
            document = self._lines(TEXT, _ended(self._text))
            yield Part(document, len(self._text), traditional=traditional_votes(self._text) > 0)
        for name in self._names:
            with naming(_shown(name)):
                yield from self._parts(name)

    def _parts(self, name: str) -> Iterator[Part]:
        if not opening.is_plain(name):
            document = opening.read_document(name, self._encoding, switches=self._switches)
            yield Part(document, size_of(name))
        elif self._whole:
            document = plain.Lines(name, read_text(name, self._encoding), self._switches)
            yield Part(document, size_of(name), traditional=self._votes[name] > 0)
        else:
            yield from self._streamed(name)

    def _streamed(self, name: str) -> Iterator[Part]:
        """The script of a pipe is judged by all that has come through it so far."""
        is_pipe, is_on = name not in self._votes, True
        votes = self._votes.get(name, 0)
        for block_line, block in self._blocks(name):
            if is_pipe:
                votes += traditional_votes(block)
            for index, lines in enumerate(_SOME_LINES.finditer(block)):
                text, first_line = lines[0], block_line + index * _LINES_IN_A_PART
                document = self._lines(_shown(name), text, is_on)
                if self._switches and (switches := SWITCH.findall(text)):
                    is_on = switches[-1] == "on"
                is_awaited = is_pipe and lines.end() == len(block)
                yield Part(document, len(text.encode()), first_line, votes > 0, is_awaited)

    def _lines(self, name: str, text: str, is_on: bool = True) -> Document:
        """Some lines as a document. Unless ``is_on``, an earlier line switched checking off."""
        document = opening.open_text(name, text, join_lines=False, switches=self._switches)
        if not is_on:
            switch = SWITCH.search(text)
            resumed = switch.start() if switch else len(text)
            document.passages = [p for p in document.passages if p.pieces[0].start > resumed]
        return document

    def _blocks(self, name: str) -> Iterator[tuple[int, str]]:
        if name == STDIN_ARGUMENT:
            yield from LineReader(_stdin(), STDIN, self._encoding).blocks()
        else:
            with open_lines(name, self._encoding) as reader:
                yield from reader.blocks()


def _is_pipe(name: str) -> bool:
    """Whether a path names something that can be read only once."""
    return os.path.exists(name) and not (os.path.isfile(name) or os.path.isdir(name))


def _shown(name: str) -> str:
    return STDIN if name == STDIN_ARGUMENT else name
