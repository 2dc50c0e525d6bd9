"""Dispatch to a subcommand, and turn whatever stops it into an exit status."""

from __future__ import annotations

import argparse
import io
import logging
import os
import signal
import sys
import traceback
import warnings
from collections.abc import Sequence
from typing import NoReturn

from chinese_nlp_plugin import __version__
from chinese_nlp_plugin.cli import (
    average,
    correct,
    export,
    lsp,
    prepare,
    probe,
    proofread,
    score,
    serve,
    streams,
    tag,
)
from chinese_nlp_plugin.engine.failures import attribute_errors_to, is_out_of_memory
from chinese_nlp_plugin.engine.summary import describe_error
from chinese_nlp_plugin.errors import InputError, require
from chinese_nlp_plugin.reports.names import printable

# Each imports what it needs inside `run`, so that --help answers at once.
COMMANDS = (proofread, correct, tag, serve, lsp, prepare, average, export, score, probe)

# The commands of training import these where they need them. Each has the extra that brings it.
_EXTRAS = {
    **dict.fromkeys(("fairseq", "omegaconf", "sacrebleu", "sklearn"), "fairseq"),
    **dict.fromkeys(("torch", "torchcrf", "transformers"), "fairseq"),
    **dict.fromkeys(("conllu", "matplotlib"), "analysis"),
}

FAILED, CRASHED, INTERRUPTED, PIPE_CLOSED = 2, 3, 128 + signal.SIGINT, 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))  # It may quote a file's name.


def build_parser() -> argparse.ArgumentParser:
    """Return the parser of the whole command."""
    parser = _Parser(prog="chinese-nlp", description="Correct Chinese text, and tag its entities.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in COMMANDS:
        name, summary = command.__name__.rpartition(".")[2], str(command.__doc__).splitlines()[0]
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        command.add_arguments(subparser)
        subparser.set_defaults(run=command.run)
    return parser


def _set_up_process() -> None:
    """Write UTF-8 with line endings as given, and keep libraries off stderr."""
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115 - it stays open until the end
    if sys.stdout is None:
        raise InputError("standard output is closed", streams.STDOUT)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="")
    warnings.simplefilter("ignore")
    logging.disable(logging.CRITICAL)
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    streams.warn_of_recoding()


def _run(args: argparse.Namespace) -> int:
    """Run the command. If it lacks a module of an extra, say how to get it."""
    try:
        return int(args.run(args))
    except ModuleNotFoundError as error:
        if (module := str(error.name).partition(".")[0]) in _EXTRAS:
            require(module, _EXTRAS[module])
        raise


def _explain(error: Exception) -> int:
    """Say in one line what went wrong, and return the exit status."""
    if isinstance(error, InputError | OSError):
        streams.tell(f"chinese-nlp: {describe_error(error)}")
        return FAILED
    if is_out_of_memory(error):
        streams.tell("chinese-nlp: out of memory")
        return FAILED
    if sys.flags.dev_mode:
        traceback.print_exception(error)
    cause = f"{type(error).__name__}: {error}"
    streams.tell(f"chinese-nlp: internal error: {cause} (PYTHONDEVMODE=1 shows the traceback)")
    return CRASHED


def main(argv: Sequence[str] | None = None) -> int:
    """Exit 0 on success, 1 for findings, 2 if the work cannot be done, and 3 for a crash."""
    try:
        args = build_parser().parse_args(argv)
        _set_up_process()
        status = _run(args)
        with attribute_errors_to(streams.STDOUT):
            sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except Exception as error:
        return _explain(error)
    finally:
        streams.drop_unwritable()
