"""The web page's files, and the routes that serve it alone. Their offsets are UTF-16 units."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.documents.word.lines import shown
from chinese_nlp_plugin.engine.jobs import Job
from chinese_nlp_plugin.engine.processed import proposes
from chinese_nlp_plugin.engine.scheduler import Progress
from chinese_nlp_plugin.engine.underlines import underlines
from chinese_nlp_plugin.proofreading import registry
from chinese_nlp_plugin.proofreading.contract import Need
from chinese_nlp_plugin.results import Correction, Tagging
from chinese_nlp_plugin.servers.http import page_settings, uploads
from chinese_nlp_plugin.servers.http.downloads import download
from chinese_nlp_plugin.servers.http.endpoint import (
    MAX_BODY_BYTES,
    Endpoint,
    Fields,
    Slots,
    check_length,
    describe,
    field_of,
    json_bytes,
    json_response,
    string_of,
    why_of,
)
from chinese_nlp_plugin.servers.http.service import Service
from chinese_nlp_plugin.servers.offsets import Utf16Offsets, well_formed

MAX_UPLOADS = 4  # At once.

_FOLDER = Path(__file__).with_name("page")
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_REPORT_SECONDS = 0.4
_CONTEXT = 32  # Code points on each side of a finding. Its card shows 8 characters, even emoji.

_Spans = Iterator[dict[str, Any]]


def _visible(prose: str) -> str:
    return shown(prose.replace("\n", ""))


def _findings(document: TextDocument, corrections: Mapping[int, Correction]) -> _Spans:
    """Yield each finding in the form of ``Finding`` in the page's types.d.ts."""
    check_of = {rule.id: check for check in registry.CHECKS for rule in check.rules}
    for found in underlines(document, corrections):
        edit, prose, check = found.edit, found.passage.text, check_of.get(found.edit.rule)
        proposals = [edit.replacement, *edit.alternatives] if proposes(edit) else []
        are_all_written = len(found.replacements) == len(proposals)
        yield {
            "start": found.start,
            "end": found.end,
            "before": _visible(prose[max(edit.start - _CONTEXT, 0) : edit.start]),
            "original": _visible(edit.original),
            "after": _visible(prose[edit.end : edit.end + _CONTEXT]),
            "proposals": list(map(_visible, proposals)),
            "replacements": found.replacements if are_all_written else found.replacements[:1],
            "check": check and check.name,
            "rule": edit.rule,
            "kind": edit.kind,
            "reason": edit.message,
            "confidence": edit.confidence,
            "suspect": found.is_suspect,
            "safe": edit.safe,
            "local": check is None or bool(check.needs & Need.NETWORK),
            "word": found.word,
        }


def _entities(document: TextDocument, taggings: Mapping[int, Tagging]) -> _Spans:
    for index, tagging in taggings.items():
        for entity in tagging.entities:
            start, end = document.passages[index].source_span(entity.start, entity.end)
            text = entity.text.replace("\n", "")
            yield {"start": start, "end": end, "text": text, "label": entity.label}


def _text(fields: Fields) -> str:
    text = string_of(fields, "text")
    check_length(len(text))
    return well_formed(text)


async def _document(fields: Fields, **options: bool) -> TextDocument:
    name = field_of(fields, "name", (str,), "a string") or "text"
    return await asyncio.to_thread(uploads.document_of, name, _text(fields), **options)


async def _open(fields: Fields) -> Response:
    edited = _text(fields) if "text" in fields else None
    return json_response(await asyncio.to_thread(uploads.opened, *uploads.file_of(fields), edited))


def _file_route(path: str, file: Path) -> Route:
    async def endpoint(request: object) -> Response:
        return Response(file.read_bytes(), media_type=_TYPES[file.suffix])

    return Route(path, endpoint)


def routes(service: Service, slots: Slots) -> list[Route]:
    with_all_labels = cache(lambda tagger: tagger.with_labels("all"))

    def stream(
        document: TextDocument,
        job: Job[Any],
        spans_of: Callable[[TextDocument, Any], _Spans],
        stamp: str | None = None,
    ) -> Response:
        """Answer with a line of JSON now and then, so that a long text shows its first spans early.

        A line's spans replace the page's in the ranges that it has ``covered``. The last line has
        all the spans.
        """
        passages = [passage.text for passage in document.passages]
        utf16 = Utf16Offsets(document.source)
        finished: list[Fields] = []
        gaps = cache(lambda: uploads.gaps_of(document))  # Counted off the event loop, and once.

        def spans_in(results: Mapping[int, Any]) -> list[Fields]:
            spans = spans_of(document, results)
            return [s | {"start": utf16(s["start"]), "end": utf16(s["end"])} for s in spans]

        def extent(index: int) -> tuple[int, int]:
            start, end = document.passages[index].source_span(0, len(passages[index]))
            return utf16(start), utf16(end)

        def line(progress: Progress) -> bytes:
            spans = spans_in(progress.results)
            finished.extend(spans)
            if progress.share == 1:
                spans, covered = finished, [(-1, utf16(len(document.source)) + 1)]
            else:
                covered = [extent(index) for index in progress.results if passages[index]]
            if progress.draft:
                early = spans_in({progress.draft.number: progress.draft.result})
                spans += early
                covered += [(span["start"], span["end"]) for span in early]
            report = {"progress": progress.share, "spans": spans, "covered": covered}
            return json_bytes(report | {"gaps": gaps(), "stamp": stamp}) + b"\n"

        async def lines() -> AsyncIterator[bytes]:
            try:
                async for progress in service.scheduler.progress(job, [passages], _REPORT_SECONDS):
                    yield await asyncio.to_thread(line, progress)
            except Exception as error:  # It is too late for the response's own status.
                yield json_bytes({"status": describe(error)[0], "why": why_of(error)}) + b"\n"

        return StreamingResponse(lines(), media_type="application/x-ndjson")

    async def check(fields: Fields) -> Response:
        job, stamp = await page_settings.job_of(service, fields)
        return stream(await _document(fields), job, _findings, stamp)

    async def tag(fields: Fields) -> Response:
        job = await service.tagging_job(fields)
        job = replace(job, tagger=with_all_labels(job.tagger))
        return stream(await _document(fields, switches=False, join_lines=False), job, _entities)

    async def save(fields: Fields) -> Response:
        data, note = await download(service, fields)
        return Response(data, headers={"Page-Note": note}, media_type="application/octet-stream")

    async def settings(fields: Fields) -> Response:
        return json_response(await page_settings.served(service))

    async def protect(fields: Fields) -> Response:
        is_protected = field_of(fields, "protected", (bool,), "true or false")
        change = service.words.add if is_protected else service.words.delete
        return json_response(await asyncio.to_thread(change, string_of(fields, "word")))

    upload_slots = Slots(MAX_UPLOADS)
    upload_bytes = uploads.MAX_FILE_BYTES * 4 // 3 + MAX_BODY_BYTES
    files = [file for file in _FOLDER.iterdir() if file.suffix in _TYPES]
    return [
        Route("/page/check", Endpoint(check, slots), methods=["POST"]),
        Route("/page/tag", Endpoint(tag, slots), methods=["POST"]),
        Route("/page/open", Endpoint(_open, upload_slots, False, upload_bytes), methods=["POST"]),
        Route("/page/save", Endpoint(save, upload_slots, False, upload_bytes), methods=["POST"]),
        Route("/page/settings", Endpoint(settings, slots, takes_form=True), methods=["GET"]),
        Route("/page/protect", Endpoint(protect, slots), methods=["POST"]),
        _file_route("/", _FOLDER / "index.html"),
        *(_file_route(f"/page/{file.name}", file) for file in files),
    ]
