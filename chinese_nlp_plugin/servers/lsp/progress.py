"""Tells the editor that the models are loading, and how much of BERT has arrived."""

from __future__ import annotations

import asyncio
import time
import uuid
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

QUIET_SECONDS = 0.5  # A load that takes less shows nothing.
REPORT_SECONDS = 1.0


def _bytes_downloaded() -> int:
    from chinese_nlp_plugin.storage import hub  # The hub's client is slow to import.

    return hub.Progress.received


async def show_progress(server: LanguageServer, loading: asyncio.Future[Any]) -> None:
    """Show progress until ``loading`` is done, if the editor can."""
    window = server.client_capabilities.window
    if not (window and window.work_done_progress):
        return
    started, token, bar = time.monotonic(), str(uuid.uuid4()), server.work_done_progress
    await asyncio.wait([loading], timeout=QUIET_SECONDS)
    if loading.done():
        return
    try:
        await bar.create_async(token)
    except JsonRpcException:
        return
    bar.begin(token, types.WorkDoneProgressBegin("Loading the models", cancellable=False))
    try:
        while not (await asyncio.wait([loading], timeout=REPORT_SECONDS))[0]:
            message = f"{time.monotonic() - started:.0f} s"
            if size := await asyncio.to_thread(_bytes_downloaded):
                message = f"downloading BERT, {size / 1e6:.0f} MB in {message}"
            bar.report(token, types.WorkDoneProgressReport(message=message))
    finally:
        bar.end(token, types.WorkDoneProgressEnd())
