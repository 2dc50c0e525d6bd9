"""Find the people, places and organisations in Chinese text."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from chinese_nlp_plugin.cli import inputs, streams
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files.encodings import BOM
from chinese_nlp_plugin.reports.table import formats_of, renderer_for

if TYPE_CHECKING:
    from chinese_nlp_plugin.engine.inputs import Input, ReadOptions
    from chinese_nlp_plugin.engine.summary import Summary


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser, "entities", metavar="PATH")
    parser.add_argument("--format", choices=formats_of("tag"), default="text", help="default: text")
    parser.add_argument(
        "--keep",
        action="append",
        default=[],
        metavar="FIELD",
        help="copy this field of a data file's row, such as its id, into each of its records",
    )
    parser.add_argument("--out", metavar="FILE", help="write the report here")
    parser.add_argument("--nested", action="store_true", help="also find names inside names")
    parser.add_argument("--dictionary", metavar="FILE", help="a name and its label on each line")
    parser.add_argument(
        "--labels",
        metavar="LIST",
        help="all, or some of the model's labels and "
        "DATE,TIME,MONEY,PERCENT,PHONE,EMAIL,ID,CASE,LAW (default: the model's)",
    )
    parser.add_argument(
        "--min-confidence", type=float, metavar="P", help="leave out the less probable names"
    )
    parser.add_argument(
        "--thorough",
        action="store_true",
        help="read every sentence with BERT, not only those that entities-small doubts",
    )


def run(args: argparse.Namespace) -> int:
    from chinese_nlp_plugin.cli.output import open_output
    from chinese_nlp_plugin.engine.batches import BATCH, WATCHED_BATCH, process
    from chinese_nlp_plugin.engine.failures import attribute_errors_to
    from chinese_nlp_plugin.engine.inputs import Reader, total_size
    from chinese_nlp_plugin.engine.jobs import TaggingJob
    from chinese_nlp_plugin.engine.summary import Summary
    from chinese_nlp_plugin.tagger import Tagger

    names, summary = inputs.names(args), Summary()
    options = _read_options(args)
    reader = Reader(options, summary)
    files = reader.screened(
        _files(names, options, summary) if names else [options.given(args.text)]
    )
    if args.out:
        _check_out(args.out, files)
    with attribute_errors_to(args.model):
        tagger = Tagger.load(
            args.model,
            device=args.device,
            runtime=args.runtime,
            dictionary=args.dictionary,
            labels=args.labels,
            min_confidence=args.min_confidence,
            thorough=args.thorough,
        )
    job = TaggingJob(tagger, args.nested)
    job.run([], [])  # A model that cannot nest is refused before any output.
    renderer = renderer_for("tag", args.format)
    with open_output(lambda: total_size(files), args.out) as output:
        batch = WATCHED_BATCH if output.is_watched else BATCH
        mark = BOM if args.out and args.format == "index" else ""  # Excel needs it to see UTF-8.
        output.write(mark + renderer.head())
        for tagged in process(reader.blocks(files), lambda name: job, batch, output.advance):
            output.warn(tagged.document.warnings)
            output.write(renderer.render(tagged))
        output.write(renderer.tail(summary))
        output.warn([*summary.passed_over, *summary.failures, *summary.left_out()])
    return 2 if summary.failures or (summary.other_files and not files) else 0


def _read_options(args: argparse.Namespace) -> ReadOptions:
    if args.keep and args.format != "records":
        raise InputError("--keep needs --format records")
    for name in args.keep:
        if name in ("file", "row", "field", "text", "entities"):
            raise InputError(f"--keep {name}: a record has a field of its own with this name")
    options = inputs.read_options(args, by_line=True, switches=False)
    as_records = args.format in ("records", "index")
    return replace(options, as_records=as_records, keep=args.keep, streams=args.format != "records")


def _check_out(out: str, files: list[Input]) -> None:
    from chinese_nlp_plugin.documents.opening import choose_format
    from chinese_nlp_plugin.engine.writing import check_not_read_only, check_report_file

    check_not_read_only(out)
    if os.path.isdir(out) or not choose_format(out).is_text:
        raise InputError("--out needs the name of a text file", out)
    check_report_file(out, (file.name for file in files))


def _files(names: list[str], options: ReadOptions, summary: Summary) -> Iterator[Input]:
    """Yield each named file, whatever a config says, and what ``proofread`` finds in a folder."""
    for name in names:
        yield from _walk(name, options, summary) if os.path.isdir(name) else [options.named(name)]


def _walk(folder: str, options: ReadOptions, summary: Summary) -> Iterable[Input]:
    from chinese_nlp_plugin.settings.resolving import Configs
    from chinese_nlp_plugin.settings.walking import Walk

    outputs = streams.files_behind(sys.stdout, sys.stderr)
    return Walk([folder], options, Configs(), summary, outputs)
