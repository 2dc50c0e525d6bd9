"""Find the people, places and organisations in Chinese text."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from chinese_nlp_plugin.cli import inputs, streams
from chinese_nlp_plugin.reports.table import formats_of, renderer_for

if TYPE_CHECKING:
    from chinese_nlp_plugin.engine.inputs import Input, ReadOptions
    from chinese_nlp_plugin.engine.summary import Summary


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser, "entities", metavar="PATH")
    parser.add_argument("--format", choices=formats_of("tag"), default="text", help="default: text")
    parser.add_argument("--nested", action="store_true", help="also find names inside names")
    parser.add_argument("--dictionary", metavar="FILE", help="a name and its label on each line")


def run(args: argparse.Namespace) -> int:
    from chinese_nlp_plugin.cli.output import open_output
    from chinese_nlp_plugin.engine.batches import BATCH, WATCHED_BATCH, process
    from chinese_nlp_plugin.engine.failures import attribute_errors_to
    from chinese_nlp_plugin.engine.inputs import Reader, total_size
    from chinese_nlp_plugin.engine.jobs import TaggingJob
    from chinese_nlp_plugin.engine.summary import Summary
    from chinese_nlp_plugin.tagger import Tagger

    names, summary = inputs.names(args), Summary()
    options = inputs.read_options(args, by_line=True, switches=False)
    reader = Reader(options, summary)
    files = reader.screened(
        _files(names, options, summary) if names else [options.given(args.text)]
    )
    with attribute_errors_to(args.model):
        tagger = Tagger.load(
            args.model, device=args.device, runtime=args.runtime, dictionary=args.dictionary
        )
    job = TaggingJob(tagger, args.nested)
    job.run([], [])  # A model that cannot nest is refused before any output.
    renderer = renderer_for("tag", args.format)
    with open_output(lambda: total_size(files)) as output:
        batch = WATCHED_BATCH if output.is_watched else BATCH
        output.write(renderer.head())
        for tagged in process(reader.blocks(files), lambda name: job, batch, output.advance):
            output.warn(tagged.document.warnings)
            output.write(renderer.render(tagged))
        output.write(renderer.tail(summary))
        output.warn([*summary.passed_over, *summary.failures, *summary.left_out()])
    return 2 if summary.failures else 0


def _files(names: list[str], options: ReadOptions, summary: Summary) -> Iterator[Input]:
    """Yield each named file, whatever a config says, and what ``proofread`` finds in a folder."""
    for name in names:
        yield from _walk(name, options, summary) if os.path.isdir(name) else [options.named(name)]


def _walk(folder: str, options: ReadOptions, summary: Summary) -> Iterable[Input]:
    from chinese_nlp_plugin.settings.resolving import Configs
    from chinese_nlp_plugin.settings.walking import Walk

    outputs = streams.files_behind(sys.stdout, sys.stderr)
    return Walk([folder], options, Configs(), summary, outputs)
