"""Proofread documents and folders: Word, Markdown, HTML, LaTeX, subtitles, comments, data, text."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from chinese_nlp_plugin.cli import correct, inputs, streams
from chinese_nlp_plugin.engine.paths import STDIN_ARGUMENT
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import is_among
from chinese_nlp_plugin.reports.table import formats_of, renderer_for
from chinese_nlp_plugin.wording import DEFAULT_LANGUAGE

if TYPE_CHECKING:
    from chinese_nlp_plugin.engine.inputs import ReadOptions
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
    parser.add_argument(
        "--config",
        type=Path,
        metavar="FILE",
        help="default: the nearest .chinese-nlp.toml above each file",
    )
    parser.add_argument(
        "--baseline",
        metavar="FILE",
        help="pass over the findings that this file accepts; --baseline= ignores the config's",
    )
    parser.add_argument(
        "--update-baseline", action="store_true", help="accept all of today's findings"
    )
    parser.add_argument("--no-cache", action="store_true", help="leave the cache on disk alone")
    # For the hook: data files are taken as in a folder, since no person has named them.
    parser.add_argument("--named-by-tool", action="store_true", help=argparse.SUPPRESS)
    correct.add_options(parser, default_checks="all")


def run(args: argparse.Namespace) -> int:
    from chinese_nlp_plugin.cli import correcting
    from chinese_nlp_plugin.cli.asking import Asker
    from chinese_nlp_plugin.cli.output import open_output
    from chinese_nlp_plugin.engine.inputs import Reader, total_size
    from chinese_nlp_plugin.engine.jobs import CorrectionJob
    from chinese_nlp_plugin.engine.summary import Summary
    from chinese_nlp_plugin.runtimes.cache import cache_folder
    from chinese_nlp_plugin.settings.baseline.baselines import Baselines
    from chinese_nlp_plugin.settings.resolving import Configs, Pipelines
    from chinese_nlp_plugin.settings.walking import Walk

    names, options = inputs.names(args), inputs.read_options(args, named_by_tool=args.named_by_tool)
    copy, report_file = _destinations(args, options)
    correcting.check_usage(args, copy)
    _check_usage(args)
    flags, configs = correcting.flags(args), Configs(args.config)
    baselines = Baselines(args.baseline, configs, options, args.update_baseline)
    loaded = correcting.load_pipeline_of(args, None if args.no_cache else cache_folder())
    pipelines = Pipelines(lambda: loaded)

    def job_of(name: str) -> CorrectionJob:
        return CorrectionJob(pipelines.get(configs.of_file(name), flags))

    outputs = streams.files_behind(sys.stdout, sys.stderr)
    if report_file and os.path.exists(report_file):
        outputs.append(os.stat(report_file))

    def walk(summary: Summary) -> Walk:
        return Walk(names, options, configs, summary, outputs)

    summary = Summary()
    files = baselines.screened(walk(summary)) if names else [options.given(args.text)]
    asker = Asker(configs) if args.ask else None
    coloured = not report_file and streams.takes_colour(sys.stdout)
    language = _language(args, configs)
    renderer = renderer_for("proofread", args.format or "diff", coloured, language)
    work = correcting.Run(args, job_of, renderer, summary, asker, copy, baselines)
    with open_output(lambda: total_size(walk(Summary())), report_file, quiet=args.ask) as output:
        work.work_through(Reader(options, summary).blocks(files), output)
    if args.update_baseline:
        baselines.save(names, flags.checks)

    _tell(summary)
    if summary.failures:
        return 2
    errors = summary.edits - (asker.edits_protected if asker else 0)
    return int(errors > (0 if args.check else summary.written))


def _language(args: argparse.Namespace, configs: Configs) -> str:
    """That of a report's own headings. It is the language of the first path."""
    config = configs.in_folder(os.path.abspath(args.files[0] if args.files else os.curdir))
    return args.language or config.language or DEFAULT_LANGUAGE


def _check_usage(args: argparse.Namespace) -> None:
    if not args.files and args.text is None and streams.is_terminal(sys.stdin):
        raise InputError("give a file or a folder to proofread; . is the working folder")
    has_files = args.files and STDIN_ARGUMENT not in args.files
    if args.format == "patch" and not has_files:
        raise InputError("--format patch needs files")
    if args.update_baseline and not has_files:
        raise InputError("--update-baseline needs files")
    if args.update_baseline and (args.write or args.out):
        raise InputError("--update-baseline leaves nothing for --write or --out to do")


def _destinations(args: argparse.Namespace, options: ReadOptions) -> tuple[str | None, str | None]:
    """``--out`` as a corrected copy and as the report's file. At least one of them is None.

    With ``--format`` it is the report's, unless it has the extension of the one input, and
    that is not the report's own.
    """
    from chinese_nlp_plugin.engine.writing import check_copy

    if args.out is None:
        return None, None
    if os.path.isdir(args.out):
        raise InputError("this is a folder, and --out needs a file", args.out)
    first = args.files[0] if args.files else STDIN_ARGUMENT
    is_one_file = len(args.files) == 1 and first != STDIN_ARGUMENT and not os.path.isdir(first)
    extension, out_extension = (os.path.splitext(name)[1].lower() for name in (first, args.out))
    is_a_report = args.format == "html" or (args.format, out_extension) == ("csv", ".csv")
    is_alike = is_one_file and not is_a_report and extension == out_extension != ""
    if args.format and not is_alike:
        if is_among(args.out, [os.stat(name) for name in args.files if os.path.exists(name)]):
            raise InputError("the report would replace this input", args.out)
        return None, args.out
    if not is_one_file:
        raise InputError("--out needs one file to make a copy of, or --format for a report")
    if args.write:
        raise InputError("give --write or --out, not both")
    check_copy(first, options.named(first).format, args.out)
    return args.out, None


def _tell(summary: Summary) -> None:
    for note in (*summary.passed_over, *summary.failures):
        streams.tell(f"chinese-nlp: {note}")
    if summary.files or not summary.failures:
        streams.tell(summary.totals())
