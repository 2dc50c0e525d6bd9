"""Correct the spelling of Chinese text."""

from __future__ import annotations

import argparse
import sys

from chinese_nlp_plugin.cli import arguments, inputs, streams
from chinese_nlp_plugin.reports.table import formats_of, renderer_for
from chinese_nlp_plugin.wording import DEFAULT_LANGUAGE, LANGUAGES


class _CheckNames:
    """Lists the checks in a help text. They are imported only if the help is printed."""

    def __str__(self) -> str:
        from chinese_nlp_plugin.proofreading.registry import CHECKS

        return ", ".join(f"{check.name} ({check.summary.en})" for check in CHECKS)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser, "spelling")
    parser.add_argument(
        "--format",
        choices=formats_of("correct"),
        help="default: text; diff with --check or --write",
    )
    add_options(parser, default_checks="spelling")


def add_options(parser: argparse.ArgumentParser, default_checks: str) -> None:
    """Add the options that ``proofread`` has too."""
    checks = parser.add_argument("--checks", metavar="LIST")
    checks.help = f"all, or a comma list of some of %(names)s (default: {default_checks})"
    vars(checks)["names"] = _CheckNames()
    parser.add_argument(
        "--min-confidence",
        type=arguments.probability,
        metavar="P",
        help="make only edits at least this likely (default: the model's own threshold)",
    )
    parser.add_argument(
        "--language",
        choices=LANGUAGES,
        help=f"in which findings explain themselves (default: {DEFAULT_LANGUAGE})",
    )
    parser.add_argument("--protect", metavar="FILE", help="words never to change, one on each line")
    parser.add_argument("--rules", metavar="FILE", help="a wrong and a right string on each line")
    parser.add_argument("--no-protect-names", action="store_true", help="allow edits inside names")
    parser.add_argument(
        "--beam",
        type=arguments.positive,
        default=1,
        metavar="N",
        help="width of the search, up to 64 (default: 1, input-guided and much the fastest)",
    )
    parser.add_argument("--check", action="store_true", help="exit with 1 if there are errors")
    parser.add_argument(
        "--write", action="store_true", help="rewrite each file in its own format and encoding"
    )
    parser.add_argument("--ask", action="store_true", help="with --write, ask about each edit")


def run(args: argparse.Namespace) -> int:
    from chinese_nlp_plugin.cli import correcting
    from chinese_nlp_plugin.cli.asking import Asker
    from chinese_nlp_plugin.cli.output import open_output
    from chinese_nlp_plugin.engine.failures import attribute_errors_to
    from chinese_nlp_plugin.engine.inputs import Reader, total_size
    from chinese_nlp_plugin.engine.jobs import CorrectionJob
    from chinese_nlp_plugin.engine.summary import Summary
    from chinese_nlp_plugin.engine.writing import check_writable
    from chinese_nlp_plugin.settings.config import Config
    from chinese_nlp_plugin.settings.walking import without_repeats

    correcting.check_usage(args)
    names = without_repeats(inputs.names(args)) if args.write else inputs.names(args)
    options = inputs.read_options(args, by_line=True, streams=not args.write)
    summary = Summary(keeps_going=False)
    reader = Reader(options, summary)
    files = reader.screened(map(options.named, names) if names else [options.given(args.text)])
    for file in files if args.write else ():
        check_writable(file.name, file.format)
    settings = Config(checks=("spelling",)).overridden_by(correcting.flags(args))
    with attribute_errors_to(args.model):
        job = CorrectionJob(settings.apply_to(correcting.load_pipeline_of(args)))

    format = args.format or ("diff" if args.check or args.write else "text")
    renderer = renderer_for("correct", format, streams.takes_colour(sys.stdout))
    asker = Asker() if args.ask else None
    work = correcting.Run(args, lambda name: job, renderer, summary, asker)
    with open_output(lambda: total_size(files), quiet=args.ask) as output:
        work.work_through(reader.blocks(files), output)
    found = summary.written if args.ask else summary.edits.total()
    return int(args.check and found > 0)
