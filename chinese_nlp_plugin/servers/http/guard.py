"""Keeping other sites' pages away from a server that runs on the user's own machine."""

from __future__ import annotations

import ipaddress
import re
from collections.abc import Sequence
from dataclasses import dataclass

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.servers.http.endpoint import error_response

_ORIGIN = re.compile(r"\*|[a-z][a-z0-9+.-]*://[^/?#\s]+")
_PORT = re.compile(r":\d*$")
# An add-on was installed by the user, and no site can send its origin.
_ADD_ON = re.compile(r"(chrome|moz|safari-web)-extension://.+")
# Nor can one send Obsidian's. Its plugins are bound by CORS as a page is, so it is always allowed.
_OBSIDIAN = "app://obsidian.md"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str) -> bool:
    """Return whether a name or an address can only mean this machine."""
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def origin_pattern(origins: Sequence[str]) -> str:
    """Return a pattern for Obsidian's origin and those of ``--allow-origin``, which may hold *."""
    patterns = []
    for given in _OBSIDIAN, *origins:
        origin = given.lower().removesuffix("/")
        if not _ORIGIN.fullmatch(origin):
            raise InputError(f"{given!r} is not an origin, such as https://example.com:8443")
        patterns.append(re.escape(origin).replace(r"\*", ".*"))
    return "|".join(patterns)


@dataclass(frozen=True)
class AccessControl:
    """Middleware that refuses foreign requests, and adds ``_HEADERS`` to every answer."""

    app: ASGIApp
    on_loopback: bool
    allowed_origins: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        cause = self._objection(Headers(scope=scope))
        app = error_response(scope["path"], 403, cause) if cause else self.app
        await app(scope, receive, send_with_headers)

    def _objection(self, headers: Headers) -> str | None:
        # A site can point its own name at 127.0.0.1, but then the browser sends that name.
        host = headers.get("host", "localhost")
        if self.on_loopback and not is_loopback(_PORT.sub("", host)):
            return f"the Host {host} is not this machine: use localhost"
        origin = headers.get("origin")
        if origin is None:
            # A site's images and scripts are fetched with no Origin. Its links may lead here.
            is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
            is_embedded = headers.get("sec-fetch-dest", "empty") not in ("document", "empty")
            return "another site may not embed this server" if is_foreign and is_embedded else None
        is_own = origin.partition("://")[2] == host
        if is_own or _ADD_ON.fullmatch(origin) or re.fullmatch(self.allowed_origins, origin):
            return None
        return f"the origin {origin} is not allowed: see --allow-origin"
