"""Running a job over documents: a little at a time, and only on what has changed."""

from __future__ import annotations

import asyncio
import math
import os
import threading
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from chinese_nlp_plugin.servers import cutting
from chinese_nlp_plugin.servers.jobs import Item, Job
from chinese_nlp_plugin.text.splitting import WINDOW

R = TypeVar("R")
V = TypeVar("V")

REMEMBERED = 8192  # Parts of passages.
_THREADS = min(max(os.cpu_count() or 1, 2), 16)
_TURN_CHARACTERS = WINDOW * _THREADS  # The runtime spreads the windows of a turn over the cores.
_QUICK_TO_PLAN = 256  # Planning this many characters takes less time than handing it to a thread.


class _Recent(Generic[V]):
    """The values that were used last, by digest. Threads may share it."""

    def __init__(self) -> None:
        self._values: OrderedDict[str, V] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: str) -> V | None:
        with self._lock:
            if key in self._values:
                self._values.move_to_end(key)
            return self._values.get(key)

    def put(self, key: str, value: V) -> None:
        with self._lock:
            self._values[key] = value
            if len(self._values) > REMEMBERED:
                self._values.popitem(last=False)


class _Part(NamedTuple):
    start: int
    end: int
    key: str


@dataclass
class _Plan:
    """Every passage with its parts, and each part as either ``found`` or still ``missing``."""

    passages: list[tuple[str, Sequence[_Part]]] = field(default_factory=list)
    found: dict[str, Any] = field(default_factory=dict)
    missing: dict[str, Item] = field(default_factory=dict)


@dataclass(frozen=True)
class Progress(Generic[R]):
    """New results, by the index of their passage. ``share`` is 1 in the last report only."""

    results: dict[int, R]
    share: float


def _turns(missing: dict[str, Item]) -> Iterator[dict[str, Item]]:
    """The items in order, as many at a time as make one turn."""
    turn: dict[str, Item] = {}
    characters = 0
    for key, item in missing.items():
        turn[key] = item
        characters += len(item.text)
        if characters >= _TURN_CHARACTERS:
            yield turn
            turn, characters = {}, 0
    if turn:
        yield turn


class Engine:
    """A document is the list of its passages. Of users' text, only what was found is kept.

    A caller with much to do queues for one short turn of the models after another. So others get
    in between, and cancelling the caller stops its work.
    """

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS)
        self._found = _Recent[Any]()
        self._cuts = _Recent[Sequence[_Part]]()

    async def results(self, job: Job[R], documents: Sequence[Sequence[str]]) -> list[R]:
        """The result of every passage of every document, in order."""
        (only,) = [progress async for progress in self.progress(job, documents, math.inf)]
        return list(only.results.values())

    async def progress(
        self, job: Job[R], documents: Sequence[Sequence[str]], interval: float
    ) -> AsyncIterator[Progress[R]]:
        """Report the passages that are finished every ``interval`` seconds, and at the end."""
        if sum(len("".join(document)) + 1 for document in documents) <= _QUICK_TO_PLAN:
            plan = self._plan(job, documents)
        else:
            plan = await asyncio.to_thread(self._plan, job, documents)
        unreported = dict(enumerate(plan.passages))

        def report(share: float) -> Progress[R]:
            results = {}
            for index, (passage, parts) in list(unreported.items()):
                if all(part.key in plan.found for part in parts):
                    found = [(part.start, plan.found[part.key]) for part in parts]
                    results[index] = job.join(passage, found)
                    del unreported[index]
            return Progress(results, share)

        total = len(plan.found) + len(plan.missing)
        reported_at = time.monotonic()
        for turn in _turns(plan.missing):
            if time.monotonic() - reported_at >= interval:
                yield report(len(plan.found) / total)
                reported_at = time.monotonic()
            plan.found |= await asyncio.wrap_future(self._threads.submit(self._run, job, turn))
        yield report(1)

    def _run(self, job: Job[R], turn: dict[str, Item]) -> dict[str, Any]:
        """What is found in each item. It is remembered even if the caller has left meanwhile."""
        found = dict(zip(turn, job.find(list(turn.values())), strict=True))
        for key, answer in found.items():
            self._found.put(key, answer)
        return found

    def _plan(self, job: Job[R], documents: Sequence[Sequence[str]]) -> _Plan:
        plan = _Plan()
        for document in documents:
            survey = job.survey(document)
            for index, passage in enumerate(document):
                context = survey.context(index, passage)
                parts = self._parts(job, Item(passage, context))
                plan.passages.append((passage, parts))
                for start, end, key in parts:
                    if (found := self._found.get(key)) is not None:
                        plan.found[key] = found
                    else:
                        plan.missing[key] = Item(passage[start:end], context)
        return plan

    def _parts(self, job: Job[R], passage: Item) -> Sequence[_Part]:
        key = job.key(passage)
        if remembered := self._cuts.get(key):
            return remembered
        spans = cutting.parts(passage.text)
        if len(spans) == 1:
            return [_Part(0, len(passage.text), key)]
        parts = [
            _Part(start, end, job.key(Item(passage.text[start:end], passage.context)))
            for start, end in spans
        ]
        self._cuts.put(key, parts)
        return parts
