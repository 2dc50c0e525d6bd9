"""The code actions of the language server: quick fixes, protecting a word, and fixing all."""

from __future__ import annotations

from collections.abc import Iterator

from lsprotocol import types

from chinese_nlp_plugin.reports.excerpts import (
    quoted_if_blank,
)
from chinese_nlp_plugin.servers.lsp.buffers import Buffer, Shown

QUICK_FIX, FIX_ALL = "quickfix", "source.fixAll.chinese-nlp"
PROTECT = "chinese-nlp.protect"  # Takes a word and, to protect it in one project only, a URI.


def is_wanted(kind: str, context: types.CodeActionContext) -> bool:
    """Return whether a request asks for this kind of action, or for a more general kind."""
    asked = [getattr(each, "value", each) for each in context.only or ()]
    return not asked or any(f"{kind}.".startswith(f"{each}.") for each in asked)


def actions(
    buffer: Buffer, params: types.CodeActionParams, versioned: bool
) -> list[types.CodeAction]:
    """Return the actions for a range. A client refuses ``versioned`` edits that are stale."""

    def changing(edits: list[types.TextEdit]) -> types.WorkspaceEdit:
        if not versioned:
            return types.WorkspaceEdit(changes={buffer.uri: edits})
        document = types.OptionalVersionedTextDocumentIdentifier(buffer.uri, buffer.version)
        change = types.TextDocumentEdit(text_document=document, edits=edits)
        return types.WorkspaceEdit(document_changes=[change])

    found = []
    can_fix = buffer.format.is_writable
    for placed in buffer.placed if is_wanted(QUICK_FIX, params.context) else ():
        if not placed.touches(params.range):
            continue
        for rank, replacement in enumerate(placed.ours.replacements if can_fix else ()):
            title = f"Change to {quoted_if_blank(replacement)}" if replacement else "Remove"
            fix = _quick_fix(placed, title)
            fix.edit = changing([placed.edit(rank)])
            fix.is_preferred = rank == 0 and not placed.ours.is_suspect
            found.append(fix)
        found += _protections(buffer, placed)

    edits = [placed.edit() for placed in buffer.placed if placed.is_safe]
    if can_fix and edits and buffer.is_checked and is_wanted(FIX_ALL, params.context):
        title = f"Make all safe Chinese corrections in this file ({len(edits)})"
        found.append(types.CodeAction(title=title, kind=FIX_ALL, edit=changing(edits)))
    return found


def _quick_fix(placed: Shown, title: str) -> types.CodeAction:
    return types.CodeAction(title=title, kind=QUICK_FIX, diagnostics=[placed.diagnostic])


def _protections(buffer: Buffer, placed: Shown) -> Iterator[types.CodeAction]:
    word = placed.ours.word
    if word is None:
        return
    scopes = {"in this project": [word, buffer.uri]} if buffer.path else {}
    for scope, arguments in (scopes | {"everywhere": [word]}).items():
        action = _quick_fix(placed, f"Protect {word} {scope}")
        action.command = types.Command(title=action.title, command=PROTECT, arguments=arguments)
        yield action
