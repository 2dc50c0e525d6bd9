"""The engine of commands and servers: it batches the passages that its cache does not have."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, groupby
from typing import Any, NamedTuple, Protocol

from chinese_nlp_plugin.engine.jobs import Found, Job, Preview, shifted
from chinese_nlp_plugin.engine.recent import Recent


class Cache(Protocol):
    """What was found before, by the keys of a job."""

    def get(self, keys: Iterable[str]) -> dict[str, Found]:
        """The entries that it has."""

    def put(self, entries: Mapping[str, Found]) -> None: ...


class Work(NamedTuple):
    """A job on the passages of one document. ``Job.survey`` explains ``traditional``."""

    job: Job[Any]
    passages: Sequence[str]
    traditional: bool | None = None


class Item(NamedTuple):
    """A passage or a stretch of one, with all that is needed to run it apart from its document."""

    job: Job[Any]
    text: str
    context: Any


class _Layout(NamedTuple):
    """A passage, with the offset and the key of each of its stretches."""

    job: Job[Any]
    text: str
    stretches: list[tuple[int, str]]


@dataclass
class Plan:
    """Some documents' items, by key: ``found`` already, or ``missing`` from the cache.

    Whoever drives it gives each of its ``batches`` to ``Engine.run``, and adds that to ``found``.
    """

    found: dict[str, Found]
    missing: dict[str, Item]
    _pending: dict[int, _Layout]

    def batches(self, characters: int) -> Iterator[tuple[dict[str, Item], float]]:
        """The missing items in order, each batch with its share of them. None is very small."""
        batch: dict[str, Item] = {}
        left = total = sum(len(item.text) + 1 for item in self.missing.values())
        filled = 0
        for key, item in self.missing.items():
            batch[key] = item
            filled, left = filled + len(item.text) + 1, left - len(item.text) - 1
            if not left or (filled >= characters and left >= characters / 2):
                yield batch, filled / total
                batch, filled = {}, 0

    def take_finished(self) -> dict[int, Any]:
        """The results that are complete and not yet taken. Indices run on through the documents."""
        results = {}
        for index, (job, text, stretches) in list(self._pending.items()):
            if all(key in self.found for _, key in stretches):
                moved = [shifted(self.found[key], offset) for offset, key in stretches]
                joined = [tuple(chain(*spans)) for spans in zip(*moved, strict=True)]
                results[index] = job.result(text, joined)
                del self._pending[index]
        return results


@dataclass(frozen=True)
class Engine:
    """``cut`` splits a passage into stretches, which are run and cached one by one."""

    cache: Cache | None = None
    cut: Callable[[str, Preview], Sequence[tuple[int, int]]] = lambda text, _: [(0, len(text))]
    _previews: Recent[Found] = field(default_factory=Recent, init=False)

    def plan(self, documents: Iterable[Work]) -> Plan:
        """Survey each document, and look its items up. No model runs."""
        items: dict[str, Item] = {}
        layouts: dict[int, _Layout] = {}
        for job, passages, traditional in documents:
            context_of = job.survey(passages, traditional)
            for index, passage in enumerate(passages):
                stretches = []
                preview = partial(self._preview, job, partial(context_of, index))
                for start, end in self.cut(passage, preview):
                    text = passage[start:end]
                    context = context_of(index, text)
                    key = job.key(text, context) if self.cache else str(len(items))
                    items[key] = Item(job, text, context)
                    stretches.append((start, key))
                layouts[len(layouts)] = _Layout(job, passage, stretches)
        found = self.cache.get(items) if self.cache else {}
        return Plan(found, {key: item for key, item in items.items() if key not in found}, layouts)

    def _preview(self, job: Job[Any], context_of: Callable[[str], Any], text: str) -> Found:
        context = context_of(text)
        key = job.key(text, context)
        known = self._previews.get([key]) or {key: job.preview(text, context)}
        self._previews.put(known)
        return known[key]

    def run(self, batch: Mapping[str, Item]) -> dict[str, Found]:
        """What the models find in each item. It is cached even if no one waits for it any more."""
        results: list[Found] = []
        for job, items in groupby(batch.values(), key=lambda item: item.job):
            _, texts, contexts = zip(*items, strict=True)
            results += job.find(texts, contexts)
        found = dict(zip(batch, results, strict=True))
        if self.cache:
            self.cache.put(found)
        return found
