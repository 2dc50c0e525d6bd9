"""The page's edited text as its file again. No change to the text makes that fail."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.opening import choose_format, open_document
from chinese_nlp_plugin.documents.passages import Passage
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import decode
from chinese_nlp_plugin.results import Correction, Edit
from chinese_nlp_plugin.servers.http import page_settings, tracking
from chinese_nlp_plugin.servers.http.endpoint import Fields, check_length, field_of, string_of
from chinese_nlp_plugin.servers.http.paragraph_lines import ParagraphLines
from chinese_nlp_plugin.servers.http.service import Service
from chinese_nlp_plugin.servers.http.uploads import LINE_END, file_of
from chinese_nlp_plugin.servers.offsets import Utf16Offsets, well_formed


class Download(NamedTuple):
    """A file, and the key of what the page has to say about it, if anything."""

    data: bytes
    note: str = ""


async def download(service: Service, fields: Fields) -> Download:
    """The request's file, whose text has been edited into ``text``.

    A Word file gets comments if the request has ``checked``: the text that the page last checked,
    before it accepted that check's edits. None is made for a finding in an ``ignored`` span.
    """
    (name, data), text = file_of(fields), well_formed(string_of(fields, "text"))
    format = choose_format(name)
    format.check_writable(name)
    if format.is_text:
        return await asyncio.to_thread(_text_file, name, data, text)
    document = await asyncio.to_thread(open_document, name, data)
    found = await _found(service, document, fields) if "checked" in fields else []
    language = page_settings.language_of(fields)
    data, untracked = await asyncio.to_thread(tracking.revised, document, text, found, language)
    return Download(data, "untracked" if untracked else "tracked")


def _text_file(name: str, data: bytes, text: str) -> Download:
    """The text with the file's line ends, and in its encoding if that can hold it.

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


async def _found(
    service: Service, document: Document, fields: Fields
) -> list[tracking.ParagraphFindings]:
    """The page has asked for both of these checks before, so as a rule they are in the cache."""
    checked = ParagraphLines(document.name, well_formed(string_of(fields, "checked")))
    if len(checked.passages) != len(document.passages):
        return []
    texts = [[passage.text for passage in each.passages] for each in (document, checked)]
    for passages in texts:
        check_length(sum(map(len, passages)))
    job, _ = await page_settings.job_of(service, fields)
    at_first, at_last = [await service.scheduler.results(job, [passages]) for passages in texts]
    at_last = await asyncio.to_thread(_without, _ignored(fields), checked, at_last)
    return list(map(tracking.ParagraphFindings, at_first, at_last))


def _ignored(fields: Fields) -> list[list[int]]:
    spans: list[Any] = field_of(fields, "ignored", (list,), "a list of spans") or []
    if not all(type(span) is list and list(map(type, span)) == [int, int] for span in spans):
        raise InputError("ignored must be a list of spans")
    return spans


def _without(
    ignored: Sequence[Sequence[int]], lines: ParagraphLines, corrections: Sequence[Correction]
) -> list[Correction]:
    utf16 = Utf16Offsets(lines.source)

    def kept(passage: Passage, findings: Iterable[Edit]) -> tuple[Edit, ...]:
        def is_ignored(finding: Edit) -> bool:
            start, end = map(utf16, passage.source_span(finding.start, finding.end))
            return any(first <= start and end <= last for first, last in ignored)

        return tuple(finding for finding in findings if not is_ignored(finding))

    return [
        replace(each, edits=kept(passage, each.edits), suspects=kept(passage, each.suspects))
        for passage, each in zip(lines.passages, corrections, strict=True)
    ]
