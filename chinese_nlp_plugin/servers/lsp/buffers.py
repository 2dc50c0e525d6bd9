"""One version of a file that is open in an editor, and its diagnostics in the protocol's terms."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, field

from lsprotocol import types

from chinese_nlp_plugin.documents.opening import choose_format
from chinese_nlp_plugin.documents.table import TEXT, Format
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.engine.diagnostics import Diagnostic
from chinese_nlp_plugin.errors import InputError

SOURCE = "chinese-nlp"

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Hint,
}
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@dataclass(frozen=True)
class Shown:
    """One of our diagnostics, and the protocol's diagnostic that shows it."""

    ours: Diagnostic
    diagnostic: types.Diagnostic

    @property
    def is_safe(self) -> bool:
        return self.ours.edit.safe and not self.ours.is_suspect

    def edit(self, rank: int = 0) -> types.TextEdit:
        """Return the change that puts in one of its replacements."""
        return types.TextEdit(self.diagnostic.range, self.ours.replacements[rank])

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
    placed: list[Shown] = field(default_factory=list)
    warnings: list[types.Diagnostic] = field(default_factory=list)
    is_checked: bool = False
    lacks_models: bool = False  # They did not load, and it waits for the next attempt.
    checking: asyncio.Task[None] | None = None

    @property
    def format(self) -> Format:
        """Return its format. A buffer with neither a file nor a language is plain text."""
        return choose_format(
            self.path or self.uri, self.language or (None if self.path else TEXT.name)
        )


def _position(document: TextDocument, offset: int, encoding: str) -> types.Position:
    line, column = document.position(offset)
    codec, unit = _CODECS[encoding]
    before = document.source[offset - column + 1 : offset]
    return types.Position(line - 1, len(before.encode(codec)) // unit)


def warning_of(warning: InputError) -> types.Diagnostic:
    """Show a fault of the file on its line."""
    line, cause = warning.line or 1, warning.cause
    whole_line = types.Range(types.Position(line - 1, 0), types.Position(line, 0))
    return types.Diagnostic(whole_line, cause, types.DiagnosticSeverity.Information, source=SOURCE)


def shown(
    ours: Diagnostic, level: str, document: TextDocument, encoding: str, why_no_fix: str | None
) -> Shown:
    """Put a diagnostic in the protocol's terms, with columns in the units of ``encoding``."""
    diagnostic = types.Diagnostic(
        range=types.Range(*(_position(document, at, encoding) for at in (ours.start, ours.end))),
        message=ours.advice + (f" (no fix: {why_no_fix})" if why_no_fix else ""),
        severity=_SEVERITIES[level],
        code=ours.edit.kind,
        source=SOURCE,
    )
    return Shown(ours, diagnostic)
