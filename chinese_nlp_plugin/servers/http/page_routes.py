"""The web page's files, and the routes that serve it alone. Their offsets are UTF-16 units."""

from __future__ import annotations

import asyncio
import base64
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from chinese_nlp_plugin.documents.table import BY_SUFFIX
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.project.jobs import Job
from chinese_nlp_plugin.project.marks import marks_of
from chinese_nlp_plugin.proofreading import registry
from chinese_nlp_plugin.results import Correction, Tagging
from chinese_nlp_plugin.servers.http import uploads
from chinese_nlp_plugin.servers.http.endpoint import (
    MAX_BODY_BYTES,
    MAX_CHARACTERS,
    Endpoint,
    Fields,
    Refusal,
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

MAX_FILE_BYTES = 20_000_000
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
    for mark in marks_of(document, corrections):
        yield {
            "start": mark.start,
            "end": mark.end,
            "original": document.source[mark.start : mark.end],
            "replacements": mark.replacements,
            "kind": mark.edit.kind,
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


def _labels() -> dict[str, tuple[str, str]]:
    """What the page calls each check and each kind, in the form of its own strings."""
    wordings = {f"check_{check.name}": check.summary for check in registry.CHECKS}
    wordings |= {f"kind_{name}": kind.label for name, kind in registry.kinds().items()}
    return {key: (zh, en[:1].upper() + en[1:]) for key, (zh, en) in wordings.items()}


def _text(fields: Fields) -> str:
    text = string_of(fields, "text")
    check_length(len(text))
    return well_formed(text)


def _file(fields: Fields) -> tuple[str, bytes]:
    """The name and the bytes of an upload."""
    name, encoded = string_of(fields, "name"), string_of(fields, "data")
    try:
        data = base64.b64decode(encoded, validate=True)
    except ValueError:
        raise InputError("data is not base64") from None
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(413, f"{name}: the file is larger than the limit of {MAX_FILE_BYTES:,} bytes")
    return name, data


async def _open(fields: Fields) -> Response:
    text, notes = await asyncio.to_thread(uploads.opened, *_file(fields))
    check_length(len(text))
    return json_response({"text": text, "notes": notes})


async def _save(fields: Fields) -> Response:
    data = await asyncio.to_thread(uploads.edited_file, *_file(fields), _text(fields))
    return Response(data, media_type="application/octet-stream")


def _file_route(path: str, file: Path) -> Route:
    async def endpoint(request: object) -> Response:
        return Response(file.read_bytes(), media_type=_TYPES[file.suffix])

    return Route(path, endpoint)


def routes(service: Service, slots: Slots) -> list[Route]:
    async def stream(
        fields: Fields, job: Job[Any], spans_of: Callable[[TextDocument, Any], _Spans]
    ) -> Response:
        """A line of JSON now and then, so that a long text shows its first spans early."""
        name = field_of(fields, "name", (str,), "a string") or "text"
        switches = spans_of is _findings
        document = await asyncio.to_thread(uploads.document_of, name, _text(fields), switches)
        passages = [passage.text for passage in document.passages]
        utf16 = Utf16Offsets(document.source)

        def line(results: Mapping[int, Any], share: float) -> bytes:
            spans = list(spans_of(document, results))
            for span in spans:
                span["start"], span["end"] = utf16(span["start"]), utf16(span["end"])
            return json_bytes({"progress": share, "spans": spans}) + b"\n"

        async def lines() -> AsyncIterator[bytes]:
            try:
                async for progress in service.scheduler.progress(job, [passages], _REPORT_SECONDS):
                    yield await asyncio.to_thread(line, progress.results, progress.share)
            except Exception as error:  # It is too late for a status.
                yield json_bytes({"error": describe(error)[1]}) + b"\n"

        return StreamingResponse(lines(), media_type="application/x-ndjson")

    async def check(fields: Fields) -> Response:
        return await stream(fields, await service.correction_job(fields), _findings)

    async def tag(fields: Fields) -> Response:
        return await stream(fields, await service.tagging_job(fields), _entities)

    async def settings(fields: Fields) -> Response:
        pipeline = (await service.correction_job({})).pipeline
        return json_response(
            {
                "checks": [check.name for check in pipeline.checks],
                "known_checks": [check.name for check in registry.CHECKS],
                "available_checks": [each.name for each in pipeline.available_checks()],
                "min_confidence": pipeline.selector.min_confidence,
                "labels": _labels(),
                "words": service.words.read(),
                "max_characters": MAX_CHARACTERS,
                "max_file_bytes": MAX_FILE_BYTES,
                "suffixes": list(BY_SUFFIX),
                "paragraph_suffixes": [each for each in BY_SUFFIX if not BY_SUFFIX[each].is_text],
            }
        )

    upload_slots, upload_bytes = Slots(MAX_UPLOADS), MAX_FILE_BYTES * 4 // 3 + MAX_BODY_BYTES
    files = [file for file in _FOLDER.iterdir() if file.suffix in _TYPES]
    return [
        Route("/page/check", Endpoint(check, slots), methods=["POST"]),
        Route("/page/tag", Endpoint(tag, slots), methods=["POST"]),
        Route("/page/open", Endpoint(_open, upload_slots, False, upload_bytes), methods=["POST"]),
        Route("/page/save", Endpoint(_save, upload_slots, False, upload_bytes), methods=["POST"]),
        Route("/page/settings", Endpoint(settings, slots, takes_form=True), methods=["GET"]),
        _file_route("/", _FOLDER / "index.html"),
        *(_file_route(f"/page/{file.name}", file) for file in files),
    ]
