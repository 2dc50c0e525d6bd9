"""What ``proofread`` adds to ``correct``: baselines, levels, and writing only what is safe."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from chinese_nlp_plugin.cli.correcting import Run
from chinese_nlp_plugin.cli.output import ReportStream
from chinese_nlp_plugin.documents.opening import open_document
from chinese_nlp_plugin.engine import writing
from chinese_nlp_plugin.engine.batches import BATCH, process
from chinese_nlp_plugin.engine.diagnostics import Diagnostic, diagnostics_of
from chinese_nlp_plugin.engine.inputs import Block
from chinese_nlp_plugin.engine.paths import is_file
from chinese_nlp_plugin.engine.processed import Checked, writable
from chinese_nlp_plugin.reports.diff import Diff
from chinese_nlp_plugin.results import Edit
from chinese_nlp_plugin.settings.baseline.baselines import Baselines
from chinese_nlp_plugin.settings.links import LinkedHeadings
from chinese_nlp_plugin.settings.resolving import Configs


def _count(checked: Checked) -> int:
    return sum(len(each.edits) + len(each.suspects) for each in checked.results)


@dataclass
class ProjectRun(Run):
    """A run of ``proofread``. With ``copy``, the one input is written there, and not in place."""

    configs: Configs
    baselines: Baselines
    headings: LinkedHeadings
    copy: str | None

    def _finish(self, checked: Checked, output: ReportStream) -> Checked:
        new = self._new_findings(checked)
        self.summary.accepted += _count(checked) - _count(new)
        self.summary.count(new)
        found = left = list(diagnostics_of(new))
        with self.summary.noting_failure():
            if self._is_to_be_written(new):
                if self.asker:
                    reviewed, left = self.asker.review(new)
                    new = self._not_yet_seen(reviewed)
                    self._write(reviewed, self.copy)
                elif self.copy:
                    self._write(new, self.copy)
                    left = [each for each in found if each.is_suspect]
                else:
                    left = list(diagnostics_of(self._write_unseen(new, output)))
        failing = found if self.args.check else left
        self.summary.errors += sum(each.level(new.levels) != "note" for each in failing)
        self._count_unwritten(new, left)
        return new

    def _new_findings(self, checked: Checked) -> Checked:
        """Return the document without the findings that a baseline holds, and with its levels."""
        new = writable(self.baselines.only_new(checked))
        guarded = self.headings.guarded(new.document, dict(enumerate(new.results)))
        levels = self.configs.of_file(new.document.name).levels
        return replace(new, results=list(guarded.values()), levels=levels)

    def _is_to_be_written(self, checked: Checked) -> bool:
        """Return whether this run writes the file. Refuse one that should be written and cannot.

        A PDF or a presentation that was only found in a folder is passed over without an error.
        """
        name, format = checked.document.name, checked.format
        if not self.args.write or (format.copy_only and name not in self.args.files):
            return bool(self.copy)
        if format.copy_only or not format.is_writable:
            writing.check_writable(name, format)
        return True

    def _write_unseen(self, checked: Checked, output: ReportStream) -> Checked:
        """Rewrite a file that no one has reviewed, and return what is then found in it."""

        def is_wanted(edit: Edit) -> bool:  # In a Word file, each is tracked for review.
            return edit.safe or self.args.unsafe or not checked.format.is_text

        if not _count(checked):
            return checked
        rounds, last = writing.rounds_of_edits(checked, is_wanted, partial(self._again, checked))
        writing.rewrite(checked, writing.corrected_bytes(rounds[-1]))
        made = [[d for d in diagnostics_of(each) if not d.is_suspect] for each in rounds]
        self.summary.written += sum(map(len, made))
        later = [diagnostic for each in made[1:] for diagnostic in each]
        self.summary.edits.update(diagnostic.edit.rule for diagnostic in later)
        endless = [d for d in diagnostics_of(last) if not d.is_suspect and is_wanted(d.edit)]
        output.warn(_described("also written, as the first edits brought it to light", later))
        output.warn(_described("not written, as the edits of its passage never end", endless))
        return last

    def _again(self, checked: Checked, data: bytes) -> Checked:
        """Check the same file with other contents. Only the changed windows reach the network."""
        name, format, args = checked.document.name, checked.format, self.args
        document = open_document(name, data, args.encoding, format=format, fields=args.field)
        (again,) = process([Block(document, 0, format)], self.job_of, BATCH, lambda size: None)
        return self._new_findings(replace(again, language=checked.language))

    def _count_unwritten(self, checked: Checked, left: list[Diagnostic]) -> None:
        """Count the edits that ``--write`` could make, for the summary's advice."""
        format, args = checked.format, self.args
        can_be_written = format.is_writable and not format.copy_only
        if can_be_written and is_file(checked.document.name) and not (args.ask or args.unsafe):
            is_safe = [each.edit.safe or not format.is_text for each in left if not each.is_suspect]
            self.summary.safe_left += 0 if args.write else is_safe.count(True)
            self.summary.unsafe_left += is_safe.count(False)


def _described(what: str, diagnostics: Iterable[Diagnostic]) -> list[str]:
    return [f"{what}: {Diff().describe(each).rstrip()}" for each in diagnostics]
