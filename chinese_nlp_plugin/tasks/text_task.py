"""What the two tasks share: lossless text, starting from a model folder, and F1 at validation."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, ClassVar, Optional

import torch
from fairseq import checkpoint_utils
from fairseq.dataclass import FairseqDataclass
from fairseq.logging import metrics
from fairseq.models import ARCH_MODEL_REGISTRY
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
_UNSUPPORTED_SEARCHES = ("sampling", "score_reference", "constraints", "prefix_size")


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
    finetune_from_model: Optional[str] = II("checkpoint.finetune_from_model")


class Generator:
    """Holds the options of decoding. The task's ``inference_step`` does the work."""

    eos = EOS

    def __init__(self, args: Any) -> None:
        self.nbest: int = args.nbest
        for name in _UNSUPPORTED_SEARCHES:
            if getattr(args, name):
                raise InputError(
                    f"--{name.replace('_', '-')} needs an LSE model under --task translation, "
                    "on data from fairseq-preprocess"
                )
        if str(args.print_alignment) == "soft":
            raise InputError("this task aligns by position: use --print-alignment hard")


def hypothesis(
    tokens: Tensor, log_probs: Iterable[float], sources: Iterable[int | None] | None = None
) -> dict[str, Any]:
    """Return one output in the form that fairseq's commands print. Its ``EOS`` is certain.

    ``sources`` gives each token's position in the input, or None for an inserted token. By
    default token i comes from position i.
    """
    scores = torch.tensor([*log_probs, 0.0])
    places = enumerate(range(len(tokens) - 1) if sources is None else sources)
    return {
        "tokens": tokens,
        "score": scores.mean(),
        "positional_scores": scores,
        "alignment": [(source, at) for at, source in places if source is not None],
    }


def texts_of(sample: Sample) -> list[str]:
    """Recover a batch's texts from its ids: ``fairseq-interactive`` passes on nothing else."""
    return [unescape(tokens) for tokens in sample["net_input"]["src_tokens"]]


def one_batch(texts: Sequence[str]) -> Limits:
    """Return limits that fit the texts in one batch, so that its encoding can be reused."""
    longest = min(max(map(len, texts)), MAX_LENGTH)
    return Limits(tokens=max(1024, len(texts) * (longest + 1)))


class TextTask(FairseqTask):
    """A task whose batches stay text until a step encodes them for its model."""

    job: ClassVar[str]
    which_arch: ClassVar[str]  # The message for an architecture of another job.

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
        """Return the ``task_state`` entry of a checkpoint."""
        return {"format_version": model_folder.FORMAT_VERSION, "spec": asdict(spec)}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        if "spec" in state_dict:
            check_version(state_dict["format_version"], "checkpoint", model_folder.FORMAT_VERSION)
            self.spec = ModelSpec(**state_dict["spec"])
            if self.spec.job != self.job:
                raise InputError(f"this checkpoint is for {self.spec.job}, not for {self.job}")

    def build_model(self, cfg: Any, from_checkpoint: bool = False) -> Any:
        if getattr(ARCH_MODEL_REGISTRY.get(cfg._name), "job", None) != self.job:
            raise InputError(f"{cfg._name} does not fit this task: {self.which_arch}")
        weights = None
        if self.cfg.init_from and self.spec is None:
            folder = model_folder.open_folder(self.cfg.init_from, self.job)
            self.spec, weights = self.reshape(folder.spec, read_weights(folder), cfg)
        model = super().build_model(cfg, from_checkpoint)
        if weights is not None:
            model.network.load_stored_weights(weights)
            self.fit_to_data(model)
        start = self.cfg.finetune_from_model
        if start and not from_checkpoint and Path(start).is_file():
            # The trainer loads it again, but would hide our account of a mismatch behind its own.
            model.load_state_dict(checkpoint_utils.load_checkpoint_to_cpu(start)["model"])
        self.spec = model.network.spec
        self.fill_dictionaries(model.network.spec)
        return model

    def reshape(
        self, spec: ModelSpec, weights: dict[str, Tensor], cfg: Any
    ) -> tuple[ModelSpec, dict[str, Tensor]]:
        """Return the spec and weights of ``--init-from``, reshaped as the model's flags ask."""
        return spec, weights

    def fit_to_data(self, model: Any) -> None:
        """Adapt a model from ``--init-from`` to the training data, such as to its labels."""

    def fill_dictionaries(self, spec: ModelSpec) -> None:
        """Fill the task's dictionaries with the model's symbols."""
        self._source.assign(spec.source)
        self._target.assign(spec.target)

    def get_batch_iterator(self, dataset: Any, *args: Any, **kwargs: Any) -> Any:
        # fairseq-generate accepts --num-shards, but passes on the number of its processes.
        if self.cfg.num_shards > 1 and kwargs.get("num_shards") == 1:
            if not 0 <= self.cfg.shard_id < self.cfg.num_shards:
                raise InputError(f"--shard-id must be from 0 to {self.cfg.num_shards - 1}")
            kwargs.update(num_shards=self.cfg.num_shards, shard_id=self.cfg.shard_id)
        # A batch is only a list of texts, so data workers save nothing. fairseq would start new
        # ones for each epoch of fresh examples, and never stop the old.
        kwargs["num_workers"] = 0
        return super().get_batch_iterator(dataset, *args, **kwargs)

    def precision(self, model: Any) -> torch.autocast:
        """Return the autocast context of a forward pass. fairseq's ``--bf16`` implies a TPU."""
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
        """Encode examples as the batch that a criterion takes."""
        raise NotImplementedError

    def count(self, examples: Sequence[Any], network: Any, known: Calls) -> dict[str, int]:
        """Decode the examples, and return at least the ``F1_COUNTS``."""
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
        """Sum the named counts in meters that are not printed. Several ranks send tensors."""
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
