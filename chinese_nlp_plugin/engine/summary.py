"""The tally of a run: what was found, and which files were not checked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import ForeignTextError, cause_of
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.text.reading import PLACEHOLDER


def describe_error(error: InputError | OSError) -> str:
    """The file, if the error has one, and the cause."""
    if isinstance(error, InputError):
        return str(error)
    where = f"{error.filename}: " if error.filename else ""
    return where + cause_of(error)


def counted(number: int, noun: str) -> str:
    """``1 edit``, ``2 edits``"""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


@dataclass
class Summary:
    """Without ``keeps_going``, the first file that fails stops the run."""

    keeps_going: bool = True
    files: int = 0
    files_with_findings: int = 0
    other_files: int = 0  # Found in a folder, with no extension that we know.
    data_files: int = 0  # Found in a folder, and not in the setting include.
    edits: int = 0
    written: int = 0
    suspects: int = 0
    accepted: int = 0  # Findings that a baseline holds. They count as neither of those.
    characters: int = 0  # Of prose, less white space.
    failures: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)

    def count(self, corrections: Sequence[Correction]) -> None:
        """Add the findings of one file."""
        edits = sum(len(correction.edits) for correction in corrections)
        suspects = sum(len(correction.suspects) for correction in corrections)
        self.files += 1
        self.files_with_findings += bool(edits or suspects)
        self.edits += edits
        self.suspects += suspects
        for correction in corrections:
            self.characters += len("".join(correction.text.replace(PLACEHOLDER, "").split()))

    def note(self, error: InputError | OSError) -> None:
        """Note a file's error. One in another language is no failure: it has nothing for us."""
        if not self.keeps_going:
            raise error
        notes = self.passed_over if isinstance(error, ForeignTextError) else self.failures
        notes.append(describe_error(error))

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        """Work on one file, so that its failure does not stop the others."""
        try:
            yield
        except (InputError, OSError) as error:
            self.note(error)

    def totals(self) -> str:
        """``3 edits and 1 suspect in 2 of 10 files.``"""
        files = counted(self.files, "file")
        sentences = [f"Nothing {'new' if self.accepted else 'found'} in {files}."]
        if self.files_with_findings:
            written = f" ({self.written:,} written)" if self.written else ""
            found = (
                f"{counted(self.edits, 'edit')}{written} and {counted(self.suspects, 'suspect')}"
            )
            sentences = [f"{found} in {self.files_with_findings:,} of {files}.", self._rate()]
        if self.accepted:
            sentences.append(f"The baseline accepts {counted(self.accepted, 'finding')}.")
        if self.failures:
            sentences.append(f"{counted(len(self.failures), 'file')} failed.")
        return " ".join(sentences + self.left_out())

    def _rate(self) -> str:
        rate = 10_000 * (self.edits + self.suspects) / max(self.characters, 1)
        figure = f"{rate:,.1f}" if rate >= 1 else f"{rate:.2f}"
        return f"That is {figure} in 10,000 characters, with {self.characters:,} read."

    def left_out(self) -> list[str]:
        """A sentence for each sort of file that was found in a folder, and not read."""
        sentences = []
        if self.other_files:
            sentences.append(f"Passed over {counted(self.other_files, 'file')} of other kinds.")
        if self.data_files:
            files = counted(self.data_files, "data file")
            sentences.append(f"Passed over {files} not named, and not in the setting include.")
        return sentences
