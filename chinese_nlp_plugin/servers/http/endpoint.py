"""Wraps each route: it applies the limits, parses the body, reports errors, and sees clients go."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Awaitable, Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import cause_of
from chinese_nlp_plugin.servers.crashes import report_crash

MAX_CHARACTERS = 200_000  # In all the texts of one request.
MAX_BODY_BYTES = 4_000_000
MAX_REQUESTS = 64  # At work or waiting.
BODY_SECONDS = 60

Fields = dict[str, Any]


class Refusal(Exception):
    """Refuses a request with an error status other than the 400 of an ``InputError``.

    ``why`` is what the page is told: a ``code``, and perhaps a ``value`` for its wording.
    """

    def __init__(self, status: int, cause: str, **why: object) -> None:
        super().__init__(cause)
        self.status, self.why = status, why


def json_bytes(value: object) -> bytes:
    """Encode a value as JSON in UTF-8. A dataclass gives its fields, and a surrogate is escaped."""
    return json.dumps(value, ensure_ascii=False, default=vars).encode("utf-8", "backslashreplace")


def json_response(value: object, status: int = 200) -> Response:
    return Response(json_bytes(value), status, media_type="application/json")


def error_response(path: str, status: int, cause: str, why: Fields | None = None) -> Response:
    """Return an error: as plain text for LanguageTool's clients, and as JSON for all others."""
    response: Response
    if path.startswith("/v2/"):
        response = PlainTextResponse(f"Error: {cause}".encode("utf-8", "replace"), status)
    elif path.startswith("/page/") and why:
        response = json_response({"error": cause, "why": why}, status)
    else:
        response = json_response({"error": cause}, status)
    if status == 503:
        response.headers["Retry-After"] = "1"
    return response


def parse_json(data: bytes | str, what: str = "the body") -> Fields:
    """Return the fields of a JSON object. Errors call the data ``what``."""
    try:
        fields = json.loads(data)
    except UnicodeDecodeError:
        raise InputError(f"{what} is not UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{what} is not JSON: {error}") from None
    if not isinstance(fields, dict):
        raise InputError(f"{what} must be a JSON object")
    return fields


def parse_form(data: bytes) -> Fields:
    """Return the fields of a query or a form, whether or not its UTF-8 is percent-encoded."""
    try:
        pairs = parse_qsl(data.decode(), keep_blank_values=True, errors="strict", max_num_fields=99)
    except UnicodeDecodeError:
        raise InputError("the form is not UTF-8") from None
    except ValueError:
        raise InputError("the form has too many fields: is each & written as %26?") from None
    return dict(pairs)


def field_of(fields: Fields, name: str, types: Collection[type], expected: str) -> Any:
    """Return a field's value, or None if it is absent. Refuse a value of any other type."""
    value = fields.get(name)
    if value is not None and type(value) not in types:
        raise InputError(f"{name} must be {expected}")
    return value


def string_of(fields: Fields, name: str) -> str:
    """Return the value of a field, which must be there and be a string."""
    value: str | None = field_of(fields, name, (str,), "a string")
    if value is None:
        raise InputError(f"the field {name} is missing")
    return value


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        cause = f"the text has {characters:,} characters, and the limit is {MAX_CHARACTERS:,}"
        raise Refusal(413, cause, code="too-long", value=MAX_CHARACTERS)


class Slots:
    """Counts the requests under way, and refuses one too many."""

    def __init__(self, count: int) -> None:
        self._free = count

    @contextmanager
    def taken(self) -> Iterator[None]:
        if not self._free:
            raise Refusal(503, "the server is busy; try again in a moment")
        self._free -= 1
        try:
            yield
        finally:
            self._free += 1


@dataclass(frozen=True)
class Endpoint:
    """An ASGI application that gives a request's fields to ``handler``."""

    handler: Callable[[Fields], Awaitable[Response]]
    slots: Slots
    takes_form: bool = False
    max_bytes: int = MAX_BODY_BYTES

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            with self.slots.taken(), suppress(ClientDisconnect):
                fields = await self._fields(Request(scope, receive))
                response = await _unless_client_leaves(self.handler(fields), receive)
                await response(scope, receive, send)
        except Exception as error:
            refusal = error_response(scope["path"], *describe(error), why_of(error))
            await refusal(scope, receive, send)

    async def _fields(self, request: Request) -> Fields:
        try:
            body = await asyncio.wait_for(self._body(request), BODY_SECONDS)
        except asyncio.TimeoutError:
            raise Refusal(408, f"the body did not arrive within {BODY_SECONDS} seconds") from None
        if not self.takes_form:
            return parse_json(body)
        if request.headers.get("content-type", "").startswith(("multipart/", "application/json")):
            raise InputError("the body must be a form, as application/x-www-form-urlencoded")
        return parse_form(request.scope["query_string"]) | parse_form(body)

    async def _body(self, request: Request) -> bytes:
        too_large = f"the request is larger than the limit of {self.max_bytes:,} bytes"
        if int(request.headers.get("content-length", 0)) > self.max_bytes:
            raise Refusal(413, too_large)
        body = bytearray()
        async for data in request.stream():
            body += data
            if len(body) > self.max_bytes:
                raise Refusal(413, too_large)
        return bytes(body)


def describe(error: Exception) -> tuple[int, str]:
    """Return the status and the message that a client gets for an error."""
    if isinstance(error, Refusal):
        return error.status, str(error)
    if isinstance(error, InputError):
        return 400, str(error)
    if isinstance(error, OSError):
        return 500, f"{error.filename or 'the server'}: {cause_of(error)}"
    return 500, report_crash(error)


def why_of(error: BaseException | None) -> Fields | None:
    """Return the code and the place of an error, from which the page words it in its language."""
    if isinstance(error, Refusal):
        return error.why or why_of(error.__cause__)
    if isinstance(error, OSError):
        error = InputError(cause_of(error), error.filename, code="file-system")
    return vars(error) if isinstance(error, InputError) else None


async def _unless_client_leaves(work: Awaitable[Response], receive: Receive) -> Response:
    """Await the work, and cancel it if the client disconnects.

    The body has been read by now, so the only message left to receive is that of a disconnection.
    """
    working, leaving = asyncio.ensure_future(work), asyncio.ensure_future(receive())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    except asyncio.CancelledError:  # uvicorn has waited long enough for this request.
        raise Refusal(503, "the server is stopping") from None
    finally:
        working.cancel()
        leaving.cancel()
