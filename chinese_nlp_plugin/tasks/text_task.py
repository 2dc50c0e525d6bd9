"""What the two tasks share: lossless text, starting from a model folder, and F1 at validation."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Optional

import torch
from fairseq.dataclass import FairseqDataclass
from fairseq.logging import metrics
from fairseq.tasks import FairseqTask
from omegaconf import II
from torch import Tensor

from chinese_nlp_plugin.decoding.batching import Limits
from chinese_nlp_plugin.decoding.vocabulary import EOS
from chinese_nlp_plugin.errors import InputError, check_version
from chinese_nlp_plugin.metrics.f1 import precision_recall_f1
from chinese_nlp_plugin.models.network_model import flag
from chinese_nlp_plugin.modules import precision
from chinese_nlp_plugin.modules.folder_weights import read_weights
from chinese_nlp_plugin.modules.on_arrays import Calls, recording
from chinese_nlp_plugin.results import Tagging
from chinese_nlp_plugin.storage import model_folder
from chinese_nlp_plugin.storage.model_folder import ModelSpec
from chinese_nlp_plugin.tasks.dataset import TextDataset
from chinese_nlp_plugin.tasks.dictionary import TextDictionary, escape, unescape

Sample = dict[str, Any]
Step = tuple[Tensor, int, dict[str, Any]]

MAX_LENGTH = 500  # A longer example is cut for the loss, to fit BERT's 512 positions.
F1_COUNTS = ("correct", "predicted", "gold")


@dataclass
class TextTaskConfig(FairseqDataclass):
    data: Optional[str] = flag(None, "a folder from `chinese-nlp prepare` or `export --fairseq`")
    init_from: Optional[str] = flag(
        None, "start from this model folder, or from `spelling` or `entities`; it sets the sizes"
    )
    autocast: bool = flag(
        False, "on a CPU, run frozen layers in int8; else compute in bf16 where that is fast"
    )
    train_subset: str = II("dataset.train_subset")
    num_shards: int = II("dataset.num_shards")
    shard_id: int = II("dataset.shard_id")
    seed: int = II("common.seed")


class Generator:
    """What fairseq's commands ask of a generator, besides what ``inference_step`` does."""

    eos = EOS


def hypothesis(tokens: Tensor, log_probs: Iterable[float]) -> list[dict[str, Any]]:
    """One sentence's output, as fairseq's commands print it. Its ``EOS`` is certain."""
    scores = torch.tensor([*log_probs, 0.0])
    mean = scores.mean()
    return [{"tokens": tokens, "score": mean, "positional_scores": scores, "alignment": None}]


def texts_of(sample: Sample) -> list[str]:
    """A batch's sentences, from its ids: ``fairseq-interactive`` passes on nothing else."""
    return [unescape(tokens) for tokens in sample["net_input"]["src_tokens"]]


def one_batch(texts: Sequence[str]) -> Limits:
    """Limits under which decoding keeps fairseq's batch whole, and so can reuse its encoding."""
    longest = min(max(map(len, texts)), MAX_LENGTH)
    return Limits(tokens=max(1024, len(texts) * (longest + 1)))


class TextTask(FairseqTask):
    """Its batches are text until a step encodes them for the model at hand."""

    job: ClassVar[str]

    def __init__(self, cfg: TextTaskConfig, **_: Any) -> None:
        super().__init__(cfg)
        self.spec: ModelSpec | None = None
        self._source, self._target = TextDictionary(), TextDictionary()

    @property
    def source_dictionary(self) -> TextDictionary:
        return self._source

    @property
    def target_dictionary(self) -> TextDictionary:
        return self._target

    # A checkpoint carries the spec, so that it needs neither its data nor the hub's config.

    def state_dict(self) -> dict[str, Any]:
        return self.state_of(self.spec) if self.spec else {}

    @staticmethod
    def state_of(spec: ModelSpec) -> dict[str, Any]:
        """The ``task_state`` entry of a checkpoint."""
        return {"format_version": model_folder.FORMAT_VERSION, "spec": asdict(spec)}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        if "spec" in state_dict:
            check_version(state_dict["format_version"], "checkpoint", model_folder.FORMAT_VERSION)
            self.spec = ModelSpec(**state_dict["spec"])
            if self.spec.job != self.job:
                raise InputError(f"this checkpoint is for {self.spec.job}, not for {self.job}")

    def build_model(self, cfg: Any, from_checkpoint: bool = False) -> Any:
        weights = None
        if self.cfg.init_from and self.spec is None:
            folder = model_folder.open_folder(self.cfg.init_from, self.job)
            self.spec, weights = self.extend(folder.spec, read_weights(folder), cfg)
        model = super().build_model(cfg, from_checkpoint)
        if weights is not None:
            model.network.load_stored_weights(weights)
            self.fit_to_data(model)
        self.spec = model.network.spec
        self.adopt(model.network.spec)
        return model

    def extend(
        self, spec: ModelSpec, weights: dict[str, Tensor], cfg: Any
    ) -> tuple[ModelSpec, dict[str, Tensor]]:
        """The model of ``--init-from``, with any part added that the model's flags ask for."""
        return spec, weights

    def fit_to_data(self, model: Any) -> None:
        """Change what must change in a model from ``--init-from``."""

    def adopt(self, spec: ModelSpec) -> None:
        """Take the model's symbols for our dictionaries."""
        self._source.assign(spec.source)
        self._target.assign(spec.target)

    def get_batch_iterator(self, dataset: Any, *args: Any, **kwargs: Any) -> Any:
        # fairseq-generate accepts --num-shards, but passes on the number of its processes.
        if self.cfg.num_shards > 1 and kwargs.get("num_shards") == 1:
            if not 0 <= self.cfg.shard_id < self.cfg.num_shards:
                raise InputError(f"--shard-id must be from 0 to {self.cfg.num_shards - 1}")
            kwargs.update(num_shards=self.cfg.num_shards, shard_id=self.cfg.shard_id)
        return super().get_batch_iterator(dataset, *args, **kwargs)

    def precision(self, model: Any) -> torch.autocast:
        """The context for a forward pass. fairseq's own ``--bf16`` implies a TPU."""
        device = model.network.device
        has_adapters = model.network.spec.network["adapter_rank"] > 0
        if self.cfg.autocast and has_adapters and precision.has_fast_int8(device):
            precision.quantise_frozen_layers(model.network)  # Even where bf16 is fast, this wins.
        elif self.cfg.autocast and precision.has_fast_bf16(device):
            if model.network.spec.base is not None:
                precision.cast_frozen_layers(model.network.autocast_part)
            return torch.autocast(device.type, torch.bfloat16)
        return torch.autocast(device.type, enabled=torch.is_autocast_enabled(device.type))

    def encode(self, examples: Sequence[Any], network: Any) -> Sample:
        """The batch that a criterion takes, in the network's ids."""
        raise NotImplementedError

    def count(self, examples: Sequence[Any], network: Any, known: Calls) -> dict[str, int]:
        """Decode the examples, and give at least the ``F1_COUNTS``."""
        raise NotImplementedError

    def train_step(
        self,
        sample: Sample,
        model: Any,
        criterion: Any,
        optimizer: Any,
        update_num: int,
        ignore_grad: bool = False,
    ) -> Step:
        def autocast_criterion(model: Any, batch: Sample) -> Step:
            with self.precision(model):
                return criterion(model, batch)

        batch = self.encode(sample["examples"], model.network)
        with precision.denormals_as_zero():
            return super().train_step(
                batch, model, autocast_criterion, optimizer, update_num, ignore_grad
            )

    def valid_step(self, sample: Sample, model: Any, criterion: Any) -> Step:
        examples = sample["examples"]
        network = model.network
        with self.precision(model):
            with recording(getattr(network, "encoder", network)) as known:
                loss, size, log = super().valid_step(
                    self.encode(examples, network), model, criterion
                )
            log.update(self.count(examples, network, known), sentences=len(examples))
        return loss, size, log

    def reduce_metrics(self, logging_outputs: list[dict[str, Any]], criterion: Any) -> None:
        super().reduce_metrics(logging_outputs, criterion)
        if not any("sentences" in log for log in logging_outputs):
            return
        self.log_totals(logging_outputs, *F1_COUNTS)
        sentences = sum(int(log.get("sentences", 0)) for log in logging_outputs)
        metrics.log_scalar_sum("sentences", sentences)
        for name in ("precision", "recall", "f1"):

            def figure(meters: Any, name: str = name) -> float:
                totals = (meters[f"_{count}"].sum for count in F1_COUNTS)
                return round(precision_recall_f1(*totals)[name], 3)

            metrics.log_derived(name, figure)

    @staticmethod
    def log_totals(logging_outputs: list[dict[str, Any]], *names: str) -> None:
        """Keep hidden running sums. Those of several ranks arrive as tensors."""
        for name in names:
            metrics.log_scalar(f"_{name}", sum(int(log.get(name, 0)) for log in logging_outputs))

    def get_interactive_tokens_and_lengths(
        self, lines: list[str], encode_fn: Any
    ) -> tuple[list[Tensor], list[int]]:
        return [escape(line) for line in lines], [len(line) + 1 for line in lines]

    def build_dataset_for_inference(
        self, src_tokens: list[Tensor], src_lengths: list[int], **_: Any
    ) -> TextDataset:
        return TextDataset([Tagging(unescape(tokens), ()) for tokens in src_tokens])
