"""The named-entity tagger."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

from chinese_nlp_plugin.decoding.batching import in_groups
from chinese_nlp_plugin.decoding.emissions import TaggingModel
from chinese_nlp_plugin.decoding.tags import labels_of
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import StrPath
from chinese_nlp_plugin.results import Entity, Tagging
from chinese_nlp_plugin.runtimes.loading import load_runtime
from chinese_nlp_plugin.storage.answers import Answers
from chinese_nlp_plugin.storage.model_folder import ENTITIES, SMALL_TAGGER, open_folder
from chinese_nlp_plugin.tagging.aliases import Aliases, may_define
from chinese_nlp_plugin.tagging.cached import CachedTagger
from chinese_nlp_plugin.tagging.cascade import find_in_cascade
from chinese_nlp_plugin.tagging.dictionary import Dictionary
from chinese_nlp_plugin.tagging.dictionary_file import read_dictionary
from chinese_nlp_plugin.tagging.labels import choose_labels
from chinese_nlp_plugin.tagging.overlay import overlaid
from chinese_nlp_plugin.tagging.pipeline import find_entities
from chinese_nlp_plugin.tagging.values.finders import find_values

_CACHED_WINDOWS = 4096


class _Networks(NamedTuple):
    """A tagger's model and, in a cascade, the fast one that reads first."""

    model: TaggingModel
    fast: TaggingModel | None = None


class _Source(NamedTuple):
    """Where a tagger's networks come from. It is pickled in their place."""

    path: str
    checksums: str
    device: str | None
    runtime: str | None
    in_cascade: bool


def _load(source: _Source) -> _Networks:
    folders = [open_folder(source.path)]
    if source.in_cascade:
        folders.append(open_folder(SMALL_TAGGER))
    if repr(folders[0].checksums) != source.checksums:
        raise InputError("the model has changed since this tagger was loaded", source.path)
    answers = Answers(size=_CACHED_WINDOWS)
    networks = (load_runtime(folder, source.device, source.runtime) for folder in folders)
    return _Networks(*(CachedTagger(network, answers) for network in networks))


# A pool's worker unpickles its tagger again for every task.
_load_once = lru_cache(maxsize=4)(_load)


class Tagger:
    """Finds named entities. Make one with ``load``.

    Any number of threads may share it, and it can be sent to other processes.
    """

    def __init__(
        self,
        model: TaggingModel,
        dictionary: Dictionary | None = None,
        *,
        fast: TaggingModel | None = None,
        source: _Source | None = None,
        labels: str | Iterable[str] | None = None,
        min_confidence: float | None = None,
    ) -> None:
        least = 0 if min_confidence is None else min_confidence
        if not isinstance(least, int | float) or not 0 <= least <= 1:
            raise InputError(f"min_confidence must be from 0 to 1, not {min_confidence!r}")
        self._loaded: _Networks | None = _Networks(model, fast)
        self._source, self._dictionary = source, dictionary
        listed = dictionary.labels if dictionary else ()
        self._labels = choose_labels(labels, labels_of(model.tags), listed)
        self._min_confidence = least

    @classmethod
    def load(
        cls,
        model: StrPath = ENTITIES,
        *,
        device: str | None = None,
        runtime: str | None = None,
        dictionary: Mapping[str, str] | StrPath | None = None,
        labels: str | Iterable[str] | None = None,
        min_confidence: float | None = None,
        thorough: bool = False,
    ) -> Tagger:
        """Load a shipped model, or a model folder.

        Args:
            model: ``"entities"``, the faster and less accurate ``"entities-small"``, or the path
                of a folder from ``chinese-nlp export``.
            device: ``"cpu"``, which is the default, ``"cuda"`` or ``"cuda:N"``.
            runtime: ``"onnx"`` or ``"torch"``. By default, ``"onnx"`` on a CPU.
            dictionary: names with their labels, or the path of a TSV or CSV file of them.
                These names are always found, in either script.
            labels: ``"all"``, or some of the labels of the model, of the dictionary, and DATE,
                TIME, MONEY, PERCENT, PHONE, EMAIL, ID, CASE and LAW. By default, not these nine.
            min_confidence: the least confidence of an entity that is reported.
            thorough: whether ``"entities"`` reads every sentence with BERT, and not only those that
                ``"entities-small"`` doubts. Any other model reads everything itself.

        Raises:
            InputError: if a model, a file or a value cannot be used.
        """
        folder = open_folder(model, ENTITIES)
        if isinstance(dictionary, str | os.PathLike):
            dictionary = read_dictionary(dictionary)
        elif not isinstance(dictionary, Mapping | None):
            raise TypeError("a dictionary is a mapping of names to labels, or a file's path")
        names = None if dictionary is None else Dictionary(dictionary)
        in_cascade = model == ENTITIES and not thorough
        path, checksums = os.path.abspath(folder.path), repr(folder.checksums)
        source = _Source(path, checksums, device, runtime, in_cascade)
        network, fast = _load(source)
        return cls(
            network, names, fast=fast, source=source, labels=labels, min_confidence=min_confidence
        )

    def __getstate__(self) -> dict[str, Any]:
        return (vars(self) | {"_loaded": None}) if self._source else vars(self)

    @property
    def can_nest(self) -> bool:
        """Whether ``nested=True`` is allowed: the model has an inner level, or a dictionary."""
        return self._networks().model.inner_transitions is not None or self._dictionary is not None

    def tag(self, text: str, nested: bool = False) -> Tagging:
        """Tag one text of any length.

        With ``nested``, each entity is followed by the entities inside it.

        Raises:
            InputError: if ``nested`` is asked of a tagger that cannot find inner names.
        """
        return next(self.tag_many([text], nested))

    def tag_many(self, texts: Iterable[str], nested: bool = False) -> Iterator[Tagging]:
        """Tag texts in batches of like length, and yield the results in order.

        Each text is a document of its own, so an alias holds only in the text that defines it.
        """
        return self.tag_passages(texts, repeat(Aliases()), nested)

    # The next three methods serve this package's commands and servers, and are not public.

    def with_labels(self, labels: str | Iterable[str] | None) -> Tagger:
        """Return a tagger for other labels, which shares this one's networks."""
        model, fast = self._networks()
        return Tagger(
            model,
            self._dictionary,
            fast=fast,
            source=self._source,
            labels=labels,
            min_confidence=self._min_confidence,
        )

    def survey(self, passages: Sequence[str], earlier: Aliases | None = None) -> list[Aliases]:
        """Return the aliases that a document has defined by the end of each of these passages.

        ``earlier`` is those that it defined before them.
        """
        defining = self._read(filter(may_define, passages), nested=False)
        known, surveyed = earlier or Aliases(), []
        for passage in passages:
            if may_define(passage):
                _, names, values = next(defining)
                known = known.after(passage, names + values)
            surveyed.append(known)
        return surveyed

    def tag_passages(
        self, passages: Iterable[str], aliases: Iterable[Aliases], nested: bool = False
    ) -> Iterator[Tagging]:
        """Tag each passage, with the aliases that ``survey`` gave for it."""
        if nested and not self.can_nest:
            raise InputError(
                "this model has no inner level, so it finds no nested entities: "
                "train one with --nested, or give a dictionary"
            )
        for (text, names, values), known in zip(
            self._read(passages, nested), aliases, strict=False
        ):
            certain = [*known.mentions(text, names + values), *values]
            sure = [name for name in names if name.confidence >= self._min_confidence]
            yield Tagging(text, tuple(overlaid(sure, certain, nested, self._dictionary)))

    def _read(
        self, texts: Iterable[str], nested: bool
    ) -> Iterator[tuple[str, list[Entity], list[Entity]]]:
        """Yield each text with its names and its values, of the labels that were asked for."""
        for batch in in_groups(texts):
            for text, tagging in zip(batch, self._find_names(batch, nested), strict=True):
                names = [name for name in tagging.entities if name.label in self._labels.of_names]
                yield text, names, find_values(text, self._labels.of_values)

    def _networks(self) -> _Networks:
        """Return the networks. An unpickled tagger loads them when first asked."""
        return self._loaded or _load_once(self._source)

    def _find_names(self, texts: list[str], nested: bool) -> list[Tagging]:
        if not self._labels.of_names:
            return [Tagging(text, ()) for text in texts]
        model, fast = self._networks()
        if fast is None:
            return find_entities(model, texts, nested=nested, dictionary=self._dictionary)
        return find_in_cascade(fast, model, texts, nested=nested, dictionary=self._dictionary)
