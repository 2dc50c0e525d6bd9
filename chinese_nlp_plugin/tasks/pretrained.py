"""Model folders as fairseq's objects, for ``from_pretrained`` and ``export --fairseq``."""

from __future__ import annotations

from typing import Any

from fairseq import hub_utils, options, tasks
from fairseq.dataclass.utils import convert_namespace_to_omegaconf, overwrite_args_by_name
from omegaconf import DictConfig

from chinese_nlp_plugin.modules.folder_weights import read_weights
from chinese_nlp_plugin.storage.model_folder import SPELLING, ModelSpec, open_folder
from chinese_nlp_plugin.tasks.defaults import TASKS
from chinese_nlp_plugin.tasks.text_task import TextTask


def configuration(spec: ModelSpec) -> DictConfig:
    """Return the ``cfg`` that training would have saved. The sizes come from the spec, not this."""
    if spec.job == SPELLING:
        arch = "transformer_lse_plus" if spec.network["lse_plus"] else "transformer_lse"
    else:
        arch = "bert_bigru_mha_crf"
    flags = [f"--task={TASKS[spec.job]}", f"--arch={arch}"]
    args = options.parse_args_and_arch(options.get_training_parser(), [".", *flags])
    args.label_smoothing = 0.0  # So that fairseq-validate reports the plain cross-entropy.
    return convert_namespace_to_omegaconf(args)


def hub_interface(model: str, job: str, overrides: dict[str, Any]) -> Any:
    """Load a model folder or a shipped model. ``overrides`` are flags, such as min_confidence."""
    folder = open_folder(model, job)
    cfg = configuration(folder.spec)
    overwrite_args_by_name(cfg, overrides)
    task = tasks.setup_task(cfg.task)
    task.load_state_dict(TextTask.state_of(folder.spec))
    wrapper = task.build_model(cfg.model, from_checkpoint=True)
    wrapper.network.load_stored_weights(read_weights(folder))
    return hub_utils.GeneratorHubInterface(cfg, task, [wrapper])
