"""Find the people, places and organisations in Chinese text."""

from __future__ import annotations

import argparse

from chinese_nlp_plugin.cli import formats, inputs
from chinese_nlp_plugin.cli.html_page import Page

_FORMATS = {"text": formats.tagged_text, "jsonl": formats.jsonl, "conll": formats.conll}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser, "entities")
    parser.add_argument(
        "--format", choices=[*_FORMATS, "html"], default="text", help="default: text"
    )


def run(args: argparse.Namespace) -> int:
    from chinese_nlp_plugin.tagger import Tagger

    output = Page() if args.format == "html" else formats.Format(_FORMATS[args.format])
    with inputs.Inputs(args) as source:
        tagger = Tagger.load(args.model, device=args.device)
        with output:
            for name in source.names:
                for line, tagging in source.answered(name, tagger.tag_many):
                    output.write(line, tagging)
    return 0
