"""Making the page's edited text into its file again, whatever the changes were."""

from __future__ import annotations

import asyncio
from collections import Counter
from itertools import accumulate
from typing import Any, NamedTuple

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.opening import choose_format, open_document
from chinese_nlp_plugin.documents.word.tracking import revised
from chinese_nlp_plugin.engine.processed import in_order
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import decode
from chinese_nlp_plugin.files.lines import LINE_END
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.servers.http import page_settings
from chinese_nlp_plugin.servers.http.endpoint import Fields, check_length, field_of, string_of
from chinese_nlp_plugin.servers.http.service import Service
from chinese_nlp_plugin.servers.http.uploads import file_of
from chinese_nlp_plugin.servers.offsets import Utf16Offsets, well_formed
from chinese_nlp_plugin.text.editing import apply_edits


class Download(NamedTuple):
    """A file, and the key of what the page has to say about it, if anything."""

    data: bytes
    note: str = ""


async def download(service: Service, fields: Fields) -> Download:
    """Return the request's file, with its text edited into ``text``.

    With ``comments``, a Word file gets one for each finding that is not in an ``ignored`` span.
    """
    (name, data), text = file_of(fields), well_formed(string_of(fields, "text"))
    format = choose_format(name)
    format.check_writable(name)
    if format.is_text:
        return await asyncio.to_thread(_text_file, name, data, text)
    language = page_settings.language_of(fields)
    has_comments = field_of(fields, "comments", (bool,), "true or false")
    document = await asyncio.to_thread(open_document, name, data)
    found = await _check(service, document, fields) if has_comments else []
    new, untracked = await asyncio.to_thread(revised, document, text, found, language)
    note = "untracked" if untracked else "tracked" if new != data else ""
    if has_comments:  # On the revised file, whose next check then knows them as its own.
        document = await asyncio.to_thread(open_document, name, new)
        found = await _check(service, document, fields)
        new = await asyncio.to_thread(_commented, document, found, text, _ignored(fields), language)
    return Download(new, note)


def _text_file(name: str, data: bytes, text: str) -> Download:
    """Return the text with the file's line ends, and in its encoding if that can hold it.

    If not, it is UTF-8 with a byte-order mark, which outweighs an encoding that the file declares.
    """
    decoded = decode(data, name)
    endings = LINE_END.findall(decoded.text)
    *lines, last = text.split("\n")
    if len(endings) != len(lines):
        usual = Counter(endings).most_common(1)[0][0] if endings else "\n"
        endings = [usual] * len(lines)
    text = "".join(line + ending for line, ending in zip(lines, endings, strict=True)) + last
    try:
        return Download(decoded.encode(text))
    except InputError:
        return Download(text.encode("utf-8-sig"), "savedAsUtf8")


async def _check(service: Service, document: Document, fields: Fields) -> list[Correction]:
    """Check a document. The page has asked for the same text, so most of it is in the cache."""
    passages = [passage.text for passage in document.passages]
    check_length(sum(map(len, passages)))
    job, _ = await page_settings.job_of(service, fields)
    return await service.scheduler.results(job, [passages])


def _ignored(fields: Fields) -> list[list[int]]:
    spans: list[Any] = field_of(fields, "ignored", (list,), "a list of spans") or []
    if not all(type(span) is list and list(map(type, span)) == [int, int] for span in spans):
        raise InputError("ignored must be a list of spans")
    return spans


def _commented(
    document: Document, found: list[Correction], text: str, ignored: list[list[int]], language: str
) -> bytes:
    """Return the file with a comment on each finding that is not ignored in the page's ``text``."""
    utf16 = Utf16Offsets(text)
    line_starts = accumulate((len(line) + 1 for line in text.split("\n")), initial=0)
    queries = []
    for correction in found:
        offset = next(line_starts, len(text))
        kept = [
            edit
            for edit, _ in in_order(correction)
            if not any(
                start <= utf16(offset + edit.start) and utf16(offset + edit.end) <= end
                for start, end in ignored
            )
        ]
        queries.append(apply_edits(correction.text, [], kept))
    return document.apply(queries, language)
