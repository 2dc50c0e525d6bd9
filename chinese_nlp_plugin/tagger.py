"""The named-entity tagger."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from chinese_nlp_plugin.decoding.batching import chunks
from chinese_nlp_plugin.decoding.entities import TaggingModel, find_entities
from chinese_nlp_plugin.files import StrPath
from chinese_nlp_plugin.model_folder import ENTITIES, open_folder
from chinese_nlp_plugin.runtimes.loading import load_runtime
from chinese_nlp_plugin.text.annotations import Tagging


class Tagger:
    """Finds named entities. Make one with ``load``; any number of threads may share it."""

    def __init__(self, model: TaggingModel) -> None:
        self._model = model

    @classmethod
    def load(cls, model: StrPath = ENTITIES, *, device: str | None = None) -> Tagger:
        """Load the shipped model, or a model folder.

        Args:
            model: ``"entities"``, or the path of a folder from ``chinese-nlp export``.
            device: ``"cpu"``, ``"cuda"`` or ``"cuda:N"``. By default, CUDA if there is one.

        Raises:
            InputError: if the model or the device cannot be used.
        """
        return cls(load_runtime(open_folder(model, ENTITIES), device))

    def tag(self, text: str) -> Tagging:
        """Tag one text of any length."""
        return next(self.tag_many([text]))

    def tag_many(self, texts: Iterable[str]) -> Iterator[Tagging]:
        """Tag texts in batches of like length, and yield the results in order."""
        for chunk in chunks(texts):
            yield from find_entities(self._model, chunk)
