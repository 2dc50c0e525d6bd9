"""The format ``patch``: a unified diff of the file's own bytes, for git apply and patch -p1."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from chinese_nlp_plugin.engine.processed import Checked, original_bytes
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.reports.names import from_working_folder, printable
from chinese_nlp_plugin.reports.renderer import Renderer
from chinese_nlp_plugin.results import Correction

_NO_NEWLINE = b"\n\\ No newline at end of file\n"
_CONTEXT = 3  # Lines.
_TO_ESCAPE = re.compile(rb'[^ -~]|["\\]')


class Patch(Renderer[Correction]):
    """Writes the patch. Bytes that are not UTF-8 travel as surrogates, which the output restores.

    There is no ``diff --git`` header, with which git would count paths from the repository's top.
    """

    def render(self, checked: Checked) -> str:
        document, format = checked.document, checked.format
        format.check_writable(document.name)
        if not any(correction.edits for correction in checked.results):
            return ""
        if not format.is_text:
            flag = "--out" if format.copy_only else "--write"
            cause = f"a patch cannot change a {format.name} file, which is not text; use {flag}"
            raise InputError(cause, document.name)
        path = from_working_folder(document.name)
        name = path.relative_to(path.anchor).as_posix()
        old, new = _lines(original_bytes(document)), _lines(document.apply(checked.results))
        if old == new:
            return ""
        lines = [b"--- %s\n" % _header_name(f"a/{name}"), b"+++ %s\n" % _header_name(f"b/{name}")]
        lines += _hunks(old, new)
        patch = b"".join(line if line.endswith(b"\n") else line + _NO_NEWLINE for line in lines)
        return patch.decode("utf-8", "surrogateescape")


def _lines(data: bytes) -> list[bytes]:
    """Split the bytes into lines as git and patch do: at LF, and nowhere else."""
    return io.BytesIO(data).readlines()


def _hunks(old: Sequence[bytes], new: Sequence[bytes]) -> Iterator[bytes]:
    """Yield the lines of the hunks. Edits move no line, so the quadratic difflib is not needed."""
    if len(old) != len(new):  # In UTF-16, a byte of a Han character may be LF.
        yield b"@@ -1,%d +1,%d @@\n" % (len(old), len(new))
        yield from (*(b"-" + line for line in old), *(b"+" + line for line in new))
        return
    spans: list[list[int]] = []
    for at in (at for at in range(len(old)) if old[at] != new[at]):
        start, end = max(0, at - _CONTEXT), min(len(old), at + 1 + _CONTEXT)
        if spans and start <= spans[-1][1]:
            spans[-1][1] = end
        else:
            spans.append([start, end])
    for start, end in spans:
        span = b"%d,%d" % (start + 1, end - start)
        yield b"@@ -%s +%s @@\n" % (span, span)
        for is_same, group in groupby(range(start, end), key=lambda at: old[at] == new[at]):
            run = list(group)
            yield from ((b" " if is_same else b"-") + old[at] for at in run)
            yield from (b"+" + new[at] for at in run if not is_same)


def _header_name(name: str) -> bytes:
    """Return a header's name: quoted as in C if unusual, or ended by a tab if it has a space."""
    data = os.fsencode(name)
    if printable(name) != name or '"' in name or "\\" in name or name.endswith(" "):
        return b'"' + _TO_ESCAPE.sub(lambda match: b"\\%03o" % match[0][0], data) + b'"'
    return data + b"\t" if b" " in data else data
