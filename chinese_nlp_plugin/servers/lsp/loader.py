"""Loading the models in the background, and trying again when that fails."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

from pygls.lsp.server import LanguageServer

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.proofreading.pipeline import Pipeline
from chinese_nlp_plugin.servers.crashes import report_crash
from chinese_nlp_plugin.servers.lsp.progress import show_progress
from chinese_nlp_plugin.settings.config import Config
from chinese_nlp_plugin.settings.resolving import Pipelines

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 5.0, 300.0

_Settings = tuple[Config, ...]


class LoadError(Exception):
    """The models did not load. The message is the cause."""

    def __init__(self, cause: str, is_first: bool) -> None:
        super().__init__(cause)
        self.is_first = is_first  # Of the failures in a row.


class Loader:
    """Runs one attempt at a time for each choice of settings, however many checks wait for it.

    A failure is the answer for a pause, which doubles each time. Then ``retry`` is called.
    """

    def __init__(
        self, server: LanguageServer, pipelines: Pipelines, retry: Callable[[], None]
    ) -> None:
        self._server, self._pipelines, self._retry = server, pipelines, retry
        self._attempts: dict[_Settings, asyncio.Task[Pipeline | LoadError]] = {}
        self._pauses: dict[_Settings, float] = {}
        self._showing: set[asyncio.Task[None]] = set()

    async def pipeline(self, *settings: Config) -> Pipeline:
        """Return the pipeline of these settings. The attempt outlives a cancelled caller."""
        if settings not in self._attempts:
            attempt = self._attempts[settings] = asyncio.create_task(self._attempt(settings))
            showing = asyncio.create_task(show_progress(self._server, attempt))
            self._showing.add(showing)  # The event loop keeps no task alive.
            showing.add_done_callback(self._showing.discard)
        outcome = await asyncio.shield(self._attempts[settings])
        if isinstance(outcome, LoadError):
            raise outcome.with_traceback(None)
        return outcome

    async def _attempt(self, settings: _Settings) -> Pipeline | LoadError:
        last_pause = self._pauses.pop(settings, 0)
        try:
            pipeline = await asyncio.to_thread(self._pipelines.get, *settings)
        except Exception as error:
            pause = min(2 * last_pause or FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS)
            self._pauses[settings] = pause
            asyncio.get_running_loop().call_later(pause, self._end_pause, settings)
            cause = str(error) if isinstance(error, InputError | OSError) else report_crash(error)
            return LoadError(cause, is_first=not last_pause)
        del self._attempts[settings]
        return pipeline

    def _end_pause(self, settings: _Settings) -> None:
        del self._attempts[settings]
        self._retry()
