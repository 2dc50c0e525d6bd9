"""The task ``spelling_correction``."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Optional

import torch
from fairseq import utils
from fairseq.logging import metrics
from fairseq.tasks import register_task
from rapidfuzz.distance import Levenshtein

from chinese_nlp_plugin.corpora.preparation import prepared
from chinese_nlp_plugin.corpora.preparation.long_examples import split_pair
from chinese_nlp_plugin.corpora.synthesis.epochs import EpochMix
from chinese_nlp_plugin.decoding.vocabulary import Vocabulary
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.metrics.f1 import percent
from chinese_nlp_plugin.metrics.spelling import false_alarms, sentence_counts
from chinese_nlp_plugin.models.network_model import flag
from chinese_nlp_plugin.models.transformer_lse_config import chosen_layers
from chinese_nlp_plugin.modules.base_encoder import BaseEncoder
from chinese_nlp_plugin.modules.corrector import reshaping
from chinese_nlp_plugin.modules.corrector.network import LSENetwork
from chinese_nlp_plugin.modules.on_arrays import Calls, LSEOnArrays
from chinese_nlp_plugin.proofreading.searching import RankedSearch, SearchCorrector, greedy
from chinese_nlp_plugin.storage.model_folder import SPELLING, ModelSpec
from chinese_nlp_plugin.tasks.binarized import BinarizedData
from chinese_nlp_plugin.tasks.dataset import TextDataset
from chinese_nlp_plugin.tasks.dictionary import escape
from chinese_nlp_plugin.tasks.same_length_beam import SameLengthBeam
from chinese_nlp_plugin.tasks.spelling_batch import spelling_batch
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
from chinese_nlp_plugin.text.differences import Pair

logger = logging.getLogger(__name__)


@dataclass
class SpellingCorrectionConfig(TextTaskConfig):
    input_guided: bool = flag(False, "decode greedily, guided by the input, instead of by --beam")
    mend_slips: bool = flag(False, "when decoding, mend missing and surplus characters too")
    min_confidence: Optional[float] = flag(
        None, "when decoding, make only edits this likely (default: 0, or as exported)"
    )
    error_rate: float = flag(0.03, "synthetic errors for each character of clean text")
    real_error_rate: float = flag(0.0, "synthetic errors added to each character of real pairs")
    slip_rate: float = flag(0.015, "with --slips: synthetic slips for each character of clean text")
    mask_rate: float = flag(0.02, "with --slips: share of characters hidden, to learn to fill gaps")
    clean_share: float = flag(0.1, "share of sentences that get no synthetic errors")
    real_per_epoch: Optional[int] = flag(None, "real pairs in each epoch (default: all)")
    clean_per_epoch: Optional[int] = flag(
        None, "sentences of clean text in each epoch (default: all)"
    )
    synthesis_workers: int = flag(0, "processes that make the next epoch's errors meanwhile")
    source_lang: Optional[str] = flag(None, "for data from fairseq-preprocess (default: inferred)")
    target_lang: Optional[str] = flag(None, "for data from fairseq-preprocess (default: inferred)")


class SpellingGenerator(Generator):
    """Also holds the search that the command line asked for."""

    def __init__(self, args: Any, search: RankedSearch) -> None:
        super().__init__(args)
        self.search = search


@register_task("spelling_correction", dataclass=SpellingCorrectionConfig)
class SpellingCorrection(TextTask):
    """Corrects the Han characters of a sentence. Only ``--mend-slips`` changes its length."""

    job = SPELLING
    which_arch = (
        "use --arch transformer_lse, which with --lse-bias none is a plain Transformer, "
        "or --task translation on data from fairseq-preprocess"
    )

    @cached_property
    def _data(self) -> prepared.PreparedData | BinarizedData:
        if prepared.is_prepared(self.cfg.data):
            return prepared.PreparedData(self.cfg.data, self.job)
        return BinarizedData(self.cfg.data, (self.cfg.source_lang, self.cfg.target_lang))

    def _pairs_if_any(self, split: str) -> list[Pair]:
        return self._data.pairs(split) if self._data.has(split) else []

    @cached_property
    def _training_data(self) -> tuple[list[Pair], list[Pair]]:
        """The real pairs, and the clean text."""
        real, clean = self._pairs_if_any(self.cfg.train_subset), self._pairs_if_any(prepared.CLEAN)
        if not (real or clean):
            raise InputError(f"there is no split named {self.cfg.train_subset}", self.cfg.data)
        return real, clean

    def choose_symbols(self, base: BaseEncoder | None) -> tuple[Sequence[str], Sequence[str]]:
        """Return the characters that a new model reads, and those that it writes."""
        if isinstance(self._data, BinarizedData):
            return self._data.dictionaries[0].symbols, self._data.dictionaries[1].symbols
        real, clean = self._training_data
        characters = "".join(pair.text + pair.corrected for pair in real + clean)
        source = base.vocabulary() if base else Vocabulary.of(characters)
        return source.symbols, source.han().symbols

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        if self.cfg.min_confidence is None:  # `export --fairseq --min-confidence` stores one.
            self.cfg.min_confidence = state_dict.get("min_confidence")
        super().load_state_dict(state_dict)

    def reshape(
        self, spec: ModelSpec, weights: dict[str, torch.Tensor], cfg: Any
    ) -> tuple[ModelSpec, dict[str, torch.Tensor]]:
        if cfg.slips and not spec.network.get("slips"):
            spec, weights = reshaping.add_slip_head(spec, weights)
        if cfg.lse_layers is not None:
            depth = max(spec.network["encoder_layers"], spec.network["decoder_layers"])
            spec, weights = reshaping.keep_bias_in(chosen_layers(cfg, depth), spec, weights)
        if 0 < spec.network["adapter_rank"] < cfg.adapter_rank:
            spec, weights = reshaping.raise_adapter_rank(cfg.adapter_rank, spec, weights)
        return spec, weights

    def fill_dictionaries(self, spec: ModelSpec) -> None:
        super().fill_dictionaries(spec)
        source, target = Vocabulary(spec.source), Vocabulary(spec.target)
        self._corrector = SearchCorrector(source, target, self.cfg.min_confidence or 0.0)

    def load_dataset(self, split: str, *args: Any, task_cfg: Any = None, **kwargs: Any) -> None:
        if split != self.cfg.train_subset or task_cfg is not None:  # Only decoding passes task_cfg.
            self.datasets[split] = TextDataset(self._data.pairs(split), _reference)
            return
        real, clean = self._training_data
        has_slip_head = bool(self.spec and self.spec.network.get("slips"))
        unequal = sum(len(pair.text) != len(pair.corrected) for pair in real)
        if unequal and not has_slip_head:
            logger.warning(
                "%d of %d pairs differ in length, and this model learns only their wrong "
                "characters: add --slips to learn missing and surplus ones too",
                unequal,
                len(real),
            )
        mix = EpochMix(
            real,
            clean,
            real_per_epoch=self.cfg.real_per_epoch,
            clean_per_epoch=self.cfg.clean_per_epoch,
            error_rate=self.cfg.error_rate,
            real_error_rate=self.cfg.real_error_rate,
            clean_share=self.cfg.clean_share,
            seed=self.cfg.seed,
            slip_rate=self.cfg.slip_rate if has_slip_head else 0.0,
            workers=self.cfg.synthesis_workers,
        )
        self.datasets[split] = TextDataset([], _reference, redraw=mix)

    def encode(self, examples: Sequence[Pair], network: LSENetwork) -> Sample:
        windows = [each for pair in examples for each in split_pair(pair, MAX_LENGTH) or [pair]]
        mask_rate = self.cfg.mask_rate if network.encoder.training else 0
        batch = spelling_batch(windows, network, mask_rate)
        batch["nsentences"] = len(examples)
        return utils.apply_to_sample(lambda tensor: tensor.to(network.device), batch)

    def count(self, examples: Sequence[Pair], network: LSENetwork, known: Calls) -> dict[str, int]:
        texts = [pair.text for pair in examples]
        search = greedy(LSEOnArrays(network, known))
        found = self._corrector.correct(search, texts, one_batch(texts))
        outputs = [best.text for (best,) in found]
        totals = sentence_counts(examples, outputs).sum(axis=0).tolist()
        alarms, clean = false_alarms(examples, outputs)
        return dict(zip(F1_COUNTS, totals, strict=True), alarms=alarms, clean=clean)

    def reduce_metrics(self, logging_outputs: list[dict[str, Any]], criterion: Any) -> None:
        super().reduce_metrics(logging_outputs, criterion)
        if any("clean" in log for log in logging_outputs):
            self.log_totals(logging_outputs, "alarms", "clean")
            metrics.log_derived(
                "fpr", lambda m: round(percent(m["_alarms"].sum, m["_clean"].sum), 3)
            )

    def build_generator(self, models: list[Any], args: Any, **_: Any) -> SpellingGenerator:
        if len(models) > 1 and (self.cfg.input_guided or self.cfg.mend_slips):
            raise InputError(
                "--input-guided and --mend-slips take one model; join several with "
                "`chinese-nlp average`"
            )
        if self.cfg.mend_slips and models[0].network.slip_head is None:
            raise InputError("--mend-slips needs a model that was trained with --slips")
        if not self.cfg.input_guided:
            beam = SameLengthBeam(models, self.target_dictionary, max(args.beam, args.nbest))
            return SpellingGenerator(args, beam)
        if args.nbest > 1:
            raise InputError("--input-guided finds one hypothesis; for --nbest use --beam instead")
        return SpellingGenerator(args, greedy(LSEOnArrays(models[0].network)))

    def inference_step(
        self,
        generator: SpellingGenerator,
        models: list[Any],
        sample: Sample,
        *args: Any,
        **kwargs: Any,
    ) -> list[list[dict[str, Any]]]:
        inputs = texts = texts_of(sample)
        with self.precision(models[0]):
            if self.cfg.mend_slips:
                texts = self._corrector.mend_slips(LSEOnArrays(models[0].network), inputs)
            found = self._corrector.correct(
                generator.search, texts, one_batch(texts), generator.nbest
            )
        alignments = map(_source_positions, inputs, texts)
        return [
            [hypothesis(escape(each.text), each.log_probs, sources) for each in hypotheses]
            for sources, hypotheses in zip(alignments, found, strict=True)
        ]


def _reference(pair: Pair) -> torch.Tensor:
    return escape(pair.corrected)


def _source_positions(text: str, mended: str) -> list[int | None]:
    """Return the position in ``text`` of each character of ``mended``, or None if it is new."""
    positions: list[int | None] = []
    for tag, start, end, new_start, new_end in Levenshtein.opcodes(text, mended).as_list():
        if tag != "delete":
            positions += [None] * (new_end - new_start) if tag == "insert" else range(start, end)
    return positions
