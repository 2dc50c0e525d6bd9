"""Converts the results of passages into results for the lines of their file.

A file that is not text has no lines, and its passages stand in for them.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.formats.values import ValuePassage
from chinese_nlp_plugin.documents.passages import Passage
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.engine.diagnostics import Diagnostic, diagnostics_of
from chinese_nlp_plugin.engine.processed import Checked, Result, Tagged, proposes
from chinese_nlp_plugin.files import split_lines
from chinese_nlp_plugin.results import Correction, Edit, Entity, Tagging
from chinese_nlp_plugin.text.editing import apply_edits

ResultLine = tuple[int, Result, str]  # A line's number, its result, and its line ending.

_FROM_LINE_END = re.compile(r"[\r\n].*", re.DOTALL)
_UNWRAPPED = re.compile(r"[^\n]+")


@dataclass(frozen=True)
class LineEdit(Edit):
    """An edit with the ``extra`` fields that ``jsonl`` gives it."""

    extra: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class LineEntity(Entity):
    """An entity with the ``extra`` fields that ``jsonl`` gives it."""

    extra: dict[str, Any] = field(default_factory=dict)


def spelling_out(document: Document) -> Callable[[str], str]:
    r"""Return a function that shows the document's source with characters for ``\uXXXX``."""
    for passage in document.passages:
        if isinstance(passage, ValuePassage) and passage.value.quoting.escape_character:
            return passage.value.quoting.spell_out
    return str


def corrected_lines(checked: Checked) -> Iterator[ResultLine[Correction]]:
    """Yield the correction of each line, markup and blank lines included."""
    document = checked.document
    if not isinstance(document, TextDocument):
        for passage, correction in checked.pairs():
            made = _located(document, passage, correction.edits, LineEdit)
            suspected = _located(document, passage, correction.suspects, LineEdit)
            located = replace(correction, edits=made, suspects=suspected)
            yield document.place(passage, 0)[0], located, "\n"
        return
    edits: dict[int, list[Edit]] = defaultdict(list)
    suspects: dict[int, list[Edit]] = defaultdict(list)
    for diagnostic in diagnostics_of(checked):
        for start, end, edit in _as_written(document, diagnostic):
            line, at, original = _clipped(document, start, end)
            changed: dict[str, Any] = {"start": at, "end": at + len(original), "original": original}
            if diagnostic.is_suspect and not proposes(edit):  # It may have taken in markup.
                changed["replacement"] = original
            location = _location(document, diagnostic.passage, diagnostic.edit.start)
            in_line = LineEdit(**vars(edit) | changed, extra=location)
            (suspects if diagnostic.is_suspect else edits)[line].append(in_line)

    for line, (text, ending) in enumerate(split_lines(document.source), 1):
        correction = apply_edits(text, edits.get(line, ()), suspects.get(line, ()))
        yield line + checked.first_line - 1, correction, ending


def tagged_lines(tagged: Tagged) -> Iterator[ResultLine[Tagging]]:
    """Yield the entities of each line. One that runs over a wrap is given on both lines."""
    document = tagged.document
    if not isinstance(document, TextDocument):
        for passage, tagging in tagged.pairs():
            found = _located(document, passage, tagging.entities, LineEntity)
            yield document.place(passage, 0)[0], replace(tagging, entities=found), "\n"
        return
    entities: dict[int, list[Entity]] = defaultdict(list)
    for passage, tagging in tagged.pairs():
        for entity in tagging.entities:
            for line, in_line in _entity_in_lines(document, passage, entity):
                entities[line].append(in_line)

    for line, (text, ending) in enumerate(split_lines(document.source), 1):
        outer_first = sorted(entities.get(line, ()), key=lambda each: (each.start, -each.end))
        yield line + tagged.first_line - 1, Tagging(text, tuple(outer_first)), ending


def _located(
    document: Document, passage: Passage, found: Iterable[Edit | Entity], kind: Callable[..., Any]
) -> tuple[Any, ...]:
    """Return the edits or entities of a passage as ``kind``, each with its location."""
    return tuple(kind(**vars(one), extra=_location(document, passage, one.start)) for one in found)


def _location(document: Document, passage: Passage, at: int) -> dict[str, Any]:
    """Return the cell, slide or page of a character, or its row and field in a data file."""
    if division := document.division(passage, at):
        return {division.unit: division.number}
    if isinstance(passage, ValuePassage):
        return {"row": passage.value.row, "field": passage.value.field}
    return {}


def _clipped(document: TextDocument, start: int, end: int) -> tuple[int, int, str]:
    """Return the line of ``source[start:end]``, its offset there, and its text within that line."""
    line, column = document.position(start)
    return line, column - 1, _FROM_LINE_END.sub("", document.source[start:end])


def _as_written(document: TextDocument, diagnostic: Diagnostic) -> list[tuple[int, int, Edit]]:
    """Return the edit with its span in the source: whole if it can be, or else piece by piece."""
    edit, start, end = diagnostic.edit, diagnostic.start, diagnostic.end
    if diagnostic.is_suspect:
        return [(start, end, edit)]
    bare = diagnostic.passage.splices(edit) or []
    escaped = diagnostic.splices(edit.replacement) or bare
    is_inside = all(start <= splice.start and splice.end <= end for splice in bare)
    is_bare_prose = document.source[start:end] == edit.original and "\n" not in edit.original
    if is_bare_prose and is_inside and escaped == bare:
        return [(start, end, edit)]
    return [(s.start, s.end, replace(edit, replacement=s.text, alternatives=())) for s in escaped]


def _entity_in_lines(
    document: TextDocument, passage: Passage, entity: Entity
) -> Iterator[tuple[int, Entity]]:
    """Yield its piece on each line. One whose text may differ from its name has that too."""
    name, location = entity.text.replace("\n", ""), _location(document, passage, entity.start)
    for piece in _UNWRAPPED.finditer(passage.text, entity.start, entity.end):
        line, at, text = _clipped(document, *passage.source_span(*piece.span()))
        changed: dict[str, Any] = {"start": at, "end": at + len(text), "text": text}
        extra = {"name": name, **location} if location or text != name else {}
        yield line, LineEntity(**vars(entity) | changed, extra=extra)
