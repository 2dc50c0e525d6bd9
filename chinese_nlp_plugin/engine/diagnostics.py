"""An edit or a suspect with its place in the source, which every report and server shows."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.passages import Passage, Splice
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.engine.processed import Checked, in_order, proposes
from chinese_nlp_plugin.proofreading.explanations import explanation
from chinese_nlp_plugin.results import Edit
from chinese_nlp_plugin.wording import DEFAULT_LANGUAGE, Wording

Position = tuple[int, int]  # A line and a column, both from 1.

_CHECK = Wording("请核对“{old}”。{reason}", "Check “{old}”. {reason}")
_REMOVE = Wording("建议删去“{old}”。{reason}", "Remove “{old}”. {reason}")
_INSERT = Wording("建议补上“{new}”。{reason}", "Insert “{new}”. {reason}")
_CHANGE = Wording("建议将“{old}”改为“{new}”。{reason}", "Change “{old}” to “{new}”. {reason}")


@dataclass(frozen=True)
class Diagnostic:
    """An edit or a suspect of ``passage``, in a document that starts at ``first_line``.

    An editor's diagnostic may have a ``word``: what to protect in order to be rid of it.
    """

    document: Document
    passage: Passage
    edit: Edit
    is_suspect: bool = False
    language: str = DEFAULT_LANGUAGE
    first_line: int = 1
    word: str | None = None

    def level(self, levels: Mapping[str, str]) -> str:
        """Return its rule's level. By default an edit is a ``warning`` and a suspect a ``note``."""
        return levels.get(self.edit.rule) or ("note" if self.is_suspect else "warning")

    @property
    def start(self) -> int:
        return self.passage.source_span(self.edit.start, self.edit.end)[0]

    @property
    def end(self) -> int:
        return self.passage.source_span(self.edit.start, self.edit.end)[1]

    @property
    def region(self) -> tuple[Position, Position] | None:
        """Return its start and its exclusive end, or None if the file is not text."""
        if not isinstance(self.document, TextDocument):
            return None
        positions = map(self.document.position, (self.start, self.end))
        start, end = ((line + self.first_line - 1, column) for line, column in positions)
        return start, end

    @property
    def position(self) -> Position:
        """Return its start. If the file is not text, the first number counts paragraphs."""
        region = self.region
        return region[0] if region else self.document.place(self.passage, self.edit.start)

    @property
    def place(self) -> str:
        """Return in words what its region cannot say of its place, which may be nothing."""
        if division := self.document.division(self.passage, self.edit.start):
            return division.wording.in_language(self.language)
        if self.region:
            return ""
        number = self.position[0]
        return Wording(f"第{number}段", f"paragraph {number}").in_language(self.language)

    @property
    def explanation(self) -> str:
        return explanation(self.edit, self.language, self.is_suspect)

    @property
    def advice(self) -> str:
        """Return the explanation with what to do, for an editor or an add-on."""
        edit = self.edit
        old, new = ("".join(text.splitlines()) for text in (edit.original, edit.replacement))
        form = _CHECK if not proposes(edit) else _REMOVE if not new else _CHANGE if old else _INSERT
        advice = form.in_language(self.language).format(old=old, new=new, reason=edit.message)
        return explanation(replace(edit, message=advice), self.language, self.is_suspect)

    def splices(self, replacement: str) -> list[Splice]:
        """Return the changes to a text file that put in a replacement: none if it cannot be."""
        if not isinstance(self.document, TextDocument):
            return []
        edit = replace(self.edit, replacement=replacement)
        return self.document.splices(self.passage, edit) or []

    @cached_property
    def replacements(self) -> tuple[str, ...]:
        """Return what ``source[start:end]`` could become, the best first, with its markup kept."""
        assert isinstance(self.document, TextDocument)
        written = []
        for splices in map(self.splices, (self.edit.replacement, *self.edit.alternatives)):
            if splices and self.start <= splices[0].start and splices[-1].end <= self.end:
                written.append(self.document.spliced(self.start, self.end, splices))
            elif not written:  # The best one cannot be written, and no other may pass for it.
                break
        return tuple(written)


def diagnostics_of(checked: Checked) -> Iterator[Diagnostic]:
    """Yield the edits and suspects of a document, in order."""
    document, language, first_line = checked.document, checked.language, checked.first_line
    for passage, correction in checked.pairs():
        for edit, is_suspect in in_order(correction):
            yield Diagnostic(document, passage, edit, is_suspect, language, first_line)
