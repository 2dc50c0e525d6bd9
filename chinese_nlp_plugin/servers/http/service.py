"""What the routes of ``chinese-nlp serve`` share."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from pathlib import Path

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.proofreading.registry import parse_checks
from chinese_nlp_plugin.servers.engine import Engine
from chinese_nlp_plugin.servers.http.endpoint import Fields, Refusal, field_of
from chinese_nlp_plugin.servers.jobs import CorrectionJob, TaggingJob
from chinese_nlp_plugin.servers.settings import Correctors
from chinese_nlp_plugin.tagger import Tagger


class Service:
    """The engine, and the job that a request asks for. The tagger is loaded on first use."""

    def __init__(
        self, correctors: Correctors, load_tagger: Callable[[], Tagger], config_path: Path | None
    ) -> None:
        self.engine = Engine()
        self.words = correctors.words
        self._correctors = correctors
        self._config_path = config_path
        self._load_tagger = load_tagger
        self._tagger: asyncio.Future[Tagger] | None = None

    def correction_job(self, fields: Fields) -> CorrectionJob:
        """The job for a request's optional ``checks`` and ``min_confidence``."""
        checks = field_of(fields, "checks", (str, list), "a string or a list of names")
        least = field_of(fields, "min_confidence", (int, float), "a number from 0 to 1")
        try:
            self._correctors.get(self._config_path)
        except InputError as error:  # The server's own files are at fault, not the request.
            raise Refusal(500, str(error)) from None
        if checks is not None:
            checks = parse_checks(checks)
        return CorrectionJob(self._correctors.get(self._config_path, checks, least))

    async def tagging_job(self, fields: Fields) -> TaggingJob:
        """The job for a request's optional ``nested``."""
        nested = field_of(fields, "nested", (bool,), "true or false")
        if self._tagger is None:
            self._tagger = asyncio.ensure_future(asyncio.to_thread(self._load_tagger))
        try:
            return TaggingJob(await asyncio.shield(self._tagger), bool(nested))
        except InputError as error:
            self._tagger = None
            raise Refusal(500, str(error)) from None
