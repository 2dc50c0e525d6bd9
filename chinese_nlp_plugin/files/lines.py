"""Reading text line by line, in flat memory."""

from __future__ import annotations

import codecs
import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import zip_longest

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files.encodings import BOM, bad_byte, choose_encoding
from chinese_nlp_plugin.files.opening import StrPath, open_input

MAX_LINE = 1_000_000

_CHUNK = 1 << 16
_SAMPLE = 2 * _CHUNK
_LINE_END = re.compile(r"(\r\n|\r|\n)")
_NOT_ASCII = re.compile(rb"[^\x01-\x7f]")
# No byte below 0x30 is part of a longer character in UTF-8, GB18030 or Big5.
_TO_LAST_LONE_BYTE = re.compile(rb".*[\x00-\x2f]", re.DOTALL)


@dataclass(frozen=True)
class Line:
    """A line of a file. ``ending`` is empty if the file ends without a newline."""

    file: str
    number: int
    text: str
    ending: str

    def error(self, cause: str) -> InputError:
        """An error that points at this line."""
        return InputError(f"{self.file}:{self.number}: {cause}")


def split_lines(text: str) -> list[tuple[str, str]]:
    """Each line with its ending. Lines end at LF, CRLF or CR, and nowhere else."""
    parts = _LINE_END.split(text)
    if not parts[-1]:
        parts.pop()
    texts, endings = parts[::2], parts[1::2]
    return list(zip_longest(texts, endings, fillvalue=""))


def _whole_characters(start: bytes) -> bytes:
    """The start of a stream, cut back so that it does not end inside a character."""
    if lone := _TO_LAST_LONE_BYTE.match(start):
        even = lone.end() - lone.end() % 2  # UTF-16 takes two bytes at a time.
        if _NOT_ASCII.search(start, 0, even):
            return start[:even]
    text = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode(start)
    return text.encode("utf-8", "surrogateescape")


class LineReader:
    """The lines of a byte stream, each given as soon as it has arrived.

    ``encoding`` stays ``None`` for as long as the input is ASCII, which decides nothing.
    With ``errors="replace"``, bad bytes become U+FFFD instead of stopping the reader.
    """

    def __init__(
        self,
        stream: io.BufferedIOBase,
        name: str,
        encoding: str | None = None,
        errors: str = "strict",
        max_line: int | None = MAX_LINE,
    ) -> None:
        self.name = name
        self.encoding: str | None = None
        self.has_bom = False
        self._stream = stream
        self._requested = encoding
        self._errors = errors
        self._max_line = max_line
        self._number = 1

    def __iter__(self) -> Iterator[Line]:
        for lines in self.bursts():
            yield from lines

    def bursts(self) -> Iterator[list[Line]]:
        """The lines in groups: those that could be read without waiting for more input."""
        for first, block in self.blocks():
            numbered = enumerate(split_lines(block), first)
            yield [Line(self.name, number, text, ending) for number, (text, ending) in numbered]

    def blocks(self) -> Iterator[tuple[int, str]]:
        """The same groups as ``bursts``, each as the number of its first line and one text."""
        unfinished: list[str] = []  # The parts of a line whose end has not arrived.
        length = 0
        for text in self._decoded():
            after_cr = bool(unfinished) and unfinished[-1].endswith("\r")
            unfinished.append(text)
            length += len(text)
            if after_cr or _LINE_END.search(text):
                text = "".join(unfinished)
                end = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1  # A last CR awaits its LF.
                unfinished, length = [text[end:]], len(text[end:].removesuffix("\r"))
                if end:
                    yield self._numbered(text[:end])
            self._check_length(length, self._number)
        if last := "".join(unfinished):
            yield self._numbered(last)

    def _numbered(self, block: str) -> tuple[int, str]:
        first = self._number
        if self._max_line is not None and len(block) > self._max_line:
            for number, (text, _) in enumerate(split_lines(block), first):
                self._check_length(len(text), number)
        self._number += block.count("\n") + block.count("\r") - block.count("\r\n")
        return first, block

    def _check_length(self, length: int, number: int) -> None:
        if self._max_line is not None and length > self._max_line:
            cause = f"the line is longer than the limit of {self._max_line:,} characters"
            raise InputError(f"{self.name}:{number}: {cause}")

    def _decoded(self) -> Iterator[str]:
        """The stream's text, in pieces as they arrive."""
        at_start = True
        chunk = self._stream.read1(_CHUNK)
        while chunk and not self._requested and not _NOT_ASCII.search(chunk):
            at_start = False
            yield chunk.decode("ascii")
            chunk = self._stream.read1(_CHUNK)
        if not chunk:
            return
        chunk, is_all = self._sample(chunk)
        sample = chunk if is_all else _whole_characters(chunk)
        self.encoding = choose_encoding(sample, self.name, self._requested)
        for text in self._decode_from(chunk, is_all, self.encoding):
            if at_start and text:
                self.has_bom, at_start = text.startswith(BOM), False
                text = text.removeprefix(BOM)
            yield text

    def _sample(self, chunk: bytes) -> tuple[bytes, bool]:
        """Enough bytes to judge the encoding by, and whether they are all that there is.

        A pipe is not waited for once it has given a whole line.
        """
        while len(chunk) < _SAMPLE and (self._stream.seekable() or not _has_whole_line(chunk)):
            more = self._stream.read1(_CHUNK)
            if not more:
                return chunk, True
            chunk += more
        return chunk, False

    def _decode_from(self, chunk: bytes, is_all: bool, encoding: str) -> Iterator[str]:
        """The text of ``chunk`` and of the rest of the stream."""
        decoder = codecs.getincrementaldecoder(encoding)(self._errors)
        try:
            while chunk:
                yield decoder.decode(chunk)
                chunk = b"" if is_all else self._stream.read1(_CHUNK)
            yield decoder.decode(b"", final=True)
        except UnicodeDecodeError as error:
            # The good lines go out first, which also brings the line number up to the bad one.
            yield error.object[: error.start].decode(encoding, "ignore") + "\ufffd"
            raise InputError(f"{self.name}:{self._number}: {bad_byte(error, encoding)}") from None


def _has_whole_line(data: bytes) -> bool:
    """Whether a line break follows the first byte that is not ASCII."""
    first = _NOT_ASCII.search(data)
    return b"\n" in data[first.start() if first else 0 :]


@contextmanager
def open_lines(
    path: StrPath,
    encoding: str | None = None,
    errors: str = "strict",
    max_line: int | None = MAX_LINE,
) -> Iterator[LineReader]:
    """A reader of the file at ``path``."""
    with open_input(path) as stream:
        yield LineReader(stream, os.fspath(path), encoding, errors, max_line)


def read_lines(path: StrPath, encoding: str | None = None, errors: str = "strict") -> list[Line]:
    """All lines of a corpus or list. These have no limit: a JSON array may be one line.

    Files that were joined keep their byte-order marks, so one is dropped from any line's start.
    """
    with open_lines(path, encoding, errors, max_line=None) as reader:
        return [_without_bom(line) for line in reader]


def _without_bom(line: Line) -> Line:
    return replace(line, text=line.text.lstrip(BOM)) if line.text.startswith(BOM) else line
