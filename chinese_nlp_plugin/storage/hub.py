"""Fetches files from the Hugging Face hub, or from a mirror of it, through the hub's own client."""

from __future__ import annotations

import inspect
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import Any

import huggingface_hub
from huggingface_hub import constants
from huggingface_hub.errors import EntryNotFoundError, HfHubHTTPError, LocalEntryNotFoundError
from huggingface_hub.utils import http_backoff, tqdm

from chinese_nlp_plugin.errors import first_line

constants.HF_HUB_DISABLE_TELEMETRY = True  # The client would describe the user's environment.


class DownloadError(Exception):
    """A file could not be fetched. The message is the cause, in one line."""


class Progress(tqdm):
    """The client's progress bar. It also counts while it is hidden, for the language server."""

    received = 0  # Bytes of the file that is being downloaded, or 0 if none is.
    _counted = 0  # By this bar. The client may show two for one file.

    def update(self, n: int = 1) -> Any:
        self._counted += n
        Progress.received = max(Progress.received, self._counted)
        return super().update(n)


def host() -> str:
    """Return the hub's host, without the password that a mirror's address may hold."""
    return str(constants.ENDPOINT).rpartition("@")[2].rpartition("://")[2].partition("/")[0]


def cached(model: str, name: str, revision: str | None) -> Path | None:
    """Return the file's path in the hub's cache on this machine, or None if it is not there."""
    try:
        path = huggingface_hub.try_to_load_from_cache(model, name, revision=revision)
    except (OSError, ValueError) as error:  # The cache cannot be read, or the name is no model's.
        raise DownloadError(first_line(error)) from error
    return Path(path) if isinstance(path, str) else None


def download(model: str, name: str, revision: str | None) -> Path | None:
    """Fetch the file into the cache, and return its path, or None if the model has no such file."""
    xet_was_off = constants.HF_HUB_DISABLE_XET
    # By the Xet protocol, large files would come from the hub's own servers and not the mirror.
    constants.HF_HUB_DISABLE_XET = xet_was_off or _uses_mirror()
    try:
        return _download(model, name, revision)
    except LocalEntryNotFoundError as error:  # The client's word for any failure to reach a file.
        raise DownloadError(_describe(error.__cause__ or error, model)) from error
    except EntryNotFoundError:
        return None
    except Exception as error:  # The client raises its HTTP library's errors as well.
        raise DownloadError(_describe(error, model)) from error
    finally:
        constants.HF_HUB_DISABLE_XET, Progress.received = xet_was_off, 0


def _download(model: str, name: str, revision: str | None) -> Path:
    """Ask without the user's token. Send it only if the hub itself, and no mirror, wants it."""
    # A download waits six minutes for a host that never answers. This waits under one.
    address = huggingface_hub.hf_hub_url(model, name, revision=revision)
    http_backoff("HEAD", address, max_retries=3, timeout=10, retry_on_status_codes=())

    fetch = partial(huggingface_hub.hf_hub_download, model, name, revision=revision)
    if "tqdm_class" in inspect.signature(fetch).parameters:  # transformers 4 needs an older client.
        fetch = partial(fetch, tqdm_class=Progress)
    try:
        return Path(fetch(token=False))
    except HfHubHTTPError as error:
        if _status(error) != HTTPStatus.UNAUTHORIZED or _uses_mirror():
            raise
        return Path(fetch(token=None))


def _uses_mirror() -> bool:
    return f"{constants.ENDPOINT}/" != constants.HUGGINGFACE_CO_URL_HOME


def _status(error: BaseException) -> int | None:
    return getattr(getattr(error, "response", None), "status_code", None)


def _describe(error: BaseException, model: str) -> str:
    status = _status(error)
    if status == HTTPStatus.UNAUTHORIZED:  # The hub's answer for a missing model too.
        remedy = f"hf download {model}" if _uses_mirror() else "hf auth login"
        return f"{host()} has no such public model; for a private one, first run `{remedy}`"
    return f"{host()}: {f'it answers HTTP {status}' if status else first_line(error)}"
