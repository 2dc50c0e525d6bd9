"""Serve a proofreading page, LanguageTool's API and JSON routes."""

from __future__ import annotations

import argparse
import signal
import sys
from pathlib import Path

from chinese_nlp_plugin.cli import arguments


def _port(value: str) -> int:
    if not value.isdecimal() or int(value) > 65535:
        raise argparse.ArgumentTypeError(f"{value!r} is not a port from 0 to 65535")
    return int(value)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", default="127.0.0.1", metavar="H", help="default: 127.0.0.1, this machine only"
    )
    parser.add_argument(
        "--port", type=_port, default=8081, metavar="N", help="default: 8081; 0 takes a free one"
    )
    parser.add_argument(
        "--allow-origin",
        action="append",
        default=[],
        metavar="ORIGIN",
        help="let the pages of this origin use the server; may be repeated, and may hold a *",
    )
    arguments.add_config(parser, "the working folder")


def run(args: argparse.Namespace) -> int:
    from chinese_nlp_plugin.corrector import load_pipeline
    from chinese_nlp_plugin.servers.http import guard, web
    from chinese_nlp_plugin.servers.http.service import Service
    from chinese_nlp_plugin.settings.config import find_config
    from chinese_nlp_plugin.settings.personal_words import PersonalWords
    from chinese_nlp_plugin.settings.resolving import Configs, Pipelines
    from chinese_nlp_plugin.tagger import Tagger
    from chinese_nlp_plugin.text import lexicon

    # All that can be refused is looked at before the models, which take a while to load.
    configs = Configs(args.config or find_config(Path.cwd()), is_live=True)
    guard.origin_pattern(args.allow_origin)
    with web.listen(args.host, args.port) as listener:
        # uvicorn finishes its requests on SIGTERM, and then passes the signal on to this handler.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        service = Service(Pipelines(load_pipeline), configs, PersonalWords(), Tagger.load)
        service.pipeline()
        lexicon.dictionary()

        address, port = listener.getsockname()[:2]
        on_loopback = guard.is_loopback(address)
        app = web.build_app(service, on_loopback, args.allow_origin)
        host = f"[{address}]" if ":" in address else address
        print(f"Serving on http://{host}:{port}/ (Ctrl-C stops)", file=sys.stderr, flush=True)
        if not on_loopback:
            print("Anyone who can reach this port can use it: it has no login.", file=sys.stderr)
        web.server_of(app).run([listener])
    return 0
