"""The task ``entity_tagging``."""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, Optional

import torch
from fairseq import utils
from fairseq.data import Dictionary
from fairseq.tasks import register_task
from torch import Tensor

from chinese_nlp_plugin.corpora.formats.tagged_corpora import read_taggings
from chinese_nlp_plugin.corpora.preparation.long_examples import split_tagging
from chinese_nlp_plugin.corpora.preparation.prepared import PreparedData
from chinese_nlp_plugin.corpora.records import Report
from chinese_nlp_plugin.corpora.synthesis.entity_completion import completed
from chinese_nlp_plugin.corpora.synthesis.entity_epochs import EntityEpochs
from chinese_nlp_plugin.decoding.nesting import outermost
from chinese_nlp_plugin.decoding.partial_labels import certain
from chinese_nlp_plugin.decoding.tags import labels_of, tag_set, to_tags
from chinese_nlp_plugin.decoding.vocabulary import EOS, SPECIALS, Vocabulary
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.metrics.entities import sentence_counts, without_labels
from chinese_nlp_plugin.models.network_model import flag
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.modules.on_arrays import Calls, TaggerOnArrays
from chinese_nlp_plugin.modules.tagger.network import TaggerNetwork, add_inner_level
from chinese_nlp_plugin.results import Tagging
from chinese_nlp_plugin.storage.model_folder import ENTITIES, ModelSpec
from chinese_nlp_plugin.tagging.pipeline import find_entities
from chinese_nlp_plugin.tasks.dataset import TextDataset
from chinese_nlp_plugin.tasks.entity_batch import as_model_sees, entity_batch, marked_insides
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

logger = logging.getLogger(__name__)


@dataclass
class EntityTaggingConfig(TextTaskConfig):
    fresh_labels: bool = flag(
        False, "with --init-from, forget the model's labels, and learn only those of the data"
    )
    names: Optional[str] = flag(
        None, "a corpus of bare names and other words, for --swap-rate and --layout-rate"
    )
    swap_rate: float = flag(0.0, "share of the training sentences whose names are swapped")
    layout_rate: float = flag(0.0, "lists, tables and forms to make up for each training sentence")


def _tag_tokens(dictionary: Dictionary, tagging: Tagging) -> Tensor:
    """Return the ids of the sentence's tags, for fairseq to print."""
    tags = to_tags(Tagging(tagging.text, tuple(certain(tagging.entities))))
    return torch.tensor([*map(dictionary.index, tags), EOS])


def _log_probs(tagging: Tagging) -> list[float]:
    """Put each entity's log-probability at its first character: a CRF scores whole spans."""
    at_start = {entity.start: math.log(max(entity.confidence, 1e-4)) for entity in tagging.entities}
    return [at_start.get(at, 0.0) for at in range(len(tagging.text))]


@register_task("entity_tagging", dataclass=EntityTaggingConfig)
class EntityTagging(TextTask):
    """Give each character a BIO tag. The output of a sentence is its tags, split by spaces."""

    job = ENTITIES
    which_arch = "use --arch bert_bigru_mha_crf"
    _inner_only = False
    _unmarked: Sequence[str] = ()  # Labels of the model that its training data never marks.

    def state_dict(self) -> dict[str, Any]:
        return super().state_dict() | {"unmarked_labels": list(self._unmarked)}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        super().load_state_dict(state_dict)
        self._unmarked = state_dict.get("unmarked_labels", self._unmarked)

    @cached_property
    def _training_data(self) -> list[Tagging]:
        return PreparedData(self.cfg.data, self.job).taggings(self.cfg.train_subset)

    @cached_property
    def _names(self) -> list[Tagging]:
        records = read_taggings(self.cfg.names, Report()) if self.cfg.names else []
        return [record.example for record in records]

    def _training_tags(self) -> list[str]:
        entities = (entity for tagging in self._training_data for entity in tagging.entities)
        tags = tag_set(entity.label for entity in certain(entities))
        if len(tags) == 1:
            raise InputError("the training data has no entities", self.cfg.data)
        return tags

    def choose_symbols(self, base: BaseEncoder | None) -> tuple[list[str], list[str]]:
        """Return the characters and the tags of a new model."""
        characters = "".join(tagging.text for tagging in (*self._training_data, *self._names))
        source = base.vocabulary() if base else Vocabulary.of(characters)
        return list(source.symbols), self._training_tags()

    def build_model(self, cfg: Any, from_checkpoint: bool = False) -> Any:
        model = super().build_model(cfg, from_checkpoint)
        self._inner_only = model.inner_only
        return model

    def reshape(
        self, spec: ModelSpec, weights: dict[str, Tensor], cfg: Any
    ) -> tuple[ModelSpec, dict[str, Tensor]]:
        if cfg.nested and not spec.network.get("inner_dim"):
            return add_inner_level(spec, weights, cfg.inner_dim)
        return spec, weights

    def fit_to_data(self, model: Any) -> None:
        network, tags = model.network, self._training_tags()
        known, marked = labels_of(network.tags), labels_of(tags)
        if model.inner_only and self.cfg.fresh_labels:
            raise InputError("--inner-only keeps the model's labels: leave out --fresh-labels")
        if model.inner_only and marked - known:
            raise InputError(f"--inner-only: {self.cfg.data} has labels that the model lacks")
        if self.cfg.fresh_labels:
            network.relabel(replace(network.spec, target=tags))
        else:
            self._keep_labels(sorted(known - marked), network)
            if added := sorted(marked - known):
                logger.info("labels added to the model: %s", ", ".join(added))
                network.add_labels(added)
        model.label_rate_groups()

    def _keep_labels(self, unmarked: Sequence[str], network: TaggerNetwork) -> None:
        """Let the starting model add to the training data the labels that the data never uses."""
        self._unmarked = unmarked
        if not unmarked:
            return
        logger.info(
            "the data never marks %s, so the model marks them first, and validation leaves them "
            "out (--fresh-labels forgets them)",
            ", ".join(unmarked),
        )
        gold, nested = self._training_data, network.inner is not None
        texts = [tagging.text for tagging in gold]
        found = find_entities(TaggerOnArrays(network.eval()), texts, nested=nested)
        network.train()
        self._training_data = list(map(partial(completed, unmarked=unmarked), gold, found))

    def fill_dictionaries(self, spec: ModelSpec) -> None:
        super().fill_dictionaries(replace(spec, target=[*SPECIALS, *spec.target]))

    def load_dataset(self, split: str, *args: Any, **kwargs: Any) -> None:
        reference = partial(_tag_tokens, self.target_dictionary)
        if split != self.cfg.train_subset:
            taggings = PreparedData(self.cfg.data, self.job).taggings(split)
            self.datasets[split] = TextDataset(taggings, reference)
            return
        real, draw = self._training_data, None
        if self._inner_only:
            real = [tagging for tagging in real if marked_insides(tagging)]
        if self.cfg.swap_rate or self.cfg.layout_rate:
            rates = self.cfg.swap_rate, self.cfg.layout_rate
            draw = EntityEpochs(real, self._names, *rates, seed=self.cfg.seed)
        self.datasets[split] = TextDataset(real, reference, redraw=draw)

    def encode(self, examples: Sequence[Tagging], network: TaggerNetwork) -> Sample:
        seen = map(as_model_sees, examples)
        windows = [each for tagging in seen for each in split_tagging(tagging, MAX_LENGTH)]
        unmarked = () if network.training else self._unmarked  # The training data is completed.
        batch = entity_batch(windows or [Tagging(" ", ())], network, unmarked)
        batch["nsentences"] = len(examples)
        return utils.apply_to_sample(lambda tensor: tensor.to(network.device), batch)

    def count(
        self, examples: Sequence[Tagging], network: TaggerNetwork, known: Calls
    ) -> dict[str, int]:
        texts, nested = [tagging.text for tagging in examples], network.inner is not None
        model = TaggerOnArrays(network, known)
        model.limits = one_batch(texts)
        found = find_entities(model, texts, nested=nested)
        if not nested:
            examples = [Tagging(each.text, outermost(each.entities)) for each in examples]
        gold, found = (without_labels(side, self._unmarked) for side in (examples, found))
        totals = sentence_counts(gold, found).sum(axis=0).tolist()
        return dict(zip(F1_COUNTS, totals, strict=True))

    def build_generator(self, models: list[Any], args: Any, **_: Any) -> Generator:
        if len(models) > 1:
            raise InputError("Viterbi decodes one model; use `chinese-nlp average` on several")
        if args.nbest > 1:
            raise InputError("Viterbi finds one sequence of tags: leave out --nbest")
        return Generator(args)

    def inference_step(
        self, generator: Generator, models: list[Any], sample: Sample, *args: Any, **kwargs: Any
    ) -> list[list[dict[str, Any]]]:
        with self.precision(models[0]):
            found = find_entities(TaggerOnArrays(models[0].network), texts_of(sample))
        return [
            [hypothesis(_tag_tokens(self.target_dictionary, tagging), _log_probs(tagging))]
            for tagging in found
        ]
