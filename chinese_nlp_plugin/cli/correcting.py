"""What ``correct`` and ``proofread`` share, which is all but their defaults."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from chinese_nlp_plugin.cli.asking import Asker
from chinese_nlp_plugin.cli.output import ReportStream
from chinese_nlp_plugin.corrector import load_pipeline
from chinese_nlp_plugin.engine import writing
from chinese_nlp_plugin.engine.batches import BATCH, WATCHED_BATCH, process
from chinese_nlp_plugin.engine.failures import attribute_errors_to
from chinese_nlp_plugin.engine.inputs import Block
from chinese_nlp_plugin.engine.jobs import CorrectionJob
from chinese_nlp_plugin.engine.paths import STDIN_ARGUMENT
from chinese_nlp_plugin.engine.processed import Checked, writable
from chinese_nlp_plugin.engine.summary import Summary
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files.word_lists import read_rules, read_words
from chinese_nlp_plugin.proofreading.pipeline import Pipeline
from chinese_nlp_plugin.proofreading.registry import parse_checks
from chinese_nlp_plugin.reports.renderer import Renderer
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.settings.baseline.baselines import Baselines
from chinese_nlp_plugin.settings.config import Config


def check_usage(args: argparse.Namespace, copy: str | None = None) -> None:
    """Refuse flags that cannot go together."""
    if args.ask and not (args.write or copy):
        raise InputError("--ask needs --write")
    if args.write and (not args.files or STDIN_ARGUMENT in args.files):
        raise InputError("--write needs files")
    if args.ask and sys.stdin is None:
        raise InputError("--ask needs standard input, which is closed")


def flags(args: argparse.Namespace) -> Config:
    """The settings that the command line gives."""
    return Config(
        min_confidence=args.min_confidence,
        checks=None if args.checks is None else parse_checks(args.checks),
        protect=tuple(read_words(args.protect or (), args.encoding)),
        rules=read_rules(args.rules or (), args.encoding),
        language=args.language,
    )


def load_pipeline_of(args: argparse.Namespace, cache: Path | None = None) -> Pipeline:
    """The model, with the settings that no config file can change."""
    with attribute_errors_to(args.model):
        protect_names = not args.no_protect_names
        return load_pipeline(args.model, args.device, args.runtime, protect_names, args.beam, cache)


def _count(checked: Checked) -> int:
    return sum(len(each.edits) + len(each.suspects) for each in checked.results)


@dataclass
class Run:
    """Checks, asks, writes and reports. ``copy`` is where to write instead of in place."""

    args: argparse.Namespace
    job_of: Callable[[str], CorrectionJob]
    renderer: Renderer[Correction]
    summary: Summary
    asker: Asker | None = None
    copy: str | None = None
    baselines: Baselines | None = None

    def work_through(self, blocks: Iterable[Block], output: ReportStream) -> None:
        """Do it all for each block, and keep the tally in ``summary``."""
        batch = WATCHED_BATCH if output.is_watched or self.asker else BATCH
        head = self.renderer.head()  # It waits, so that a bad config leaves no stub of a report.
        for processed in process(blocks, self.job_of, batch, output.advance):
            output.warn(processed.document.warnings)
            name = processed.document.name
            checked = replace(processed, language=self.job_of(name).pipeline.selector.language)
            with attribute_errors_to(name):
                output.write(head + self._finish(writable(self._only_new(checked))))
            head = ""
            if self.asker and self.asker.has_quit and not self.args.format:
                break
        output.write(head + self.renderer.tail(self.summary))

    def _only_new(self, checked: Checked) -> Checked:
        """What a baseline accepts is not reported, asked about or written."""
        if self.baselines is None:
            return checked
        new = self.baselines.only_new(checked)
        self.summary.accepted += _count(checked) - _count(new)
        return new

    def _finish(self, checked: Checked) -> str:
        """Ask about one document and write it. Returns its share of the report."""
        self.summary.count(checked.results)
        is_asked = self.asker is not None and checked.format.is_writable
        if self.asker and is_asked:
            checked = self.asker.review(checked)
        with self.summary.noting_failure():
            self._write(checked)
        if is_asked and not self.args.format:  # Only the suspects have not been seen.
            checked = replace(checked, results=[replace(c, edits=()) for c in checked.results])
        with self.summary.noting_failure():
            return self.renderer.render(checked)
        return ""

    def _write(self, checked: Checked) -> None:
        if self.copy:
            writing.write_copy(checked, self.copy)
        elif self.args.write:
            writing.rewrite(checked)
        else:
            return
        self.summary.written += sum(len(correction.edits) for correction in checked.results)
