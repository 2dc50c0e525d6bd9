"""Find the people, places and organisations in Chinese text."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from chinese_nlp_plugin.cli import inputs, streams

if TYPE_CHECKING:
    from chinese_nlp_plugin.project.parts import Input, Part, ReadOptions
    from chinese_nlp_plugin.reports.results import Report
    from chinese_nlp_plugin.reports.summary import Summary
    from chinese_nlp_plugin.results import Tagging


def add_arguments(parser: argparse.ArgumentParser) -> None:
    inputs.add_arguments(parser, "entities", metavar="PATH")
    parser.add_argument(
        "--format", choices=["text", "jsonl", "conll", "html"], default="text", help="default: text"
    )
    parser.add_argument("--nested", action="store_true", help="also find names inside names")
    parser.add_argument("--dictionary", metavar="FILE", help="a name and its label on each line")


def run(args: argparse.Namespace) -> int:
    from chinese_nlp_plugin.cli.output import open_output
    from chinese_nlp_plugin.project.batches import BATCH, WATCHED_BATCH, Batcher
    from chinese_nlp_plugin.project.failures import naming
    from chinese_nlp_plugin.project.parts import LineByLine
    from chinese_nlp_plugin.reports.summary import Summary
    from chinese_nlp_plugin.tagger import Tagger

    options, summary = inputs.read_options(args), Summary()
    files = list(_files(inputs.names(args), options, summary))
    parts = LineByLine(files, args.text, options, summary, switches=False)
    with naming(args.model):
        tagger = Tagger.load(
            args.model, device=args.device, runtime=args.runtime, dictionary=args.dictionary
        )
    tag_many = partial(tagger.tag_many, nested=args.nested)
    list(tag_many([]))  # A model that cannot nest is refused before any output.
    report = _report(args.format)
    with open_output(lambda: parts.size) as output:
        batch = WATCHED_BATCH if output.is_watched else BATCH
        output.write(report.head())
        for tagged in Batcher(_texts, tag_many, batch, output.advance).answered(parts):
            output.warn(tagged.document.warnings)
            output.write(report.render(tagged))
        output.write(report.tail(summary))
        output.warn([*summary.passed_over, *summary.failures, *summary.left_out()])
    return 2 if summary.failures else 0


def _files(names: list[str], options: ReadOptions, summary: Summary) -> Iterator[Input]:
    """Each named file, whatever a config says, and what ``proofread`` would find in each folder."""
    for name in names:
        yield from _walk(name, options, summary) if os.path.isdir(name) else [options.named(name)]


def _walk(folder: str, options: ReadOptions, summary: Summary) -> Iterable[Input]:
    from chinese_nlp_plugin.project.config import Config
    from chinese_nlp_plugin.project.settings import Settings
    from chinese_nlp_plugin.project.walking import Walk

    outputs = streams.files_behind(sys.stdout, sys.stderr)
    return Walk([folder], options, Settings(Config()), summary, outputs)


def _texts(part: Part) -> list[str]:
    return [passage.text for passage in part.document.passages]


def _report(name: str) -> Report[Tagging]:
    from chinese_nlp_plugin.reports import conll, html, jsonl, lines, text

    reports: dict[str, Report[Tagging]] = {
        "text": text.TaggedText(),
        "jsonl": jsonl.JsonLines(lines.tagged_lines),
        "conll": conll.Conll(),
        "html": html.TaggedPage(),
    }
    return reports[name]
