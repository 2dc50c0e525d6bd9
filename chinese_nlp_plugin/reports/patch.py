"""The format ``patch``: a unified diff of the file's own bytes, for git apply and patch -p1."""

from __future__ import annotations

import difflib
import io
import os
import re

from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.reports.names import from_working_folder, printable
from chinese_nlp_plugin.reports.results import Checked, Report, original_bytes
from chinese_nlp_plugin.text.annotations import Correction

_NO_NEWLINE = b"\n\\ No newline at end of file\n"
_TO_ESCAPE = re.compile(rb'[^ -~]|["\\]')


class Patch(Report[Correction]):
    """Bytes that are not UTF-8 are carried as surrogates, which the output turns back.

    There is no ``diff --git`` header, with which git would count paths from the repository's top.
    """

    def render(self, checked: Checked) -> str:
        document = checked.document
        if not any(correction.edits for correction in checked.results):
            return ""
        if not isinstance(document, TextDocument):
            raise InputError(f"{document.name}: a patch cannot change a Word file; use --write")
        path = from_working_folder(document.name)
        name = path.relative_to(path.anchor).as_posix()
        lines = difflib.diff_bytes(
            difflib.unified_diff,
            _lines(original_bytes(document)),
            _lines(document.apply(checked.results)),
            _header_name(f"a/{name}"),
            _header_name(f"b/{name}"),
        )
        patch = b"".join(line if line.endswith(b"\n") else line + _NO_NEWLINE for line in lines)
        return patch.decode("utf-8", "surrogateescape")


def _lines(data: bytes) -> list[bytes]:
    """Both programs end a line at LF and nowhere else."""
    return io.BytesIO(data).readlines()


def _header_name(name: str) -> bytes:
    """An unusual name is quoted as in C. One with a space is ended by a tab."""
    data = os.fsencode(name)
    if printable(name) != name or '"' in name or "\\" in name or name.endswith(" "):
        return b'"' + _TO_ESCAPE.sub(lambda match: b"\\%03o" % match[0][0], data) + b'"'
    return data + b"\t" if b" " in data else data
