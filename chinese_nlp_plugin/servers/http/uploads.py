"""A file as the page's textarea holds it, and what the file can take."""

from __future__ import annotations

import base64
from dataclasses import dataclass
from typing import Literal

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.opening import choose_format, open_document, open_text
from chinese_nlp_plugin.documents.table import FORMATS, Format
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.documents.word import lines
from chinese_nlp_plugin.engine.summary import unread_in
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files.lines import one_line_end
from chinese_nlp_plugin.servers.http.endpoint import Fields, Refusal, check_length, string_of
from chinese_nlp_plugin.servers.offsets import Utf16Offsets
from chinese_nlp_plugin.text.reading import Span

MAX_FILE_BYTES = 20_000_000


@dataclass(frozen=True)
class Opened:
    """What the page must know of a file.

    Attributes:
        text: a text file's source with LF line ends, or a Word file's paragraphs.
        kind: a file that is ``unwritable`` has no reader, and cannot be downloaded.
        editable: the spans, in UTF-16 units, within which the text may change. None is all of it.
        gaps: what a Word file's text leaves out. A text file's come with each check.
    """

    text: str
    kind: Literal["text", "word", "unwritable"]
    editable: list[Span] | None
    gaps: list[Fields]


def can_show(format: Format) -> bool:
    return format.is_text or format is FORMATS["docx"]


def gaps_of(document: Document) -> list[Fields]:
    """Return the reader's warnings, and how much Chinese it passed over for each reason."""
    # A Word file's Japanese is counted when its lines are checked, as a text document.
    unread = unread_in(document) if isinstance(document, TextDocument) else document.unread
    gaps = [vars(warning) | {"file": None} for warning in document.warnings]
    return gaps + [{"code": why.name, "value": count} for why, count in unread.items() if count]


def file_of(fields: Fields) -> tuple[str, bytes]:
    """Return the name and the bytes of an upload."""
    name, encoded = string_of(fields, "name"), string_of(fields, "data")
    if not can_show(choose_format(name)):
        cause = "the page cannot show this format; use chinese-nlp proofread"
        raise InputError(cause, name, code="command-only")
    try:
        data = base64.b64decode(encoded, validate=True)
    except ValueError:
        raise InputError("data is not base64") from None
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(413, f"{name}: the file is larger than the limit of {MAX_FILE_BYTES:,} bytes")
    return name, data


def opened(name: str, data: bytes, edited: str | None = None) -> Opened:
    """Return a file as the page shows it. ``editable`` refers to its ``edited`` text, if given."""
    document = open_document(name, data)
    if isinstance(document, TextDocument):
        text = one_line_end(document.source)
        check_length(len(text))
        return Opened(text, "text" if choose_format(name).is_writable else "unwritable", None, [])
    text = lines.text_of(document) if edited is None else edited
    check_length(len(text))
    utf16 = Utf16Offsets(text)
    spans = [(utf16(start), utf16(end)) for start, end in lines.editable_spans(document, text)]
    return Opened(text, "word", spans, gaps_of(document))


def document_of(name: str, text: str, **options: bool) -> TextDocument:
    """Read the prose of the textarea, which came from a file of this name."""
    if choose_format(name).is_text:
        return open_text(name, text, format=None, **options)
    return lines.ParagraphLines(name, text)
