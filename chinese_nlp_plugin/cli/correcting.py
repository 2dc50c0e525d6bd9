"""The work that ``correct`` and ``proofread`` share: loading, checking, asking and writing."""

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
from chinese_nlp_plugin.engine.processed import Checked, keeping, writable
from chinese_nlp_plugin.engine.summary import Summary
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files.word_lists import read_rules, read_words
from chinese_nlp_plugin.proofreading.pipeline import Pipeline
from chinese_nlp_plugin.proofreading.registry import parse_checks
from chinese_nlp_plugin.reports.renderer import Renderer
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.settings.config import Config
from chinese_nlp_plugin.storage.answers import Answers


def check_usage(args: argparse.Namespace, copy: str | None = None) -> None:
    """Refuse flags that cannot go together."""
    if args.ask and not (args.write or copy):
        raise InputError("--ask needs --write")
    if args.write and (not args.files or STDIN_ARGUMENT in args.files):
        raise InputError("--write needs files")
    if args.ask and sys.stdin is None:
        raise InputError("--ask needs standard input, which is closed")


def flags(args: argparse.Namespace) -> Config:
    """Return the settings that the command line gives."""
    return Config(
        min_confidence=args.min_confidence,
        checks=None if args.checks is None else parse_checks(args.checks),
        protect=tuple(read_words(args.protect or (), args.encoding)),
        rules=read_rules(args.rules or (), args.encoding),
        language=args.language,
    )


def load_pipeline_of(args: argparse.Namespace, cache: Path | None = None) -> Pipeline:
    """Load the model, with the settings that no config can change. ``cache`` is a folder."""
    with attribute_errors_to(args.model):
        options = args.device, args.runtime, not args.no_protect_names, args.beam
        return load_pipeline(args.model, *options, Answers(cache))


@dataclass
class Run:
    """Checks, asks, writes and reports, as ``correct`` does. The tally is kept in ``summary``."""

    args: argparse.Namespace
    job_of: Callable[[str], CorrectionJob]
    renderer: Renderer[Correction]
    summary: Summary
    asker: Asker | None

    def work_through(self, blocks: Iterable[Block], output: ReportStream) -> None:
        batch = WATCHED_BATCH if output.is_watched or self.asker else BATCH
        head = self.renderer.head()  # It waits, so that a bad config leaves no stub of a report.
        for processed in process(blocks, self.job_of, batch, output.advance):
            output.warn(processed.document.warnings)
            name, report = processed.document.name, ""
            language = self.job_of(name).pipeline.selector.language
            with attribute_errors_to(name):
                checked = self._finish(replace(processed, language=language), output)
                with self.summary.noting_failure():
                    report = self.renderer.render(checked)
                output.write(head + report)
            head = ""
            if self.asker and self.asker.has_quit and self.summary.errors and not self.args.format:
                break  # No later file can change the exit status.
        output.write(head + self.renderer.tail(self.summary))

    def _finish(self, checked: Checked, output: ReportStream) -> Checked:
        """Ask about one document and write it, and return what is to be reported of it."""
        checked = writable(checked)
        self.summary.count(checked)
        if self.asker:
            checked, left = self.asker.review(checked)
            self.summary.errors += len(left)
        if self.args.write:
            self._write(checked)
        return self._not_yet_seen(checked) if self.asker else checked

    def _write(self, checked: Checked, copy: str | None = None) -> None:
        """Make all the edits, in the file or in a copy of it."""
        corrected = writing.corrected_bytes(checked)
        if copy:
            writing.write_copy(corrected, copy)
        else:
            writing.rewrite(checked, corrected)
        edits = sum(len(correction.edits) for correction in checked.results)
        if checked.document.ONLY_MARKS:
            self.summary.marked += edits
        else:
            self.summary.written += edits

    def _not_yet_seen(self, reviewed: Checked) -> Checked:
        """Leave the edits that the user has seen out of the report, unless --format is given."""
        return keeping(reviewed, lambda _, edit, is_suspect: is_suspect or bool(self.args.format))
