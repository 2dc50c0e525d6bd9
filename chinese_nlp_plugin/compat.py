"""Every workaround for fairseq, each with its reason. None edits fairseq's files."""

from __future__ import annotations

import argparse
import functools
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from fairseq import options, utils
from fairseq.data import data_utils
from fairseq.dataclass import constants
from fairseq.distributed import utils as distributed_utils
from omegaconf import OmegaConf

Defaults = Callable[[Sequence[str]], dict[str, Any]]  # From a command line to its defaults.


def _patch(owner: Any, name: str) -> Callable[[Callable[..., Any]], None]:
    """Replace ``owner.name`` by the decorated function, whose first argument is the original."""

    def install(replacement: Callable[..., Any]) -> None:
        original = getattr(owner, name)
        setattr(owner, name, functools.wraps(original)(functools.partial(replacement, original)))

    return install


def _keep_the_last_batch() -> None:
    """``batch_by_size`` silently drops a last batch whose size is no multiple of 8."""

    @_patch(data_utils, "batch_by_size")
    def batch_by_size(original: Callable[..., Any], indices: Any, *args: Any, **kwargs: Any) -> Any:
        indices = np.fromiter(indices, dtype=np.int64)
        batches = list(original(indices, *args, **kwargs)) if len(indices) else []
        dropped = indices[sum(map(len, batches)) :]
        return [*batches, dropped] if len(dropped) else batches


def _allow_checkpoint_types() -> None:
    """``torch.load`` refuses all but plain data, and fairseq's checkpoints hold a little more."""
    numpy_scalar = np.float64(0).__reduce__()[0]
    number_types = [type(np.dtype(code)) for code in ("f4", "f8", "i4", "i8", "?")]
    allowed: list[Any] = [argparse.Namespace, numpy_scalar, np.dtype, *number_types]
    torch.serialization.add_safe_globals(allowed)


def _resume_on_several_ranks() -> None:
    """The first rank sends the others its checkpoint, and they too accept only plain data."""
    torch.serialization.add_safe_globals([distributed_utils._TensorPlaceholder])

    @_patch(distributed_utils, "broadcast_object")
    def broadcast_object(original: Callable[..., Any], obj: Any, *args: Any, **kwargs: Any) -> Any:
        if isinstance(obj, dict) and OmegaConf.is_config(obj.get("cfg")):
            obj = obj | {"cfg": OmegaConf.to_container(obj["cfg"], enum_to_str=True)}
        return original(obj, *args, **kwargs)

    @_patch(distributed_utils, "broadcast")
    def broadcast(original: Callable[..., Any], x: torch.Tensor, *args: Any, **kwargs: Any) -> None:
        # Neither gloo nor NCCL sends int16, in which the corrector's prior keeps its tables.
        original(x.view(torch.uint8) if x.dtype == torch.int16 else x, *args, **kwargs)


def _support_torchrun_on_cpu() -> None:
    """Without a GPU, fairseq ignores torchrun's variables, or divides by the number of GPUs."""

    @_patch(distributed_utils, "infer_init_method")
    def infer_init_method(
        original: Callable[..., Any], cfg: Any, *args: Any, **kwargs: Any
    ) -> None:
        if torch.cuda.is_available() or cfg.distributed_init_method is not None or cfg.tpu:
            original(cfg, *args, **kwargs)
        elif int(os.environ.get("WORLD_SIZE", 1)) > 1:
            cfg.distributed_init_method, cfg.distributed_no_spawn = "env://", True
            cfg.distributed_world_size = int(os.environ["WORLD_SIZE"])
            cfg.distributed_rank = int(os.environ["RANK"])
            cfg.distributed_backend = "gloo"
            cfg.ddp_backend = constants.DDP_BACKEND_CHOICES.legacy_ddp
        elif cfg.distributed_world_size > 1:
            raise ValueError("on CPUs, start the processes with torchrun: see docs/training.md")


def _remember_user_dir() -> None:
    """Older fairseq calls a user directory "not globally unique" if it is already imported."""
    package = sys.modules[__name__.rpartition(".")[0]]
    memo = vars(utils.import_user_module).setdefault("memo", set())
    folder = Path(str(package.__file__)).parent  # In the clone's .venv, this is a link.
    memo.update({str(folder), str(folder.resolve())})
    # This is how fairseq spells a bare name that it finds in site-packages.
    memo.add(os.path.join(os.path.dirname(utils.__file__), "..", package.__name__))


def _supply_defaults(defaults: Defaults) -> None:
    """``modify_parser`` is fairseq's hook for defaults, but a ``--user-dir`` is not offered it."""

    @_patch(options, "parse_args_and_arch")
    def parse_args_and_arch(
        original: Callable[..., Any],
        parser: argparse.ArgumentParser,
        input_args: Sequence[str] | None = None,
        parse_known: bool = False,
        suppress_defaults: bool = False,
        modify_parser: Callable[[argparse.ArgumentParser], None] | None = None,
    ) -> Any:
        ours = defaults(sys.argv[1:] if input_args is None else input_args)

        def set_defaults(parser: argparse.ArgumentParser) -> None:
            parser.set_defaults(**ours)
            if modify_parser is not None:
                modify_parser(parser)

        return original(parser, input_args, parse_known, suppress_defaults, set_defaults)


@functools.cache
def apply(defaults: Defaults) -> None:
    """Apply the workarounds, once."""
    _supply_defaults(defaults)
    _keep_the_last_batch()
    _allow_checkpoint_types()
    _resume_on_several_ranks()
    _support_torchrun_on_cpu()
    _remember_user_dir()
