"""Proofread documents and folders: Word, slides, PDF, markup, notebooks, comments, data, text."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from chinese_nlp_plugin.cli import arguments, correct, inputs, streams
from chinese_nlp_plugin.engine.paths import STDIN_ARGUMENT
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.reports.table import formats_of, renderer_for
from chinese_nlp_plugin.wording import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from chinese_nlp_plugin.engine.inputs import Input, ReadOptions
    from chinese_nlp_plugin.engine.summary import Summary
    from chinese_nlp_plugin.settings.resolving import Configs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser, "spelling", metavar="PATH")
    parser.add_argument(
        "--format",
        choices=formats_of("proofread"),
        help="default: diff, a line for each finding",
    )
    parser.add_argument(
        "--out",
        metavar="FILE",
        help="write a corrected copy of the one input here; with --format, the report",
    )
    arguments.add_config(parser)
    parser.add_argument(
        "--baseline",
        metavar="FILE",
        help="pass over the findings that this file accepts; --baseline= ignores the config's",
    )
    parser.add_argument(
        "--update-baseline", action="store_true", help="accept all of today's findings"
    )
    parser.add_argument(
        "--unsafe", action="store_true", help="with --write, make all edits, not only the safe ones"
    )
    parser.add_argument(
        "--ignore",
        type=_rule_id,
        action="append",
        default=[],
        metavar="RULE",
        help="switch off the rule with this id; may be repeated",
    )
    parser.add_argument(
        "--statistics", action="store_true", help="count the findings of each rule, and list none"
    )
    parser.add_argument("--no-cache", action="store_true", help="leave the cache on disk alone")
    # For the hook: data files are taken as in a folder, since no person has named them.
    parser.add_argument("--named-by-tool", action="store_true", help=argparse.SUPPRESS)
    correct.add_options(parser, default_checks="all")


def _rule_id(value: str) -> str:
    from chinese_nlp_plugin.settings.config import rule_ids

    try:
        return rule_ids([value])[0]
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def run(args: argparse.Namespace) -> int:
    from chinese_nlp_plugin.cli import correcting
    from chinese_nlp_plugin.cli.asking import Asker
    from chinese_nlp_plugin.cli.output import open_output
    from chinese_nlp_plugin.cli.project_run import ProjectRun
    from chinese_nlp_plugin.engine.inputs import Reader, total_size
    from chinese_nlp_plugin.engine.jobs import CorrectionJob
    from chinese_nlp_plugin.engine.summary import Summary
    from chinese_nlp_plugin.engine.tallies import Tallies
    from chinese_nlp_plugin.reports.statistics import Statistics
    from chinese_nlp_plugin.runtimes.cache import cache_folder
    from chinese_nlp_plugin.settings.baseline.baselines import Baselines
    from chinese_nlp_plugin.settings.links import LinkedHeadings
    from chinese_nlp_plugin.settings.resolving import Configs, Pipelines
    from chinese_nlp_plugin.settings.walking import Walk

    names, options = inputs.names(args), inputs.read_options(args, named_by_tool=args.named_by_tool)
    copy, report_file = _destinations(args, options)
    correcting.check_usage(args, copy)
    _check_usage(args)
    flags = replace(correcting.flags(args), ignore=tuple(args.ignore))
    configs, summary = Configs(args.config), Summary()
    baselines = Baselines(args.baseline, configs, options, args.update_baseline)
    loaded = correcting.load_pipeline_of(args, None if args.no_cache else cache_folder())
    pipelines = Pipelines(lambda: loaded)

    outputs = streams.files_behind(sys.stdout, sys.stderr)
    if report_file and os.path.exists(report_file):
        outputs.append(os.stat(report_file))

    def walk(summary: Summary) -> Iterator[Input]:
        return baselines.screened(Walk(names, options, configs, summary, outputs))

    tallies = Tallies(lambda: walk(Summary()), options)

    def job_of(name: str) -> CorrectionJob:
        return CorrectionJob(tallies.given_to(pipelines.get(configs.of_file(name), flags)))

    coloured = not report_file and streams.takes_colour(sys.stdout)
    statistics = Statistics(language=_language(args, configs))
    renderer = renderer_for("proofread", args.format or "diff", coloured, statistics.language)
    if args.statistics and not args.format:
        renderer = statistics
    asker = Asker(configs, baselines) if args.ask else None
    headings = LinkedHeadings(configs, names)
    work = ProjectRun(args, job_of, renderer, summary, asker, configs, baselines, headings, copy)
    files = walk(summary) if names else [options.given(args.text)]
    with open_output(lambda: total_size(walk(Summary())), report_file, quiet=args.ask) as output:
        work.work_through(Reader(options, summary).blocks(files), output)
    if args.update_baseline:
        baselines.save(names, flags.checks)
    if args.statistics and args.format:
        for row in statistics.tail(summary).splitlines():
            streams.tell(row)
    return _conclude(summary)


def _language(args: argparse.Namespace, configs: Configs) -> str:
    """Return the language of a report's own headings, which is that of the first path."""
    config = configs.in_folder(os.path.abspath(args.files[0] if args.files else os.curdir))
    return args.language or config.language or DEFAULT_LANGUAGE


def _check_usage(args: argparse.Namespace) -> None:
    if not args.files and args.text is None and streams.is_terminal(sys.stdin):
        raise InputError("give a file or a folder to proofread; . is the working folder")
    if args.unsafe and not args.write:
        raise InputError("--unsafe needs --write")
    has_files = args.files and STDIN_ARGUMENT not in args.files
    if args.format == "patch" and not has_files:
        raise InputError("--format patch needs files")
    if args.update_baseline and not has_files:
        raise InputError("--update-baseline needs files")
    if args.update_baseline and (args.write or args.out):
        raise InputError("--update-baseline leaves nothing for --write or --out to do")


def _destinations(args: argparse.Namespace, options: ReadOptions) -> tuple[str | None, str | None]:
    """Return the path of the corrected copy and that of the report. At least one is None.

    ``--out`` names a copy unless ``--format`` is given. Even then it names a copy if it has the
    extension of the one input, and the report would not have that extension too.
    """
    from chinese_nlp_plugin.engine.writing import check_copy, check_not_read_only, check_report_file

    if args.out is None:
        return None, None
    if os.path.isdir(args.out):
        raise InputError("this is a folder, and --out needs a file", args.out)
    check_not_read_only(args.out)
    first = args.files[0] if args.files else STDIN_ARGUMENT
    is_one_file = len(args.files) == 1 and first != STDIN_ARGUMENT and not os.path.isdir(first)
    extension, out_extension = (os.path.splitext(name)[1].lower() for name in (first, args.out))
    is_a_report = args.format == "html" or (args.format, out_extension) == ("csv", ".csv")
    is_alike = is_one_file and not is_a_report and extension == out_extension != ""
    if args.format and not is_alike:
        check_report_file(args.out, args.files)
        return None, args.out
    if not is_one_file:
        raise InputError("--out needs one file to make a copy of, or --format for a report")
    if args.write:
        raise InputError("give --write or --out, not both")
    check_copy(first, options.named(first).format, args.out)
    return args.out, None


def _conclude(summary: Summary) -> int:
    """Print the summary, and return the exit status."""
    for note in (*summary.passed_over, *summary.failures):
        streams.tell(f"chinese-nlp: {note}")
    if summary.other_files and not (summary.files or summary.failures):
        cause = "no file was checked, as none has a reader; name one to read it as plain text"
        raise InputError(" ".join([f"{cause}.", *summary.left_out()]))
    if summary.files or not summary.failures:
        streams.tell(summary.totals())
    for sentence in summary.advice():
        streams.tell(sentence)
    return 2 if summary.failures else int(summary.errors > 0)
