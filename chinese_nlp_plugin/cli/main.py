"""Dispatch to a subcommand, and turn whatever stops it into an exit status."""

from __future__ import annotations

import argparse
import io
import logging
import os
import signal
import sys
import warnings
from collections.abc import Sequence

from chinese_nlp_plugin import __version__
from chinese_nlp_plugin.cli import average, correct, export, prepare, probe, score, tag
from chinese_nlp_plugin.errors import InputError

# Each imports what it needs inside `run`, so that --help answers at once.
COMMANDS = (correct, tag, prepare, average, export, score, probe)


def build_parser() -> argparse.ArgumentParser:
    """The parser of the whole command."""
    parser = argparse.ArgumentParser(
        prog="chinese-nlp", description="Correct Chinese spelling, and tag named entities."
    )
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
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="")
    warnings.simplefilter("ignore")
    logging.disable(logging.CRITICAL)
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")


def main(argv: Sequence[str] | None = None) -> int:
    """Exit 0 on success, 1 when ``--check`` finds errors, and 2 for bad input or usage."""
    try:
        args = build_parser().parse_args(argv)
        _set_up_process()
        status: int = args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit.
        return 141
    except InputError as error:
        print(f"chinese-nlp: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"chinese-nlp: {where}{error.strerror or error}", file=sys.stderr)
        return 2
    return status
