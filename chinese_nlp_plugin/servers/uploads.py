"""A file as the page's textarea holds it, and the edited text as a file again."""

from __future__ import annotations

import re
from collections import Counter

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.opening import WORD, format_of, open_document, open_text
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import decode
from chinese_nlp_plugin.text.annotations import Edit, apply_edits
from chinese_nlp_plugin.text.differences import differences

_LINE_END = re.compile(r"\r\n|\r|\n")
_BREAK = "↵"  # A line break inside a Word paragraph, since a line end there starts the next one.


def _paragraphs(document: Document) -> list[str]:
    return [re.sub("[\r\n]", _BREAK, passage.text) for passage in document.passages]


def text_of(name: str, data: bytes) -> str:
    """A text file's source with LF line ends, or a Word file's paragraphs, one on each line."""
    document = open_document(name, data)
    if isinstance(document, TextDocument):
        return _LINE_END.sub("\n", document.source)
    return "\n".join(_paragraphs(document))


def document_of(name: str, text: str, switches: bool = True) -> TextDocument:
    """The prose of the textarea, which came from a file of this name."""
    if format_of(name) == WORD:
        return open_text("text", text, join_lines=False, switches=False)
    return open_text(name, text, switches=switches)


def edited_file(name: str, data: bytes, text: str) -> bytes:
    """The file whose ``text_of`` has been edited into ``text``."""
    if format_of(name) == WORD:
        return _with_tracked_changes(open_document(name, data), text.split("\n"))
    decoded = decode(data, name)
    endings = _LINE_END.findall(decoded.text)
    *lines, last = text.split("\n")
    if len(endings) != len(lines):
        usual = Counter(endings).most_common(1)[0][0] if endings else "\n"
        endings = [usual] * len(lines)
    ended = [line + ending for line, ending in zip(lines, endings, strict=True)]
    return decoded.encode("".join(ended) + last)


def _with_tracked_changes(document: Document, lines: list[str]) -> bytes:
    paragraphs = _paragraphs(document)
    if len(lines) != len(paragraphs):
        cause = f"it has {len(paragraphs)} paragraphs, but the edited text has {len(lines)}"
        raise InputError(f"{document.name}: {cause}")
    corrections = []
    for passage, paragraph, line in zip(document.passages, paragraphs, lines, strict=True):
        edits = [
            Edit(change.start, change.end, change.wrong, change.right, 1.0)
            for change in differences(paragraph, line)
        ]
        corrections.append(apply_edits(passage.text, edits))
    return document.apply(corrections)
