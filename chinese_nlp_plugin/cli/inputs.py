"""The arguments that tell ``correct``, ``proofread`` and ``tag`` what to read, and the model."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from chinese_nlp_plugin.cli import arguments, streams
from chinese_nlp_plugin.documents.table import BY_SUFFIX, FORMATS, Format
from chinese_nlp_plugin.engine.paths import STDIN, STDIN_ARGUMENT
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import StrPath, is_among
from chinese_nlp_plugin.reports.names import valid_unicode

if TYPE_CHECKING:
    from chinese_nlp_plugin.engine.inputs import ReadOptions


def add_arguments(parser: argparse.ArgumentParser, job: str, metavar: str = "FILE") -> None:
    """Add the arguments that say what to read, and with which model."""
    parser.add_argument(
        "files", nargs="*", action=arguments.Paths, metavar=metavar, help="default: standard input"
    )
    parser.add_argument("--text", metavar="T", help="work on this text instead")
    on_hub = ", or a BertForMaskedLM's folder or OWNER/NAME" if job == "spelling" else ""
    parser.add_argument(
        "--model",
        default=job,
        metavar="DIR",
        help=f"a model folder, a shipped model's name{on_hub} (default: {job})",
    )
    arguments.add_device(parser)
    arguments.add_runtime(parser)
    arguments.add_encoding(parser)
    parser.add_argument(
        "--input-format",
        type=_format,
        metavar="NAME",
        help=f"read as this, whatever the extension says: {', '.join(FORMATS)}",
    )
    parser.add_argument(
        "--field",
        action="append",
        default=[],
        metavar="NAME",
        help="read only this column or key of a data file; may be repeated (default: all)",
    )


def _format(name: str) -> Format:
    """Return a format, by its name or by one of its extensions."""
    format = FORMATS.get(name.lower()) or BY_SUFFIX.get(f".{name.lower().removeprefix('.')}")
    if format is None:
        raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(FORMATS)}")
    return format


def read_options(args: argparse.Namespace, **how: Any) -> ReadOptions:
    """Return how to read the inputs. ``--field`` is refused if none of them can have fields."""
    from chinese_nlp_plugin.engine.inputs import ReadOptions

    options = ReadOptions(args.encoding, args.input_format, tuple(args.field), **how)
    paths = args.files or [STDIN_ARGUMENT]
    if args.field and not any(os.path.isdir(p) or options.named(p).format.is_data for p in paths):
        data_formats = ", ".join(name for name, format in FORMATS.items() if format.is_data)
        raise InputError(f"--field needs a data file, or --input-format with one of {data_formats}")
    return options


def names(args: argparse.Namespace) -> list[str]:
    """Return the paths to read, where ``-`` is standard input. With ``--text`` there are none."""
    if args.text is None:
        paths: list[str] = args.files or [STDIN_ARGUMENT]
        if STDIN_ARGUMENT in paths and sys.stdin is None:
            raise InputError("standard input is closed", STDIN)
        _refuse_outputs(paths, streams.files_behind(sys.stdout))
        return paths
    if args.files:
        raise InputError("give files or --text, not both")
    if valid_unicode(args.text) != args.text:
        raise InputError("--text is not valid in this terminal's encoding")
    return []


def _refuse_outputs(paths: Sequence[str], outputs: Sequence[os.stat_result]) -> None:
    """Refuse to read our own output, which would go on until the disk is full."""
    for path in paths:
        file: StrPath | int = 0 if path == STDIN_ARGUMENT else path
        if is_among(file, outputs):
            raise InputError(f"{STDIN if file == 0 else path}: this input is also the output")
