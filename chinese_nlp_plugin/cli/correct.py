"""Correct the spelling of Chinese text."""

from __future__ import annotations

import argparse
from contextlib import closing

from chinese_nlp_plugin.cli import arguments, formats, inputs, rewriting
from chinese_nlp_plugin.cli.html_page import Page
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.text.word_lists import read_rules, read_words

_FORMATS = {"text": formats.corrected_text, "jsonl": formats.jsonl, "diff": formats.diff}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser, "spelling")
    parser.add_argument(
        "--format", choices=[*_FORMATS, "html"], help="default: text; diff with --check or --write"
    )
    parser.add_argument(
        "--min-confidence",
        type=arguments.probability,
        metavar="P",
        help="make only edits at least this likely (default: the model's own threshold)",
    )
    parser.add_argument("--protect", metavar="FILE", help="words never to change, one on each line")
    parser.add_argument("--rules", metavar="FILE", help="a wrong and a right string on each line")
    parser.add_argument("--no-protect-names", action="store_true", help="allow edits inside names")
    parser.add_argument(
        "--beam",
        type=arguments.positive,
        default=1,
        metavar="N",
        help="width of the search (default: 1, which is input-guided and much the fastest)",
    )
    parser.add_argument("--check", action="store_true", help="exit with 1 if there are errors")
    parser.add_argument(
        "--write", action="store_true", help="rewrite each file in its own encoding"
    )
    parser.add_argument("--ask", action="store_true", help="with --write, ask about each edit")


def run(args: argparse.Namespace) -> int:
    from chinese_nlp_plugin.corrector import Corrector

    if args.ask and not args.write:
        raise InputError("--ask needs --write")
    if args.write and (not args.files or "-" in args.files):
        raise InputError("--write needs files")
    name = args.format or ("diff" if args.check or args.write else "text")
    output = Page() if name == "html" else formats.Format(_FORMATS[name])
    asker, found = rewriting.Asker(), False
    with inputs.Inputs(args) as source:
        for path in args.files if args.write else ():
            rewriting.check_writable(path)
        corrector = Corrector.load(
            args.model,
            device=args.device,
            min_confidence=args.min_confidence,
            protect=read_words(args.protect or (), args.encoding),
            rules=read_rules(args.rules or (), args.encoding),
            protect_names=not args.no_protect_names,
            beam=args.beam,
        )
        with output:
            for path in source.names:
                answered = source.answered(path, corrector.correct_many)
                if args.ask:
                    answered = asker.review(answered)
                if args.write:
                    answered = rewriting.rewrite(path, *source.stored_as[path], answered)
                with closing(answered):
                    for line, correction in answered:
                        found = found or bool(correction.edits)
                        if args.format or not args.ask:
                            output.write(line, correction)
    return int(args.check and found)
