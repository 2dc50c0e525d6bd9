"""A text file as lines: all at once, or in blocks as they arrive."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, zip_longest

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files.encodings import BOM, bad_byte, choose_encoding, count_line_ends
from chinese_nlp_plugin.files.opening import StrPath
from chinese_nlp_plugin.files.whole import read_text

MAX_LINE = 1_000_000

_READ_SIZE = 1 << 16
LINE_END = re.compile(r"(\r\n|\r|\n)")
ANY_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")  # A line, which may be empty, and its end.


@dataclass(frozen=True)
class Line:
    """A line of a file. ``ending`` is empty if the file ends without a newline."""

    file: str
    number: int
    text: str
    ending: str

    def error(self, cause: str) -> InputError:
        """Return an error that points at this line."""
        return InputError(cause, self.file, self.number)


def one_line_end(text: str) -> str:
    """Return the text with LF for every line end."""
    return LINE_END.sub("\n", text)


def split_lines(text: str) -> list[tuple[str, str]]:
    """Return each line with its ending. Lines end at LF, CRLF or CR, and nowhere else."""
    fields = LINE_END.split(text)
    if not fields[-1]:
        fields.pop()
    return list(zip_longest(fields[::2], fields[1::2], fillvalue=""))


def read_lines(path: StrPath, encoding: str | None = None, errors: str = "strict") -> list[Line]:
    """Return all lines of a corpus or list. They have no limit: a JSON array may be one line.

    Files that were joined keep their byte-order marks, so one is dropped from any line's start.
    """
    file = read_text(path, encoding, errors)
    numbered = enumerate(split_lines(file.text), 1)
    return [Line(file.name, number, text.lstrip(BOM), end) for number, (text, end) in numbered]


def read_blocks(
    stream: io.BufferedIOBase,
    name: str,
    encoding: str | None = None,
    errors: str = "strict",
    max_line: int = MAX_LINE,
) -> Iterator[tuple[int, str]]:
    """Yield the whole lines that have arrived, with the number of the first, in flat memory.

    Lines of ASCII are passed on as they come. The first others choose the encoding, once.
    """
    number, unfinished = 1, ""
    decoder: codecs.IncrementalDecoder | None = None
    for data in chain(iter(partial(stream.read1, _READ_SIZE), b""), [b""]):
        is_last = not data
        if decoder is None and (encoding or not data.isascii() or 0 in data):
            data += _rest_of_line(stream, data)
            encoding = choose_encoding(data, name, encoding)
            decoder = codecs.getincrementaldecoder(encoding)(errors)
        try:
            unfinished += decoder.decode(data, is_last) if decoder else data.decode()
        except UnicodeDecodeError as error:
            raise bad_byte(
                error, str(encoding), name, number + count_line_ends(unfinished)
            ) from None
        _check_lengths(unfinished, name, number, max_line)
        last_end = max(unfinished.rfind("\n"), unfinished.rfind("\r", 0, -1))  # A CR awaits its LF.
        end = len(unfinished) if is_last else last_end + 1
        block, unfinished = unfinished[:end], unfinished[end:]
        if block:
            yield number, block.removeprefix(BOM) if number == 1 else block
            number += count_line_ends(block)


def _rest_of_line(stream: io.BufferedIOBase, data: bytes) -> bytes:
    """Read on, so that the encoding is not judged by half a character."""
    return b"" if data.rstrip(b"\0").endswith(b"\n") else stream.readline(4 * MAX_LINE)


def _check_lengths(text: str, name: str, first_line: int, max_line: int) -> None:
    if len(text) > max_line:
        for number, (line, _) in enumerate(split_lines(text), first_line):
            if len(line) > max_line:
                cause = f"the line is longer than the limit of {max_line:,} characters"
                raise InputError(cause, name, number, "too-large")
