"""Results for passages, retold as results for the lines of the file.

A file that is not text has no lines, and its passages stand in for them.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from chinese_nlp_plugin.documents.passages import Passage
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.engine.processed import Checked, Processed, Result, Tagged, proposes
from chinese_nlp_plugin.files import split_lines
from chinese_nlp_plugin.reports.fields import edit_in_field, entity_in_field
from chinese_nlp_plugin.results import Correction, Edit, Entity, Tagging
from chinese_nlp_plugin.text.editing import apply_edits

ResultLine = tuple[int, Result, str]  # A line's number, its result, and its line ending.

_FROM_LINE_END = re.compile(r"[\r\n].*", re.DOTALL)
_UNWRAPPED = re.compile(r"[^\n]+")


@dataclass(frozen=True)
class SplitEntity(Entity):
    """An entity whose ``text`` is not its ``name``, because markup or a wrapped line splits it."""

    name: str = ""


def corrected_lines(checked: Checked) -> Iterator[ResultLine[Correction]]:
    """The correction of each line, markup and blank lines included."""
    document = checked.document
    if not isinstance(document, TextDocument):
        yield from _passages(checked)
        return
    edits: dict[int, list[Edit]] = defaultdict(list)
    suspects: dict[int, list[Edit]] = defaultdict(list)
    for passage, correction in checked.pairs():
        for edit in correction.edits:
            for line, in_line in _edit_in_lines(document, passage, edit):
                edits[line].append(edit_in_field(in_line, passage))
        for suspect in correction.suspects:
            start, end = passage.source_span(suspect.start, suspect.end)
            line, in_line = _in_line(document, suspect, start, end)
            if not proposes(suspect):  # Its original may have taken in markup.
                in_line = replace(in_line, replacement=in_line.original)
            suspects[line].append(edit_in_field(in_line, passage))

    for line, (text, ending) in enumerate(split_lines(document.source), 1):
        correction = apply_edits(text, edits[line]) if line in edits else Correction(text, text, ())
        if line in suspects:
            correction = replace(correction, suspects=tuple(suspects[line]))
        yield line + checked.first_line - 1, correction, ending


def tagged_lines(tagged: Tagged) -> Iterator[ResultLine[Tagging]]:
    """The entities of each line. One that runs over a wrapped line is given in each of them."""
    document = tagged.document
    if not isinstance(document, TextDocument):
        yield from _passages(tagged)
        return
    entities: dict[int, list[Entity]] = defaultdict(list)
    for passage, tagging in tagged.pairs():
        for entity in tagging.entities:
            for line, in_line in _entity_in_lines(document, passage, entity):
                entities[line].append(in_line)

    for line, (text, ending) in enumerate(split_lines(document.source), 1):
        outer_first = sorted(entities.get(line, ()), key=lambda each: (each.start, -each.end))
        yield line + tagged.first_line - 1, Tagging(text, tuple(outer_first)), ending


def _passages(processed: Processed[Result]) -> Iterator[ResultLine[Result]]:
    for passage, result in processed.pairs():
        yield processed.document.place(passage, 0)[0], result, "\n"


def _clipped(document: TextDocument, start: int, end: int) -> tuple[int, int, str]:
    """The line of ``source[start:end]``, its offset in that line, and its text within the line."""
    line, column = document.position(start)
    return line, column - 1, _FROM_LINE_END.sub("", document.source[start:end])


def _in_line(document: TextDocument, edit: Edit, start: int, end: int) -> tuple[int, Edit]:
    """The line of ``source[start:end]``, and the edit moved to that span."""
    line, at, original = _clipped(document, start, end)
    return line, replace(edit, start=at, end=at + len(original), original=original)


def _edit_in_lines(
    document: TextDocument, passage: Passage, edit: Edit
) -> Iterator[tuple[int, Edit]]:
    """The edit as it is written to the file: whole if it can be, or else piece by piece."""
    bare = passage.splices(edit)
    escaped = document.splices(passage, edit) or bare
    start, end = passage.source_span(edit.start, edit.end)
    is_inside = all(start <= splice.start and splice.end <= end for splice in bare or ())
    is_bare_prose = document.source[start:end] == edit.original and "\n" not in edit.original
    if is_bare_prose and is_inside and escaped == bare:
        yield _in_line(document, edit, start, end)
        return
    for splice in escaped or ():
        piece = replace(edit, replacement=splice.text, alternatives=())
        yield _in_line(document, piece, splice.start, splice.end)


def _entity_in_lines(
    document: TextDocument, passage: Passage, entity: Entity
) -> Iterator[tuple[int, Entity]]:
    name = entity.text.replace("\n", "")
    for piece in _UNWRAPPED.finditer(passage.text, entity.start, entity.end):
        line, at, text = _clipped(document, *passage.source_span(*piece.span()))
        fields = at, at + len(text), text, entity.label, entity.confidence
        in_line = Entity(*fields) if text == name else SplitEntity(*fields, name)
        yield line, entity_in_field(in_line, name, passage)
