"""Run a language server on stdin and stdout, to proofread in an editor."""

from __future__ import annotations

import argparse
import os
import sys
from contextlib import redirect_stdout

from chinese_nlp_plugin.cli import arguments


def add_arguments(parser: argparse.ArgumentParser) -> None:
    arguments.add_config(parser)
    # VS Code's client library adds this to every command that it starts.
    parser.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)


def run(args: argparse.Namespace) -> int:
    from chinese_nlp_plugin.servers.lsp.server import ProofreadingServer
    from chinese_nlp_plugin.settings.resolving import Configs

    configs = Configs(args.config, is_live=True)
    # pygls closes the stream that it is given, and nothing else may write to the editor.
    with open(os.dup(sys.stdout.fileno()), "wb") as to_editor, redirect_stdout(sys.stderr):
        ProofreadingServer(configs).start_io(sys.stdin.buffer, to_editor)
    return 0
