"""Fetching one file from the Hugging Face hub, or from a mirror of it."""

from __future__ import annotations

import os
import time
from contextlib import suppress
from pathlib import Path

import huggingface_hub
from filelock import FileLock
from huggingface_hub import constants
from huggingface_hub.errors import EntryNotFoundError
from huggingface_hub.file_download import repo_folder_name

from chinese_nlp_plugin.errors import first_line

SECONDS_TO_ANSWER = 10
PAUSES = (1, 2, 4)  # In seconds, before each further try of a hub that is busy.

_BUSY = (408, 429, 500, 502, 503, 504)


class DownloadError(Exception):
    """A file could not be fetched. The message is the cause, in one line."""


def cached(model: str, name: str, revision: str | None) -> Path | None:
    """The file in the hub's cache on this machine, if it is there."""
    try:
        path = huggingface_hub.try_to_load_from_cache(model, name, revision=revision)
    except (OSError, ValueError) as error:  # The cache cannot be read, or the name is no model's.
        raise DownloadError(first_line(error)) from error
    return Path(path) if isinstance(path, str) else None


def download(model: str, name: str, revision: str | None) -> Path | None:
    """Fetch the file into the cache. Returns None if the model has no such file."""
    pauses = list(PAUSES)
    while True:
        try:
            return _download_once(model, name, revision)
        except Exception as error:  # The hub's client raises its HTTP library's errors as well.
            status = _http_status(error)
            if status not in _BUSY or not pauses:
                cause = f"it answers HTTP {status}" if status else first_line(error)
                raise DownloadError(f"{_host()}: {cause}") from error
        time.sleep(pauses.pop(0))


def _download_once(model: str, name: str, revision: str | None) -> Path | None:
    try:
        # The download would retry a host that is out of reach for half a minute. This does not.
        address = huggingface_hub.hf_hub_url(model, name, revision=revision)
        metadata = huggingface_hub.get_hf_file_metadata(address, timeout=SECONDS_TO_ANSWER)
    except EntryNotFoundError:
        return None
    _remove_abandoned_parts(model, metadata.etag)
    # By the Xet protocol, large files come from the hub's own servers and not from a mirror.
    xet_was_off = constants.HF_HUB_DISABLE_XET
    constants.HF_HUB_DISABLE_XET = xet_was_off or "HF_ENDPOINT" in os.environ
    try:
        return Path(huggingface_hub.hf_hub_download(model, name, revision=revision))
    finally:
        constants.HF_HUB_DISABLE_XET = xet_was_off


def _remove_abandoned_parts(model: str, etag: str | None) -> None:
    """Remove what killed downloads of a file have left.

    The client gives each download's part a random name, ``ETAG.RANDOM.incomplete``, and so never
    finds it again. It holds the file's lock for as long as it writes.
    """
    cache, folder = Path(constants.HF_HUB_CACHE), repo_folder_name(repo_id=model, repo_type="model")
    parts = (cache / folder / "blobs").glob("*.*.incomplete")
    for part in [part for part in parts if part.name.startswith(f"{etag}.")]:
        with suppress(OSError), FileLock(cache / ".locks" / folder / f"{etag}.lock", timeout=0):
            part.unlink()


def _http_status(error: BaseException | None) -> int | None:
    """The status of the answer behind an error, if there was an answer."""
    if error is None:
        return None
    status = getattr(getattr(error, "response", None), "status_code", None)
    return status or _http_status(error.__cause__)


def _host() -> str:
    """The hub's host, without the password that a mirror's address may hold."""
    return str(constants.ENDPOINT).rpartition("@")[2].rpartition("://")[2].partition("/")[0]
