"""What ``correct``, ``proofread`` and ``tag`` work on, and with which model."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence

from chinese_nlp_plugin.cli import arguments, streams
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import StrPath, is_among
from chinese_nlp_plugin.reports.names import STDIN, STDIN_ARGUMENT, valid_unicode


def add_arguments(parser: argparse.ArgumentParser, job: str, metavar: str = "FILE") -> None:
    """The arguments that say what to read, and with which model."""
    parser.add_argument("files", nargs="*", metavar=metavar, help="default: standard input")
    parser.add_argument("--text", metavar="T", help="work on this text instead")
    parser.add_argument(
        "--model",
        default=job,
        metavar="DIR",
        help=f"a model folder, or the name of a shipped model (default: {job})",
    )
    arguments.add_device(parser)
    arguments.add_runtime(parser)
    arguments.add_encoding(parser)


def names(args: argparse.Namespace) -> list[str]:
    """The paths to read, where ``-`` is standard input. With ``--text`` there are none."""
    if args.text is None:
        paths: list[str] = args.files or [STDIN_ARGUMENT]
        if STDIN_ARGUMENT in paths and sys.stdin is None:
            raise InputError(f"{STDIN}: standard input is closed")
        _refuse_outputs(paths, streams.files_behind(sys.stdout))
        return paths
    if args.files:
        raise InputError("give files or --text, not both")
    if valid_unicode(args.text) != args.text:
        raise InputError("--text is not valid in this terminal's encoding")
    return []


def _refuse_outputs(paths: Sequence[str], outputs: Sequence[os.stat_result]) -> None:
    """Reading our own output would go on until the disk is full."""
    for path in paths:
        file: StrPath | int = 0 if path == STDIN_ARGUMENT else path
        if is_among(file, outputs):
            raise InputError(f"{STDIN if file == 0 else path}: this input is also the output")
