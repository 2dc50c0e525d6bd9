"""A file as the page's textarea holds it, and the edited text as a file again."""

from __future__ import annotations

import re
from collections import Counter

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.opening import choose_format, open_document, open_text
from chinese_nlp_plugin.documents.table import TEXT
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import decode
from chinese_nlp_plugin.results import Edit
from chinese_nlp_plugin.text.differences import differences
from chinese_nlp_plugin.text.editing import apply_edits

_LINE_END = re.compile(r"\r\n|\r|\n")
_BREAK = "↵"  # A line break inside a paragraph, since a line end there starts the next one.


def _paragraphs(document: Document) -> list[str]:
    return [re.sub("[\r\n]", _BREAK, passage.text) for passage in document.passages]


def opened(name: str, data: bytes) -> tuple[str, list[str]]:
    """What the textarea is to hold, and what the user should be told about the file.

    That is a text file's source with LF line ends, or else the paragraphs, one on each line.
    """
    document = open_document(name, data)
    notes = list(document.warnings)
    if cause := choose_format(name).why_not_written(name):
        notes.append(f"{name}: it can be checked, but not downloaded: {cause}")
    if isinstance(document, TextDocument):
        return _LINE_END.sub("\n", document.source), notes
    return "\n".join(_paragraphs(document)), notes


def document_of(name: str, text: str, switches: bool = True) -> TextDocument:
    """The prose of the textarea, which came from a file of this name."""
    if not choose_format(name).is_text:
        return open_text(name, text, format=TEXT, join_lines=False, switches=False)
    return open_text(name, text, switches=switches)


def edited_file(name: str, data: bytes, text: str) -> bytes:
    """The file whose text, as it was ``opened``, has been edited into ``text``."""
    format = choose_format(name)
    format.check_writable(name)
    if not format.is_text:
        return _with_edited_paragraphs(open_document(name, data), text.split("\n"))
    decoded = decode(data, name)
    endings = _LINE_END.findall(decoded.text)
    *lines, last = text.split("\n")
    if len(endings) != len(lines):
        usual = Counter(endings).most_common(1)[0][0] if endings else "\n"
        endings = [usual] * len(lines)
    ended = [line + ending for line, ending in zip(lines, endings, strict=True)]
    return decoded.encode("".join(ended) + last)


def _with_edited_paragraphs(document: Document, lines: list[str]) -> bytes:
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
