"""Running jobs from a server's event loop, in short turns that its clients share."""

from __future__ import annotations

import asyncio
import math
import os
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from chinese_nlp_plugin.engine.batches import batches
from chinese_nlp_plugin.engine.jobs import Job
from chinese_nlp_plugin.storage.answers import digest
from chinese_nlp_plugin.storage.recent import Recent
from chinese_nlp_plugin.text.reading import read
from chinese_nlp_plugin.text.splitting import WINDOW, windows

_R = TypeVar("_R")

REMEMBERED = 8192  # Passages, for each of the latest jobs.

_THREADS = min(max(os.cpu_count() or 1, 2), 16)
_TURN = WINDOW * _THREADS  # Characters. The runtime spreads the windows of a turn over the cores.
_LONGEST_TURN = 4 * _TURN


class Draft(NamedTuple):
    """What has been found so far in passage ``number``, which has been read up to ``end``."""

    number: int
    end: int
    result: Any


class Progress(NamedTuple):
    """The results that are new since the last report, by the index of their passage.

    ``share`` is 1 in the last report only. A ``draft`` holds until the next report.
    """

    results: dict[int, Any]
    share: float
    draft: Draft | None = None


class Scheduler:
    """Runs jobs on documents, each of which is the list of its passages.

    A caller with much to do queues for one short turn after another. So others get in between, and
    cancelling the caller stops its work. A passage is skipped if its text and its context have not
    changed. For that, what was found in it is kept, and the rest of its text is not.
    """

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS)
        self._found_by: Callable[[Any], Recent] = lru_cache(maxsize=16)(
            lambda job: Recent(REMEMBERED)
        )

    async def results(self, job: Job[_R], documents: Sequence[Sequence[str]]) -> list[_R]:
        """Return the result of every passage of every document, in order."""
        (only,) = [progress async for progress in self.progress(job, documents, math.inf)]
        return [only.results[index] for index in range(len(only.results))]

    async def progress(
        self, job: Job[Any], documents: Sequence[Sequence[str]], interval: float
    ) -> AsyncIterator[Progress]:
        """Report the passages that are finished every ``interval`` seconds, and at the end."""
        turns = self._document_turns(job, documents)
        # The first turn runs no network, so it need not queue behind those that do.
        results, share, draft = await asyncio.to_thread(turns.__next__)
        reported_at = time.monotonic()
        while share < 1:
            if time.monotonic() - reported_at >= interval:
                yield Progress(results, share, draft)
                results, reported_at = {}, time.monotonic()
            new, share, draft = await asyncio.wrap_future(self._threads.submit(turns.__next__))
            results |= new
        yield Progress(results, 1)

    def _document_turns(
        self, job: Job[Any], documents: Sequence[Sequence[str]]
    ) -> Iterator[Progress]:
        texts = [text for passages in documents for text in passages]
        contexts = [context for passages in documents for context in job.survey(passages)]
        yield from self._turns(job, texts, contexts, list(map(digest, contexts)))

    def _turns(
        self, job: Job[Any], texts: list[str], contexts: list[Any], context_keys: list[bytes]
    ) -> Iterator[Progress]:
        """Yield the results that are known already, and then those of each turn."""
        found = self._found_by(job)
        keys = list(map(digest, zip(texts, context_keys, strict=True)))
        known = found.get(keys)
        missing = [at for at, key in enumerate(keys) if key not in known]
        total = sum(map(len, texts)) + len(texts) or 1
        left = sum(len(texts[at]) + 1 for at in missing)
        skipped = [(at, known[key]) for at, key in enumerate(keys) if key in known]
        results = {at: job.gather(texts[at], [(0, result)]) for at, result in skipped}
        yield Progress(results, 1 - left / total)
        for batch, _ in batches([texts[at] for at in missing], _TURN):
            turn = missing[batch]
            unread = left
            for at in (at for at in turn if len(texts[at]) > _LONGEST_TURN):
                for end, result in self._drafts(job, texts[at], contexts[at], context_keys[at]):
                    yield Progress({}, 1 - (unread - end) / total, Draft(at, end, result))
                unread -= len(texts[at])
            done = job.run([texts[at] for at in turn], [contexts[at] for at in turn])
            results = dict(zip(turn, done, strict=True))
            found.put({keys[at]: job.gather("", [(0, each)]) for at, each in results.items()})
            left -= sum(len(texts[at]) + 1 for at in turn)
            yield Progress(results, 1 - left / total)

    def _drafts(
        self, job: Job[_R], text: str, context: Any, context_key: bytes
    ) -> Iterator[tuple[int, _R]]:
        """Read a long passage window by window, and yield the offset reached and the result so far.

        The networks' answers are then in the cache, so the passage as a whole takes one turn.
        """
        reading = read(text)
        cuts = list(windows(reading.text))
        spans = [reading.span_in_passage(window.start, window.end) for window in cuts]
        texts, count = [text[start:end] for start, end in spans], len(spans)
        so_far: dict[int, _R] = {}
        end = 0
        for turn in self._turns(job.for_windows(), texts, [context] * count, [context_key] * count):
            # A window that overlaps the one before it would show some findings twice.
            fresh = [at for at in turn.results if cuts[at].start == cuts[at].keep_start]
            so_far |= {spans[at][0]: turn.results[at] for at in fresh}
            end = max([end, *(spans[at][1] for at in turn.results)])
            yield end, job.gather(text, sorted(so_far.items()))
