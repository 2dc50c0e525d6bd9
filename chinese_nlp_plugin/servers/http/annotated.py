"""LanguageTool's ``data``: text in which the client has already told prose from markup."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import replace
from typing import NamedTuple

from chinese_nlp_plugin.documents.opening import open_text
from chinese_nlp_plugin.documents.passages import Passage, PassageBuilder
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import DecodedText
from chinese_nlp_plugin.results import Correction, Edit
from chinese_nlp_plugin.servers.http.endpoint import check_length, field_of, parse_json, string_of
from chinese_nlp_plugin.servers.offsets import well_formed
from chinese_nlp_plugin.text.editing import common_ends


class Annotation(NamedTuple):
    """Some text or markup of the source, and the prose that it stands for."""

    source: str
    prose: str
    is_markup: bool


def _annotation(entry: object, index: int) -> Annotation:
    if not isinstance(entry, dict) or ("text" in entry) == ("markup" in entry):
        raise InputError(f"annotation[{index}] must be an object with either text or markup")
    if "text" in entry:
        text = well_formed(string_of(entry, "text"))
        return Annotation(text, text, is_markup=False)
    prose = field_of(entry, "interpretAs", (str,), "a string") or ""
    return Annotation(well_formed(string_of(entry, "markup")), well_formed(prose), is_markup=True)


def parse_data(data: str) -> list[Annotation]:
    """Return the annotations of ``{"text": ...}`` or of ``{"annotation": [...]}``."""
    fields = parse_json(data, "data")
    if ("text" in fields) == ("annotation" in fields):
        raise InputError("data must have either text or annotation")
    entries = [fields] if "text" in fields else fields["annotation"]
    if not isinstance(entries, list):
        raise InputError("annotation must be a list")
    annotations = [_annotation(entry, index) for index, entry in enumerate(entries)]
    check_length(sum(len(annotation.prose) for annotation in annotations))
    return annotations


def _narrowed(edit: Edit) -> Edit:
    """Return the edit, less the characters at its ends that every replacement keeps."""
    texts = [edit.original, edit.replacement, *edit.alternatives]
    before, after = common_ends(*texts)
    original, best, *others = (text[before : len(text) - after] for text in texts)
    return replace(
        edit,
        start=edit.start + before,
        end=edit.end - after,
        original=original,
        replacement=best,
        alternatives=tuple(others),
    )


class AnnotatedText(TextDocument):
    """The annotations' prose is read as plain text. The source is their text and their markup."""

    def __init__(self, annotations: list[Annotation]) -> None:
        self._annotations: list[Annotation] = []  # Those with any prose.
        self._prose_starts: list[int] = []
        self._source_starts: list[int] = []
        self._markup_starts: list[int] = []
        prose_start = source_start = 0
        for annotation in annotations:
            if annotation.prose:
                self._annotations.append(annotation)
                self._prose_starts.append(prose_start)
                self._source_starts.append(source_start)
            if annotation.is_markup and annotation.source:
                self._markup_starts.append(source_start)
            prose_start += len(annotation.prose)
            source_start += len(annotation.source)
        source = "".join(annotation.source for annotation in annotations)
        super().__init__("text", DecodedText("text", source, "utf-8", False, source.encode()))

    def has_markup(self, start: int, end: int) -> bool:
        """Return whether any markup starts in ``source[start:end]``."""
        starts = self._markup_starts
        return bisect_right(starts, start - 1) < bisect_right(starts, end - 1)

    def writable(self, passage: Passage, correction: Correction) -> Correction:
        """Narrow each edit of a word that has markup, since no replacement may cover any."""

        def clear_of_markup(edit: Edit) -> Edit:
            has_markup = self.has_markup(*passage.source_span(edit.start, edit.end))
            return _narrowed(edit) if has_markup and edit.original != edit.replacement else edit

        edits = tuple(map(clear_of_markup, correction.edits))
        suspects = tuple(map(clear_of_markup, correction.suspects))
        return super().writable(passage, replace(correction, edits=edits, suspects=suspects))

    def _read(self, builder: PassageBuilder) -> None:
        plain = open_text("text", "".join(annotation.prose for annotation in self._annotations))
        for passage in plain.passages:
            ends = [piece.at for piece in passage.pieces[1:]] + [len(passage.text)]
            for piece, end in zip(passage.pieces, ends, strict=True):
                if piece.literal:
                    self._add(builder, piece.start, piece.end)
                else:  # A wrapped line.
                    at = self._in_source(piece.start)
                    builder.stand_in(at, at, passage.text[piece.at : end])
            builder.end_passage()

    def _index(self, at: int) -> int:
        return bisect_right(self._prose_starts, at) - 1

    def _in_source(self, at: int) -> int:
        """Return where a character of the prose, or the markup for it, starts in the source."""
        index = self._index(at)
        inside = 0 if self._annotations[index].is_markup else at - self._prose_starts[index]
        return self._source_starts[index] + inside

    def _add(self, builder: PassageBuilder, start: int, end: int) -> None:
        """Give the builder ``prose[start:end]``, annotation by annotation."""
        for index in range(self._index(start), self._index(end - 1) + 1):
            annotation, prose_start = self._annotations[index], self._prose_starts[index]
            prose = annotation.prose[max(start - prose_start, 0) : end - prose_start]
            at = self._in_source(max(start, prose_start))
            if annotation.is_markup:
                builder.stand_in(at, at + len(annotation.source), prose)
            else:
                builder.literal(at, at + len(prose))
