"""A .docx as a document: each paragraph is a passage."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import takewhile

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.formats import shortcodes
from chinese_nlp_plugin.documents.package import Package, piece_at
from chinese_nlp_plugin.documents.passages import Passage, Splice
from chinese_nlp_plugin.documents.remarks import remarks_on
from chinese_nlp_plugin.documents.unread import Unread
from chinese_nlp_plugin.documents.word.comments import Comments
from chinese_nlp_plugin.documents.word.elements import ID, Annotator, Element, W, ids_in
from chinese_nlp_plugin.documents.word.paragraphs import Paragraph, read_paragraphs
from chinese_nlp_plugin.documents.word.revisions import mark_paragraph, revise
from chinese_nlp_plugin.documents.word.styles import Styles
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.results import Correction, Edit
from chinese_nlp_plugin.text.reading import Span
from chinese_nlp_plugin.wording import DEFAULT_LANGUAGE, Wording

# The other parts that hold text, in the order in which they are read, and our words for them.
_OTHER_PARTS = {
    "header": Wording("页眉", "a header"),
    "footer": Wording("页脚", "a footer"),
    "footnotes": Wording("脚注", "a footnote"),
    "endnotes": Wording("尾注", "an endnote"),
}
_TEMPLATE_FIELD = re.compile(rf"{shortcodes.TAG}|{shortcodes.FIELD}|\$\{{[^{{}}]*\}}")


class _Contents:
    """The parsed parts of a .docx, and each paragraph with the name of its part."""

    def __init__(self, name: str, data: bytes) -> None:
        self.package = Package(name, data, ".docx")
        self.main_part = self.package.main_part(W + "document", "Word document", "Word Document")
        self.other_parts: dict[str, Wording] = {}
        for kind, description in _OTHER_PARTS.items():
            parts = self.package.related(self.main_part, kind)
            self.other_parts |= dict.fromkeys(parts, description)
        self.paragraphs: list[tuple[str, Paragraph]] = []
        styles = self._read_styles()
        for part in dict.fromkeys([self.main_part, *self.other_parts]):
            paragraphs = read_paragraphs(self.package.xml(part), styles)
            self.paragraphs += [(part, paragraph) for paragraph in paragraphs]

    def _read_styles(self) -> Styles:
        parts = self.package.related(self.main_part, "styles")
        root = self.package.xml(parts[0]) if parts else None
        return Styles(root, self.package.xml(self.main_part))


class _Writer:
    """Writes corrections into a freshly parsed copy of the file."""

    def __init__(self, contents: _Contents, language: str) -> None:
        self._contents, self._language = contents, language
        package, main_part = contents.package, contents.main_part
        taken: set[int] = set()
        for part in [main_part, *contents.other_parts, *package.related(main_part, "comments")]:
            taken |= ids_in(package.xml(part))
        self._annotator = Annotator(taken)
        self._comments = Comments(package, main_part, self._annotator)

    def write(self, part: str, paragraph: Paragraph, correction: Correction) -> None:
        where = self._contents.other_parts.get(part)
        if where is None and _outermost(paragraph.element) is not paragraph.element:
            where = Wording("文本框", "a text box")
        comments = []
        for remark in remarks_on(correction, where, self._language):
            span = None if where else _span_to_mark(paragraph.passage, remark.finding)
            host = self._paragraph_in_body(part, paragraph.element)
            nearby = _marks_before(paragraph, span[0]) if span else host.iterchildren()
            comment_id = self._comments.add(remark, nearby)
            if comment_id and span:
                comments.append((comment_id, span))
            elif comment_id:
                mark_paragraph(host, comment_id)

        for version in [paragraph, *paragraph.copies]:
            splices: list[Splice] = []
            for edit in correction.edits:
                splices += version.passage.splices(edit) or []
            revise(version, splices, comments, self._annotator)
            if splices:
                self._contents.package.changed.add(part)

    def _paragraph_in_body(self, part: str, paragraph: Element) -> Element:
        """Return the paragraph of the body to tie a comment to, since no other can have one.

        For a text box it is the paragraph that holds it, and for a note the one that refers to it.
        """
        if part == self._contents.main_part:
            return _outermost(paragraph)
        note = next(paragraph.iterancestors(W + "footnote", W + "endnote"), None)
        if note is not None and (note.tag + "Reference", note.get(ID)) in self._references:
            return _outermost(self._references[note.tag + "Reference", note.get(ID)])
        first = self._contents.package.xml(self._contents.main_part).find(f".//{W}p")
        if first is None:
            raise self._contents.package.broken("its body has no paragraph")
        return first

    @cached_property
    def _references(self) -> dict[tuple[str, str], Element]:
        body = self._contents.package.xml(self._contents.main_part)
        references = body.iter(W + "footnoteReference", W + "endnoteReference")
        return {(reference.tag, reference.get(ID)): reference for reference in references}


def _outermost(element: Element) -> Element:
    """Return the outermost paragraph that holds an element, or else the element itself."""
    return [element, *element.iterancestors(W + "p")][-1]


def _marks_before(paragraph: Paragraph, offset: int) -> Iterable[Element]:
    """Return what stands between the run at an offset of the source and the run before it."""
    run = paragraph.nodes[piece_at(paragraph.passage, offset)].getparent()
    return takewhile(lambda each: each.tag != W + "r", run.itersiblings(preceding=True))


def _span_to_mark(passage: Passage, finding: Edit) -> Span | None:
    """Return a finding's span in the source, never empty, or None if no run can be cut there."""
    start, end = finding.start, finding.end
    if start == end:
        start, end = (start - 1, end) if start else (0, 1)
    can_cut = passage.is_literal(start) and passage.is_literal(end - 1)
    return passage.source_span(start, end) if can_cut else None


class WordDocument(Document):
    """A Word file. Its paragraphs count as lines: the body's, then headers, footers and notes."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self._data = data
        paragraphs = [paragraph for _, paragraph in _Contents(name, data).paragraphs]
        self.passages = [paragraph.passage for paragraph in paragraphs]
        self.unread = sum((each.unread for each in paragraphs if each.unread), Counter[Unread]())
        cause = "a field is never closed, so the text after it is not checked"
        self.warnings = [
            InputError(cause, name, number, "unclosed")
            for number, paragraph in enumerate(paragraphs, 1)
            if paragraph.opens_endless_field
        ]

    def _keeps_markup(self, passage: Passage, splices: Sequence[Splice]) -> bool:
        for field in _TEMPLATE_FIELD.finditer(passage.text):  # A program will fill these in.
            start, end = passage.source_span(*field.span())
            if any(splice.start < end and splice.end > start for splice in splices):
                return False
        return not any("\t" in splice.text for splice in splices)  # A tab is an element.

    def apply(self, corrections: Iterable[Correction], language: str = DEFAULT_LANGUAGE) -> bytes:
        checked = [correction for _, correction, _ in self._changes(corrections)]
        if not any(correction.edits or correction.suspects for correction in checked):
            return self._data
        contents = _Contents(self.name, self._data)
        writer = _Writer(contents, language)
        for (part, paragraph), correction in zip(contents.paragraphs, checked, strict=True):
            if correction.edits or correction.suspects:
                writer.write(part, paragraph, correction)
        return contents.package.to_bytes() if contents.package.changed else self._data
