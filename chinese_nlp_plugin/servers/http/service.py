"""What the routes of ``chinese-nlp serve`` share."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from chinese_nlp_plugin.engine.jobs import CorrectionJob, TaggingJob
from chinese_nlp_plugin.engine.scheduler import Scheduler
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.proofreading.pipeline import Pipeline
from chinese_nlp_plugin.proofreading.registry import parse_checks
from chinese_nlp_plugin.servers.http.endpoint import Fields, Refusal, field_of
from chinese_nlp_plugin.settings.config import Config
from chinese_nlp_plugin.settings.personal_words import PersonalWords
from chinese_nlp_plugin.settings.resolving import Configs, Pipelines
from chinese_nlp_plugin.tagger import Tagger


class Service:
    """The scheduler, and the job that a request asks for. The tagger is loaded on first use."""

    def __init__(
        self,
        pipelines: Pipelines,
        configs: Configs,
        words: PersonalWords,
        load_tagger: Callable[[], Tagger],
    ) -> None:
        self.scheduler = Scheduler()
        self.words = words
        self._pipelines, self._configs = pipelines, configs
        self._resolving = ThreadPoolExecutor()  # No request waits here behind another's text.
        self._load_tagger = load_tagger
        self._tagger: asyncio.Future[Tagger] | None = None

    def pipeline(self, *asked: Config) -> Pipeline:
        """Return the pipeline of the files as they now stand. It may have to load the network."""
        return self._pipelines.get(self._configs.in_folder(None), self.words.as_config(), *asked)

    async def correction_job(self, fields: Fields) -> CorrectionJob:
        """Return the job for a request's optional ``checks`` and ``min_confidence``."""
        checks = field_of(fields, "checks", (str, list), "a string or a list of names")
        least = field_of(fields, "min_confidence", (int, float), "a number from 0 to 1")
        try:
            pipeline = await asyncio.wrap_future(self._resolving.submit(self.pipeline))
        except InputError as error:  # The server's own files are at fault, not the request.
            raise Refusal(500, str(error)) from error
        if checks is not None:
            asked = Config(checks=parse_checks(checks))
            pipeline = await asyncio.wrap_future(self._resolving.submit(self.pipeline, asked))
        return CorrectionJob(pipeline.with_threshold(least))

    async def tagging_job(self, fields: Fields) -> TaggingJob:
        """Return the job for a request's optional ``nested``."""
        nested = field_of(fields, "nested", (bool,), "true or false")
        if self._tagger is None:
            self._tagger = asyncio.ensure_future(asyncio.to_thread(self._load_tagger))
        try:
            return TaggingJob(await asyncio.shield(self._tagger), bool(nested))
        except InputError as error:
            self._tagger = None
            raise Refusal(500, str(error)) from error
