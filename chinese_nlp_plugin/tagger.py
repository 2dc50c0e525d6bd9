"""The named-entity tagger."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping

from chinese_nlp_plugin.decoding.batching import chunks
from chinese_nlp_plugin.decoding.emissions import TaggingModel
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import StrPath
from chinese_nlp_plugin.results import Tagging
from chinese_nlp_plugin.runtimes.loading import load_runtime
from chinese_nlp_plugin.storage.model_folder import ENTITIES, open_folder
from chinese_nlp_plugin.tagging.dictionary import Dictionary
from chinese_nlp_plugin.tagging.dictionary_file import read_dictionary
from chinese_nlp_plugin.tagging.pipeline import find_entities


class Tagger:
    """Finds named entities. Make one with ``load``; any number of threads may share it."""

    def __init__(self, model: TaggingModel, dictionary: Dictionary | None = None) -> None:
        self._model, self._dictionary = model, dictionary

    @classmethod
    def load(
        cls,
        model: StrPath = ENTITIES,
        *,
        device: str | None = None,
        runtime: str | None = None,
        dictionary: Mapping[str, str] | StrPath | None = None,
    ) -> Tagger:
        """Load a shipped model, or a model folder.

        Args:
            model: ``"entities"``, the faster and less accurate ``"entities-small"``, or the path
                of a folder from ``chinese-nlp export``.
            device: ``"cpu"``, which is the default, ``"cuda"`` or ``"cuda:N"``.
            runtime: ``"onnx"`` or ``"torch"``. By default, ``"onnx"`` on a CPU.
            dictionary: names with their labels, or the path of a TSV or CSV file of them.
                These names are always found, in either script.

        Raises:
            InputError: if the model, the device, the runtime or the dictionary cannot be used.
        """
        folder = open_folder(model, ENTITIES)
        if isinstance(dictionary, str | os.PathLike):
            dictionary = read_dictionary(dictionary)
        elif not isinstance(dictionary, Mapping | None):
            raise TypeError("a dictionary is a mapping of names to labels, or a file's path")
        names = None if dictionary is None else Dictionary(dictionary)
        return cls(load_runtime(folder, device, runtime), names)

    @property
    def can_nest(self) -> bool:
        """Whether ``nested=True`` is allowed: the model has an inner level, or a dictionary."""
        return self._model.inner_transitions is not None or self._dictionary is not None

    def tag(self, text: str, nested: bool = False) -> Tagging:
        """Tag one text of any length.

        With ``nested``, each entity is followed by the entities inside it.

        Raises:
            InputError: if ``nested`` is asked of a tagger that cannot find inner names.
        """
        return next(self.tag_many([text], nested))

    def tag_many(self, texts: Iterable[str], nested: bool = False) -> Iterator[Tagging]:
        """Tag texts in batches of like length, and yield the results in order."""
        if nested and not self.can_nest:
            raise InputError(
                "this model has no inner level, so it finds no nested entities: "
                "train one with --nested, or give a dictionary"
            )
        for chunk in chunks(texts):
            yield from find_entities(self._model, chunk, nested=nested, dictionary=self._dictionary)
