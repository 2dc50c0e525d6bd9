"""Driving the engine from an event loop, in short turns that clients share."""

from __future__ import annotations

import asyncio
import math
import os
import time
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Generic, TypeVar

from chinese_nlp_plugin.engine.cutting import stretches
from chinese_nlp_plugin.engine.engine import Engine, Work
from chinese_nlp_plugin.engine.jobs import Found, Job
from chinese_nlp_plugin.engine.recent import Recent
from chinese_nlp_plugin.text.splitting import WINDOW

_R = TypeVar("_R")

_THREADS = min(max(os.cpu_count() or 1, 2), 16)
_TURN_CHARACTERS = WINDOW * _THREADS  # The runtime spreads the windows of a turn over the cores.
_QUICK_TO_PLAN = 256  # Planning this many characters takes less time than handing it to a thread.


@dataclass(frozen=True)
class Progress(Generic[_R]):
    """New results, by the index of their passage. ``share`` is 1 in the last report only."""

    results: dict[int, _R]
    share: float


class Scheduler:
    """A document is the list of its passages. Of users' text, only what was found is kept.

    A caller with much to do queues for one short turn of the models after another. So others get
    in between, and cancelling the caller stops its work.
    """

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS)
        self._engine = Engine(Recent[Found](), stretches)

    async def results(self, job: Job[_R], documents: Sequence[Sequence[str]]) -> list[_R]:
        """The result of every passage of every document, in order."""
        (only,) = [progress async for progress in self.progress(job, documents, math.inf)]
        return list(only.results.values())

    async def progress(
        self, job: Job[_R], documents: Sequence[Sequence[str]], interval: float
    ) -> AsyncIterator[Progress[_R]]:
        """Report the passages that are finished every ``interval`` seconds, and at the end."""
        work = [Work(job, passages) for passages in documents]
        if sum(len("".join(passages)) + 1 for passages in documents) <= _QUICK_TO_PLAN:
            plan = self._engine.plan(work)
        else:
            plan = await asyncio.to_thread(self._engine.plan, work)
        total, reported_at = len(plan.found) + len(plan.missing), time.monotonic()
        for turn, _ in plan.batches(_TURN_CHARACTERS):
            if time.monotonic() - reported_at >= interval:
                yield Progress(plan.take_finished(), len(plan.found) / total)
                reported_at = time.monotonic()
            plan.found |= await asyncio.wrap_future(self._threads.submit(self._engine.run, turn))
        yield Progress(plan.take_finished(), 1)
