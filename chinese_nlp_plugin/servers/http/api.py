"""The JSON routes for programs, under ``/api``."""

from __future__ import annotations

from typing import Any

from starlette.responses import Response
from starlette.routing import Route

from chinese_nlp_plugin.engine.jobs import Job
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.servers.http.endpoint import (
    Endpoint,
    Fields,
    Refusal,
    Slots,
    check_length,
    json_response,
    string_of,
)
from chinese_nlp_plugin.servers.http.service import Service

MAX_TEXTS = 10_000


def _texts(fields: Fields, options: tuple[str, ...]) -> list[str]:
    """Return the request's ``text`` or ``texts``. Any other field must be among ``options``."""
    known = ("text", "texts", *options)
    for name in fields:
        if name not in known:
            raise InputError(f"unknown field {name[:40]!r}; the fields are {', '.join(known)}")
    if ("text" in fields) == ("texts" in fields):
        raise InputError("give either text or texts")
    texts = [string_of(fields, "text")] if "text" in fields else fields["texts"]
    if not isinstance(texts, list):
        raise InputError("texts must be a list of strings")
    if len(texts) > MAX_TEXTS:
        raise Refusal(413, f"there are {len(texts):,} texts, and the limit is {MAX_TEXTS:,}")
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise InputError(f"texts[{index}] must be a string")
    check_length(sum(map(len, texts)))
    return texts


def routes(service: Service, slots: Slots) -> list[Route]:
    async def answer(job: Job[Any], texts: list[str], is_one: bool) -> Response:
        results = await service.scheduler.results(job, [[text] for text in texts])
        return json_response(results[0] if is_one else {"results": results})

    async def correct(fields: Fields) -> Response:
        texts = _texts(fields, ("checks", "min_confidence"))
        return await answer(await service.correction_job(fields), texts, "text" in fields)

    async def tag(fields: Fields) -> Response:
        texts = _texts(fields, ("nested",))
        return await answer(await service.tagging_job(fields), texts, "text" in fields)

    return [
        Route("/api/correct", Endpoint(correct, slots), methods=["POST"]),
        Route("/api/tag", Endpoint(tag, slots), methods=["POST"]),
    ]
