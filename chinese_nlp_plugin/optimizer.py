"""Adam with a learning-rate factor for each group of parameters.

fairseq's ``adam`` has one rate for all, and a pretrained encoder needs a far lower rate than the
new layers above it.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import torch
from fairseq import utils
from fairseq.optim import FairseqOptimizer, register_optimizer
from fairseq.optim.adam import FairseqAdamConfig


@dataclass
class GroupedAdamConfig(FairseqAdamConfig):
    base_lr_factor: float = field(
        default=0.02, metadata={"help": "share of --lr for pretrained weights that are not frozen"}
    )
    adapter_lr_factor: float = field(default=1.0, metadata={"help": "share of --lr for adapters"})
    bias_lr_factor: float = field(
        default=10.0,
        metadata={"help": "multiple of --lr for the prior, and a gated bias's U"},
    )
    gate_lr_factor: float = field(
        default=10.0, metadata={"help": "multiple of --lr for the gates of a warm-started bias"}
    )


@register_optimizer("grouped_adam", dataclass=GroupedAdamConfig)
class GroupedAdam(FairseqOptimizer):
    """AdamW, in which each parameter's ``param_group`` attribute names its factor."""

    def __init__(self, cfg: GroupedAdamConfig, params: Iterable[torch.nn.Parameter]) -> None:
        super().__init__(cfg)
        groups = defaultdict(list)
        for parameter in params:
            groups[getattr(parameter, "param_group", None)].append(parameter)
        if None in groups:
            raise ValueError(
                "grouped_adam needs one of this plugin's architectures, "
                "and with --fp16 it needs --fp16-no-flatten-grads"
            )
        named = [{"params": members, "name": name} for name, members in groups.items()]
        self._optimizer = torch.optim.AdamW(named, **self.optimizer_config, fused=True)
        self.set_lr(cfg.lr[0])

    @property
    def optimizer_config(self) -> dict[str, Any]:
        betas = tuple(utils.eval_str_list(self.cfg.adam_betas, type=float))
        return {"betas": betas, "eps": self.cfg.adam_eps, "weight_decay": self.cfg.weight_decay}

    def get_lr(self) -> float:
        return self._lr

    def set_lr(self, lr: float) -> None:
        self._lr = lr
        for group in self.param_groups:
            group["lr"] = lr * getattr(self.cfg, f"{group['name']}_lr_factor", 1.0)
