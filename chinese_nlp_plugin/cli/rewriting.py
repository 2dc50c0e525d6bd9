"""``correct --write``: changing a file in place, and asking first."""

from __future__ import annotations

import hashlib
import os
import sys
from collections.abc import Generator

from chinese_nlp_plugin.cli.formats import describe_edit
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import Line, replacing_file
from chinese_nlp_plugin.text.annotations import Correction, Edit, apply_edits

Answered = Generator[tuple[Line, Correction], None, None]


class Asker:
    """Shows each edit on stderr, and reads a verdict from stdin."""

    def __init__(self) -> None:
        self._for_the_rest: bool | None = None

    def _accepts(self, line: Line, edit: Edit) -> bool:
        while self._for_the_rest is None:
            prompt = "Apply? [y]es, [n]o, [a]ll the rest, [q]uit and keep those accepted: "
            print(
                describe_edit(line, edit, sys.stderr) + prompt, end="", file=sys.stderr, flush=True
            )
            answer = sys.stdin.buffer.readline().lower() or b"q"
            if answer.strip() in (b"y", b"yes", b"n", b"no", b""):
                return answer.strip().startswith(b"y")
            if answer.strip() in (b"a", b"all", b"q", b"quit"):
                self._for_the_rest = answer.strip().startswith(b"a")
        return self._for_the_rest

    def review(self, answered: Answered) -> Answered:
        """The corrections with only the accepted edits."""
        for line, correction in answered:
            accepted = [edit for edit in correction.edits if self._accepts(line, edit)]
            yield line, apply_edits(line.text, accepted)


class _Unchanged(Exception):
    """Abandons the new copy of a file that needs no edit, so that the file keeps its date."""


def _digest(path: str) -> bytes:
    digest = hashlib.sha256()
    with open(path, "rb") as stream:
        while block := stream.read(1 << 20):
            digest.update(block)
    return digest.digest()


def check_writable(path: str) -> None:
    """Refuse at the start what cannot be rewritten at the end."""
    if not os.path.isfile(path):
        raise InputError(f"{path}: --write needs a regular file")
    if not os.access(path, os.W_OK):
        raise InputError(f"{path}: the file is read-only")


def rewrite(path: str, encoding: str, has_bom: bool, answered: Answered) -> Answered:
    """Pass the lines on, and after the last replace the file, in its own encoding."""
    mark = "\ufeff".encode(encoding) if has_bom else b""
    as_read, changed = hashlib.sha256(mark), False
    try:
        with replacing_file(path) as stream:
            stream.write(mark)
            for line, correction in answered:
                try:
                    as_read.update((line.text + line.ending).encode(encoding))
                    stream.write((correction.corrected + line.ending).encode(encoding))
                except UnicodeEncodeError as error:
                    missing = error.object[error.start]
                    raise line.error(
                        f"{encoding} has no {missing}; the file is unchanged"
                    ) from None
                changed = changed or bool(correction.edits)
                yield line, correction
            if not changed:
                raise _Unchanged
            if as_read.digest() != _digest(path):
                raise InputError(
                    f"{path}: not rewritten: it changed meanwhile, or has bytes that {encoding} "
                    "would not write back as they are"
                )
    except _Unchanged:
        pass
