"""The tally of a run: what was found, what was written, and what was not read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from chinese_nlp_plugin.documents.unread import Unread, han_count
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import cause_of
from chinese_nlp_plugin.proofreading.selection.untouchable import japanese_sentences
from chinese_nlp_plugin.text.reading import PLACEHOLDER

if TYPE_CHECKING:
    from chinese_nlp_plugin.documents.document import Document
    from chinese_nlp_plugin.engine.processed import Checked

_MANY = 20  # Findings of one rule, from which the summary names it if they are the most.


def describe_error(error: InputError | OSError) -> str:
    """Return the file, if the error has one, and the cause."""
    if isinstance(error, InputError):
        return str(error)
    where = f"{error.filename}: " if error.filename else ""
    return where + cause_of(error)


def counted(number: int, noun: str) -> str:
    """Return ``1 edit`` or ``2 edits``."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def unread_in(document: Document) -> Counter[Unread]:
    """Count the Han characters that the reader passed over, and those in Japanese sentences."""
    unread = Counter(document.unread)
    for passage in document.passages:
        for start, end in japanese_sentences(passage.text):
            unread[Unread.OTHER_LANGUAGE] += han_count(passage.text[start:end])
    return unread


@dataclass
class Summary:
    """Without ``keeps_going``, the first file that fails stops the run."""

    keeps_going: bool = True
    files: int = 0
    files_with_findings: int = 0
    other_files: int = 0  # Found in a folder, with no reader.
    data_files: int = 0  # Found in a folder, and not in the setting include.
    edits: Counter[str] = field(default_factory=Counter)  # By the id of their rule.
    safe: Counter[str] = field(default_factory=Counter)
    suspects: Counter[str] = field(default_factory=Counter)
    written: int = 0
    marked: int = 0  # Edits that are highlighted in the copy of a PDF, and not made.
    safe_left: int = 0  # Edits that a plain --write would make.
    unsafe_left: int = 0  # Edits that it would leave.
    errors: int = 0  # Findings that fail the run.
    accepted: int = 0  # Findings that a baseline holds. They are counted nowhere else.
    characters: int = 0  # Of prose, less white space.
    unread: Counter[Unread] = field(default_factory=Counter)  # Han characters, by reason.
    failures: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)

    def count(self, checked: Checked) -> None:
        """Add the findings and the text of one file."""
        self.files += 1
        self.files_with_findings += any(each.edits or each.suspects for each in checked.results)
        self.unread.update(unread_in(checked.document))
        for correction in checked.results:
            self.characters += len("".join(correction.text.replace(PLACEHOLDER, "").split()))
            for edit in correction.edits:
                self.edits[edit.rule] += 1
                self.safe[edit.rule] += edit.safe
            for suspect in correction.suspects:
                self.suspects[suspect.rule] += 1

    def note(self, error: InputError | OSError) -> None:
        """Note a file that should have been read or written, and could not be."""
        if not self.keeps_going:
            raise error
        self.failures.append(describe_error(error))

    @contextmanager
    def noting_failure(self) -> Iterator[None]:
        """Work on one file, so that its failure does not stop the others."""
        try:
            yield
        except (InputError, OSError) as error:
            self.note(error)

    def totals(self) -> str:
        """Return ``3 edits and 1 suspect in 2 of 10 files.``, and what was left out."""
        files = counted(self.files, "file")
        sentences = [f"Nothing {'new' if self.accepted else 'found'} in {files}."]
        if self.files_with_findings:
            written = f" ({self.written:,} written)" if self.written else ""
            marked = f" ({self.marked:,} marked)" if self.marked else ""
            edits = counted(self.edits.total(), "edit") + written + marked
            found = f"{edits} and {counted(self.suspects.total(), 'suspect')}"
            sentences = [f"{found} in {self.files_with_findings:,} of {files}.", self._rate()]
        if self.accepted:
            sentences.append(f"The baseline accepts {counted(self.accepted, 'finding')}.")
        if self.failures:
            sentences.append(f"{counted(len(self.failures), 'file')} failed.")
        sentences += self.left_out()
        if unread := [f"{n:,} {reason.value.en}" for reason, n in self.unread.most_common() if n]:
            sentences.append(f"Chinese characters not read: {', '.join(unread)}.")
        return " ".join(sentences)

    def _rate(self) -> str:
        rate = 10_000 * (self.edits + self.suspects).total() / max(self.characters, 1)
        figure = f"{rate:,.1f}" if rate >= 1 else f"{rate:.2f}"
        return f"That is {figure} in 10,000 characters, with {self.characters:,} read."

    def left_out(self) -> list[str]:
        """Return a sentence for each sort of file that was found in a folder, and not read."""
        sentences = []
        if self.other_files:
            sentences.append(f"Passed over {counted(self.other_files, 'file')} of other kinds.")
        if self.data_files:
            files = counted(self.data_files, "data file")
            sentences.append(f"Passed over {files} not named, and not in the setting include.")
        return sentences

    def advice(self) -> Iterator[str]:
        """Yield a sentence for each thing that the user could do next."""
        if self.safe_left:
            yield f"--write makes {counted(self.safe_left, 'safe edit')}."
        if self.unsafe_left:
            edits = counted(self.unsafe_left, "edit")
            yield f"{edits} may be wrong: use --write --ask to review, or --write --unsafe."
        findings = self.edits + self.suspects
        for rule, count in findings.most_common(1):
            if count >= _MANY and 2 * count > findings.total():
                yield f"One rule makes {count:,} of the findings: --ignore {rule} leaves them out."
