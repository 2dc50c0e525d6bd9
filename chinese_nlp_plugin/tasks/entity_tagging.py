"""The task ``entity_tagging``."""

from __future__ import annotations

import logging
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import torch
from fairseq import utils
from fairseq.tasks import register_task
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from chinese_nlp_plugin.corpora.preparation.pieces import split_tagging
from chinese_nlp_plugin.corpora.preparation.prepared import PreparedData
from chinese_nlp_plugin.decoding.batching import pad
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.metrics.entities import sentence_counts
from chinese_nlp_plugin.model_folder import ENTITIES, ModelSpec
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.modules.on_arrays import Calls, TaggerOnArrays
from chinese_nlp_plugin.modules.tagger import TaggerNetwork
from chinese_nlp_plugin.tagging.entities import find_entities
from chinese_nlp_plugin.tasks.dataset import TextDataset
from chinese_nlp_plugin.tasks.text_task import (
    F1_COUNTS,
    MAX_LENGTH,
    Generator,
    Sample,
    TextTask,
    TextTaskConfig,
    hypothesis,
    one_batch,
    texts_of,
)
from chinese_nlp_plugin.text.annotations import Tagging
from chinese_nlp_plugin.text.tags import tag_set, to_tags
from chinese_nlp_plugin.text.vocabulary import EOS, PAD, SPECIALS, Vocabulary

logger = logging.getLogger(__name__)


@register_task("entity_tagging", dataclass=TextTaskConfig)
class EntityTagging(TextTask):
    """Give each character a BIO tag. The output of a sentence is its tags, split by spaces."""

    job = ENTITIES

    @cached_property
    def _training_data(self) -> list[Tagging]:
        return PreparedData(self.cfg.data, self.job).taggings(self.cfg.train_subset)

    def _training_tags(self) -> list[str]:
        tags = tag_set(e.label for tagging in self._training_data for e in tagging.entities)
        if len(tags) == 1:
            raise InputError(f"{self.cfg.data}: the training data has no entities")
        return tags

    def choose_symbols(self, base: BaseEncoder | None) -> tuple[list[str], list[str]]:
        """The characters and the tags of a new model."""
        characters = (c for tagging in self._training_data for c in tagging.text)
        source = base.vocabulary() if base else Vocabulary.of(characters)
        return list(source.symbols), self._training_tags()

    def fit_to_data(self, model: Any) -> None:
        tags = self._training_tags()
        if not set(tags) <= set(model.network.tags):
            logger.info("the data has labels of its own, so the output layer and CRF start afresh")
            model.network.relabel(replace(model.network.spec, target=tags))
            model.label_rate_groups()

    def adopt(self, spec: ModelSpec) -> None:
        super().adopt(replace(spec, target=[*SPECIALS, *spec.target]))

    def _tag_tokens(self, tagging: Tagging) -> Tensor:
        return torch.tensor([*map(self.target_dictionary.index, to_tags(tagging)), EOS])

    def load_dataset(self, split: str, *args: Any, **kwargs: Any) -> None:
        taggings = PreparedData(self.cfg.data, self.job).taggings(split)
        self.datasets[split] = TextDataset(taggings, self._tag_tokens)

    def encode(self, examples: Sequence[Tagging], network: TaggerNetwork) -> Sample:
        pieces = [piece for tagging in examples for piece in split_tagging(tagging, MAX_LENGTH)]
        pieces = pieces or [Tagging(" ", ())]
        # A label that training never saw counts against F1, but has no likelihood.
        ids = {tag: index for index, tag in enumerate(network.tags)}
        tags = [torch.tensor([ids.get(tag, 0) for tag in to_tags(piece)]) for piece in pieces]
        tokens = pad([network.source.encode(piece.text) for piece in pieces], PAD)
        batch = {
            "net_input": {"src_tokens": torch.from_numpy(tokens)},
            "target": pad_sequence(tags, batch_first=True),
            "nsentences": len(examples),
            "ntokens": sum(map(len, tags)),
        }
        return utils.apply_to_sample(lambda tensor: tensor.to(network.device), batch)

    def count(
        self, examples: Sequence[Tagging], network: TaggerNetwork, known: Calls
    ) -> dict[str, int]:
        texts = [tagging.text for tagging in examples]
        found = find_entities(TaggerOnArrays(network, known), texts, one_batch(texts))
        totals = sentence_counts(examples, found).sum(axis=0).tolist()
        return dict(zip(F1_COUNTS, totals, strict=True))

    def build_generator(self, models: list[Any], args: Any, **_: Any) -> Generator:
        if len(models) > 1:
            raise InputError("Viterbi decodes one model; use `chinese-nlp average` on several")
        return Generator()

    def inference_step(
        self, generator: Generator, models: list[Any], sample: Sample, *args: Any, **kwargs: Any
    ) -> list[list[dict[str, Any]]]:
        with self.precision(models[0]):
            found = find_entities(TaggerOnArrays(models[0].network), texts_of(sample))
        return [
            hypothesis(
                self._tag_tokens(tagging),
                sum(math.log(max(entity.confidence, 1e-4)) for entity in tagging.entities),
            )
            for tagging in found
        ]
