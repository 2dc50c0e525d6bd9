"""The web server of ``chinese-nlp serve``."""

from __future__ import annotations

import socket
from collections.abc import Sequence

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.servers.http import api, languagetool, page_routes
from chinese_nlp_plugin.servers.http.endpoint import MAX_REQUESTS, Slots, error_response
from chinese_nlp_plugin.servers.http.guard import AccessControl, origin_pattern
from chinese_nlp_plugin.servers.http.service import Service

_SECONDS_TO_FINISH = 3  # For the requests under way when the server is told to stop.


async def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    path = request.scope["path"]
    response = error_response(path, error.status_code, f"{error.detail}: {request.method} {path}")
    response.headers.update(error.headers or {})
    return response


def build_app(service: Service, on_loopback: bool = True, origins: Sequence[str] = ()) -> ASGIApp:
    """Serve the page, LanguageTool's API and the JSON routes, also to pages of ``origins``."""
    slots = Slots(MAX_REQUESTS)
    routes = []
    for module in api, languagetool, page_routes:
        routes += module.routes(service, slots)
    allowed = origin_pattern(origins)
    app = CORSMiddleware(
        Starlette(routes=routes, exception_handlers={HTTPException: _no_route}),
        allow_origin_regex=allowed,
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
    )
    return AccessControl(app, on_loopback, allowed)


def listen(host: str, port: int) -> socket.socket:
    """Return a listening socket. Port 0 takes any free one."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise InputError(f"cannot listen on {host}, port {port}: {cause}") from None
    # asyncio sets this only on sockets of its own making. Without it, an answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server_of(app: ASGIApp) -> uvicorn.Server:
    """Return a server that keeps no log, since the address of a GET holds the text."""
    config = uvicorn.Config(
        app,
        access_log=False,
        log_config=None,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    return uvicorn.Server(config)
