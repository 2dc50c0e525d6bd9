"""The web page's files, and the routes that serve it alone. Their offsets are UTF-16 units."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.engine.jobs import Job
from chinese_nlp_plugin.engine.processed import proposes
from chinese_nlp_plugin.engine.underlines import underlines
from chinese_nlp_plugin.proofreading import registry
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

_Spans = Iterator[dict[str, Any]]


def _findings(document: TextDocument, corrections: Mapping[int, Correction]) -> _Spans:
    check_of = {rule.id: check.name for check in registry.CHECKS for rule in check.rules}
    for mark in underlines(document, corrections):
        yield {
            "start": mark.start,
            "end": mark.end,
            "original": document.source[mark.start : mark.end],
            "replacements": mark.replacements,
            "proposal": mark.edit.replacement if proposes(mark.edit) else None,
            "check": check_of.get(mark.edit.rule),
            "kind": mark.edit.kind,
            "reason": mark.edit.message,
            "confidence": mark.edit.confidence,
            "suspect": mark.is_suspect,
            "word": mark.word,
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
    def stream(
        document: TextDocument,
        job: Job[Any],
        spans_of: Callable[[TextDocument, Any], _Spans],
        stamp: str | None = None,
    ) -> Response:
        """A line of JSON now and then, so that a long text shows its first spans early.

        Every line but the last says which stretches of the text it has ``covered``.
        """
        passages = [passage.text for passage in document.passages]
        utf16 = Utf16Offsets(document.source)

        def line(results: Mapping[int, Any], share: float) -> bytes:
            spans = list(spans_of(document, results))
            for span in spans:
                span["start"], span["end"] = utf16(span["start"]), utf16(span["end"])
            pieces = [document.passages[index].pieces for index in results if share < 1]
            covered = [(utf16(each[0].start), utf16(each[-1].end)) for each in pieces]
            part = {"progress": share, "spans": spans, "covered": covered, "stamp": stamp}
            return json_bytes(part) + b"\n"

        async def lines() -> AsyncIterator[bytes]:
            try:
                async for progress in service.scheduler.progress(job, [passages], _REPORT_SECONDS):
                    yield await asyncio.to_thread(line, progress.results, progress.share)
            except Exception as error:  # It is too late for a status.
                yield json_bytes({"error": describe(error)[1]}) + b"\n"

        return StreamingResponse(lines(), media_type="application/x-ndjson")

    async def check(fields: Fields) -> Response:
        job, stamp = await page_settings.job_of(service, fields)
        return stream(await _document(fields), job, _findings, stamp)

    async def tag(fields: Fields) -> Response:
        job = await service.tagging_job(fields)
        return stream(await _document(fields, switches=False, join_lines=False), job, _entities)

    async def save(fields: Fields) -> Response:
        data, note = await download(service, fields)
        return Response(data, headers={"Page-Note": note}, media_type="application/octet-stream")

    async def settings(fields: Fields) -> Response:
        return json_response(await page_settings.served(service))

    upload_slots, upload_bytes = (
        Slots(MAX_UPLOADS),
        uploads.MAX_FILE_BYTES * 4 // 3 + MAX_BODY_BYTES,
    )
    files = [file for file in _FOLDER.iterdir() if file.suffix in _TYPES]
    return [
        Route("/page/check", Endpoint(check, slots), methods=["POST"]),
        Route("/page/tag", Endpoint(tag, slots), methods=["POST"]),
        Route("/page/open", Endpoint(_open, upload_slots, False, upload_bytes), methods=["POST"]),
        Route("/page/save", Endpoint(save, upload_slots, False, upload_bytes), methods=["POST"]),
        Route("/page/settings", Endpoint(settings, slots, takes_form=True), methods=["GET"]),
        _file_route("/", _FOLDER / "index.html"),
        *(_file_route(f"/page/{file.name}", file) for file in files),
    ]
