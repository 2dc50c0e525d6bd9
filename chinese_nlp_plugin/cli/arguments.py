"""Arguments and argument types that several subcommands have."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import Any

from chinese_nlp_plugin.engine.paths import expand_wildcards


class Paths(argparse.Action):
    """Collects paths, with their wildcards expanded."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option: Any = None) -> None:
        paths = [path for value in values for path in expand_wildcards(value)]
        setattr(namespace, self.dest, [*(getattr(namespace, self.dest) or ()), *paths])


def positive(value: str) -> int:
    """Parse a whole number from 1."""
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError(f"{value!r} is not a positive whole number")
    return int(value)


def probability(value: str) -> float:
    """Parse a number from 0 to 1."""
    if not 0 <= float(value) <= 1:
        raise argparse.ArgumentTypeError(f"{value} is not between 0 and 1")
    return float(value)


def size(value: str) -> float:
    """Parse a count, or a share below 1."""
    if not 0 <= float(value) < float("inf"):
        raise argparse.ArgumentTypeError(f"{value} is neither a count nor a share")
    return float(value)


def add_job(parser: argparse.ArgumentParser) -> None:
    """Add the positional choice between the two jobs."""
    parser.add_argument("job", choices=["spelling", "entities"])


def add_device(parser: argparse.ArgumentParser, default: str = "cpu") -> None:
    """Add ``--device``."""
    parser.add_argument("--device", metavar="D", help=f"cpu, cuda or cuda:N (default: {default})")


def add_runtime(parser: argparse.ArgumentParser) -> None:
    """Add ``--runtime``."""
    parser.add_argument(
        "--runtime", choices=["onnx", "torch"], help="default: onnx, in int8; on a GPU, torch"
    )


def add_encoding(parser: argparse.ArgumentParser) -> None:
    """Add ``--encoding``."""
    parser.add_argument(
        "--encoding", metavar="E", help="default: recognise UTF-8, UTF-16, GB18030 or Big5"
    )


def add_config(parser: argparse.ArgumentParser, nearest_to: str = "each file") -> None:
    """Add ``--config``."""
    help = f"default: the nearest .chinese-nlp.toml above {nearest_to}"
    parser.add_argument("--config", type=Path, metavar="FILE", help=help)
