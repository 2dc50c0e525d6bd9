"""Reading text line by line in flat memory, and writing files all or nothing."""

from __future__ import annotations

import codecs
import io
import os
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.text import encodings

StrPath = str | os.PathLike[str]

MAX_LINE = 1_000_000
_CHUNK = 1 << 16
_LINE_END = re.compile(r"(\r\n|\r|\n)")
_NOT_PLAIN = re.compile(rb"[^\t-\r\x1a-\x7f]")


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
    lines = list(zip(parts[::2], [*parts[1::2], ""], strict=True))
    return lines if parts[-1] else lines[:-1]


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
        rest = ""
        for text in self._decoded():
            found = split_lines(rest + text)
            rest = ""
            if found and found[-1][1] in ("", "\r"):  # A CR may be the first half of a CRLF.
                rest = "".join(found.pop())
            lines = [self._line(*line) for line in found]
            self._check(rest.removesuffix("\r"))
            if lines:
                yield lines
        if rest:
            yield [self._line(*split_lines(rest)[0])]

    def _line(self, text: str, ending: str) -> Line:
        self._check(text)
        self._number += 1
        return Line(self.name, self._number - 1, text, ending)

    def _check(self, text: str) -> None:
        if self._max_line is not None and len(text) > self._max_line:
            cause = f"the line is longer than the limit of {self._max_line:,} characters"
            raise InputError(f"{self.name}:{self._number}: {cause}")

    def _decoded(self) -> Iterator[str]:
        at_start = True
        while chunk := self._stream.read1(_CHUNK):
            if self._requested or _NOT_PLAIN.search(chunk):
                break
            at_start = False
            yield chunk.decode("ascii")
        else:
            return
        chunk, complete = self._sample(chunk)
        if self._requested:
            self.encoding = encodings.resolve(self._requested, chunk)
        else:
            self.encoding = encodings.detect(chunk, self.name, complete)
        decoder = codecs.getincrementaldecoder(self.encoding)(self._errors)
        while True:
            text, problem = self._decode(decoder, chunk)
            if at_start and text:
                self.has_bom, at_start = text.startswith("\ufeff"), False
                text = text.removeprefix("\ufeff")
            yield text
            if problem:
                cause = f"{problem} is not valid {self.encoding}; if need be, give --encoding"
                raise InputError(f"{self.name}:{self._number}: {cause}")
            if not chunk:
                return
            chunk = b"" if complete else self._stream.read1(_CHUNK)

    def _sample(self, chunk: bytes) -> tuple[bytes, bool]:
        """Enough bytes to judge by, without waiting once a pipe has given a whole line."""
        while len(chunk) < 2 * _CHUNK and (self._stream.seekable() or b"\n" not in chunk):
            more = self._stream.read1(_CHUNK)
            if not more:
                return chunk, True
            chunk += more
        return chunk, False

    def _decode(self, decoder: codecs.IncrementalDecoder, chunk: bytes) -> tuple[str, str | None]:
        """The text up to the first bad byte, and a name for that byte."""
        try:
            return decoder.decode(chunk, final=not chunk), None
        except UnicodeDecodeError as error:
            good = error.object[: error.start].decode(error.encoding, "ignore")
            return good + "\ufffd", f"byte 0x{error.object[error.start]:02x}"


@contextmanager
def open_lines(
    path: StrPath,
    encoding: str | None = None,
    errors: str = "strict",
    max_line: int | None = MAX_LINE,
) -> Iterator[LineReader]:
    """A reader of the file at ``path``."""
    try:
        stream = open(path, "rb")  # noqa: SIM115 - only a failure to open is the input's fault
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    with stream:
        yield LineReader(stream, os.fspath(path), encoding, errors, max_line)


def read_lines(path: StrPath, encoding: str | None = None, errors: str = "strict") -> list[Line]:
    """All lines of a corpus or list. These have no limit: a JSON array may be one line."""
    with open_lines(path, encoding, errors, max_line=None) as reader:
        return list(reader)


def _beside(path: Path) -> Path:
    return path.with_name(f".{path.name[:40]}.{uuid.uuid4().hex[:8]}.tmp")


@contextmanager
def replacing_file(path: StrPath) -> Iterator[BinaryIO]:
    """A new file that takes the place, and the permissions, of ``path`` once it is complete."""
    target = Path(path).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary = _beside(target)
    try:
        with open(temporary, "xb") as stream:
            if target.exists():
                shutil.copymode(target, temporary)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def check_replaceable(path: StrPath, ours: re.Pattern[str]) -> None:
    """An old folder may be replaced only if ``ours`` matches the name of everything in it."""
    target = Path(path)
    if target.exists():
        if not target.is_dir():
            raise InputError(f"{path}: this is a file, and a folder is needed")
        for entry in sorted(target.iterdir()):
            if not ours.fullmatch(entry.name):
                raise InputError(f"{path}: will not replace a folder that holds {entry.name}")


@contextmanager
def replacing_folder(path: StrPath, ours: re.Pattern[str]) -> Iterator[Path]:
    """A new folder that takes the place of ``path`` once it is complete."""
    check_replaceable(path, ours)
    target = Path(path).resolve()
    temporary, old = _beside(target), _beside(target)
    temporary.mkdir(parents=True)
    try:
        yield temporary
        if target.exists():
            target.rename(old)
        temporary.rename(target)
    finally:
        if old.exists() and not target.exists():
            old.rename(target)
        shutil.rmtree(temporary, ignore_errors=True)
        shutil.rmtree(old, ignore_errors=True)
