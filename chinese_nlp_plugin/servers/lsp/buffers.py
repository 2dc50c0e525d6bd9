"""One version of a file that is open in an editor, and its marks in the protocol's terms."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from lsprotocol import types

from chinese_nlp_plugin.documents.opening import choose_format
from chinese_nlp_plugin.documents.table import TEXT, Format
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.engine.marks import Mark
from chinese_nlp_plugin.servers.messages import message_of

SOURCE = "chinese-nlp"

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@dataclass(frozen=True)
class ShownMark:
    """A mark, and the diagnostic that shows it."""

    mark: Mark
    diagnostic: types.Diagnostic

    def edit(self, rank: int = 0) -> types.TextEdit:
        """The change that puts in one of the mark's replacements."""
        return types.TextEdit(self.diagnostic.range, self.mark.replacements[rank])

    def touches(self, other: types.Range) -> bool:
        own = self.diagnostic.range
        return own.start <= other.end and other.start <= own.end


@dataclass
class Buffer:
    """A change makes a new buffer, so ``placed`` always fits ``text``."""

    uri: str
    path: str | None  # None for a buffer that has never been saved.
    language: str | None
    version: int
    text: str
    placed: list[ShownMark] = field(default_factory=list)
    warnings: list[types.Diagnostic] = field(default_factory=list)
    is_checked: bool = False
    lacks_models: bool = False  # They did not load, and it waits for the next attempt.
    checking: asyncio.Task[None] | None = None

    @property
    def format(self) -> Format:
        """A buffer that has neither a file nor a language is plain text."""
        return choose_format(
            self.path or self.uri, self.language or (None if self.path else TEXT.name)
        )


def _position(document: TextDocument, offset: int, encoding: str) -> types.Position:
    line, column = document.position(offset)
    codec, unit = _CODECS[encoding]
    before = document.source[offset - column + 1 : offset]
    return types.Position(line - 1, len(before.encode(codec)) // unit)


def warning_of(name: str, warning: str) -> types.Diagnostic:
    """A reader's ``file:line: cause`` about the file ``name``, shown on that line."""
    found = re.fullmatch(r":(\d+): (.*)", warning.removeprefix(name), re.DOTALL)
    line, cause = (int(found[1]), found[2]) if found else (1, warning)
    whole_line = types.Range(types.Position(line - 1, 0), types.Position(line, 0))
    return types.Diagnostic(whole_line, cause, types.DiagnosticSeverity.Information, source=SOURCE)


def place(
    document: TextDocument,
    marks: Iterable[Mark],
    encoding: str,
    language: str,
    why_no_fix: str | None,
) -> list[ShownMark]:
    """Give each mark its diagnostic, with columns in the units of ``encoding``."""
    placed = []
    severities = types.DiagnosticSeverity
    for mark in marks:
        start, end = (_position(document, at, encoding) for at in (mark.start, mark.end))
        diagnostic = types.Diagnostic(
            range=types.Range(start, end),
            message=message_of(mark, language) + (f" (no fix: {why_no_fix})" if why_no_fix else ""),
            severity=severities.Hint if mark.is_suspect else severities.Warning,
            code=mark.edit.kind,
            source=SOURCE,
        )
        placed.append(ShownMark(mark, diagnostic))
    return placed
