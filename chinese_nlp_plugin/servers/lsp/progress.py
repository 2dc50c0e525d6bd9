"""Telling the editor that the models are loading, and how much of BERT has arrived."""

from __future__ import annotations

import asyncio
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

QUIET_SECONDS = 0.5  # A load that takes less shows nothing.
REPORT_SECONDS = 1.0


def _partial_downloads() -> dict[Path, int]:
    """The size of each unfinished file of the base in the hub's cache."""
    from huggingface_hub import constants

    from chinese_nlp_plugin.storage.base_files import DEFAULT_BASE

    blobs = Path(constants.HF_HUB_CACHE, "--".join(["models", *DEFAULT_BASE.split("/")]), "blobs")
    with suppress(OSError):  # A file has just been finished.
        return {part: part.stat().st_size for part in blobs.glob("*.incomplete")}
    return {}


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
        at_first = await asyncio.to_thread(_partial_downloads)  # Left by killed downloads.
        while not (await asyncio.wait([loading], timeout=REPORT_SECONDS))[0]:
            message = f"{time.monotonic() - started:.0f} s"
            if size := sum(size for _, size in _partial_downloads().items() - at_first.items()):
                message = f"downloading BERT, {size / 1e6:.0f} MB in {message}"
            bar.report(token, types.WorkDoneProgressReport(message=message))
    finally:
        bar.end(token, types.WorkDoneProgressEnd())
