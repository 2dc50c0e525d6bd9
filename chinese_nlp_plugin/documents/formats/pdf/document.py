"""A PDF as a document. Its text is never changed: findings become notes on a copy."""

from __future__ import annotations

import io
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager

import pypdfium2.raw as pdfium
from pypdfium2 import PdfDocument, PdfiumError, PdfPage

from chinese_nlp_plugin.documents.document import Division, Document
from chinese_nlp_plugin.documents.formats.pdf import limits
from chinese_nlp_plugin.documents.formats.pdf.highlights import Highlight, add_highlights
from chinese_nlp_plugin.documents.formats.pdf.lines import Line, lines_of
from chinese_nlp_plugin.documents.formats.pdf.paragraphs import paragraphs_of, running_heads
from chinese_nlp_plugin.documents.passages import Passage, PassageBuilder, Splice
from chinese_nlp_plugin.documents.remarks import remarks_on
from chinese_nlp_plugin.documents.unread import Unread, han_count
from chinese_nlp_plugin.documents.wrapping import LineJoiner
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.results import Correction, Edit
from chinese_nlp_plugin.text.reading import PLACEHOLDER
from chinese_nlp_plugin.wording import DEFAULT_LANGUAGE

_MAY_ANNOTATE = 1 << 5  # One of the permissions of an encrypted file.
_MAX_STAMP = 40  # Characters on a scanned page, such as its number and the name of the scanner.
_MAX_PAGES_LISTED = 10
_WHY_UNREADABLE = {
    "scanned": "scanned or drawn, with no text layer; run OCR first",
    "unmapped": "in fonts that do not say which characters they draw; export it again, or run OCR",
}


class Pdf(Document):
    """The passages' source is imaginary: the lines of all pages, in the order of reading."""

    ONLY_MARKS = True

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self._data = data
        pages = self._read_pages()
        heads = {id(line): line for line in running_heads(pages)}
        self._lines: list[Line] = []
        self._starts = [0]
        paragraphs = paragraphs_of([[line for line in p if id(line) not in heads] for p in pages])
        source = "".join(line.text + "\n" for paragraph in paragraphs for line in paragraph)
        builder = PassageBuilder(source, switches=False)
        joiner = LineJoiner(builder, builder.literal)
        for paragraph in paragraphs:
            for line in paragraph:
                start = self._starts[-1]
                joiner.add_line(start, start + len(line.text))
                self._lines.append(line)
                self._starts.append(start + len(line.text) + 1)
            joiner.end_paragraph()
        self.passages = builder.passages
        in_heads = sum(han_count(line.text) for line in heads.values())
        self.unread = +Counter({Unread.RUNNING_HEAD: in_heads})

    @contextmanager
    def _opened(self) -> Iterator[PdfDocument]:
        try:
            with closing(PdfDocument(self._data)) as pdf:
                yield pdf
        except PdfiumError as error:
            if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                cause, code = "it has a password; save it with none", "locked"
            else:
                cause, code = "not a readable PDF: it is damaged or cut short", "damaged"
            raise InputError(cause, self.name, code=code) from None

    def _read_pages(self) -> list[list[Line]]:
        """Return the lines of each page, and warn of the pages whose text cannot be read."""
        pages: list[list[Line]] = []
        unreadable: defaultdict[str, list[int]] = defaultdict(list)
        characters = 0
        limits.check_streams(self.name, self._data)
        with self._opened() as pdf:
            limits.check_count(self.name, len(pdf), limits.MAX_PAGES, "pages")
            for number in range(1, len(pdf) + 1):
                with closing(pdf[number - 1]) as page:
                    text_page = page.get_textpage()
                    characters += text_page.count_chars()
                    limits.check_count(self.name, characters, limits.MAX_CHARACTERS, "characters")
                    lines = lines_of(number, text_page)
                    if code := _why_unreadable(page, "".join(line.text for line in lines)):
                        unreadable[code].append(number)
                    pages.append(lines)
        listed = {number for numbers in unreadable.values() for number in numbers}
        has_prose = any(han_count(line.text) > 10 for page in pages for line in page)
        if listed and not has_prose and all(page[0].page in listed for page in pages if page):
            code = max(unreadable, key=lambda code: len(unreadable[code]))
            raise InputError(f"its text is {_WHY_UNREADABLE[code]}", self.name, code=code)
        for code, numbers in unreadable.items():
            cause = f"text on {_listed(numbers)} is not read: it is {_WHY_UNREADABLE[code]}"
            self.warnings = [*self.warnings, InputError(cause, self.name, code=code)]
        return pages

    def _located(self, passage: Passage, at: int) -> tuple[Line, int]:
        """Return the line of character ``at`` of a passage, and its index in that line."""
        offset, _ = passage.source_span(at, at + 1)
        index = bisect_right(self._starts, offset) - 1
        line = self._lines[index]
        return line, min(offset - self._starts[index], len(line.text) - 1)

    def division(self, passage: Passage, at: int) -> Division:
        return Division("page", self._located(passage, min(at, len(passage.text) - 1))[0].page)

    def _checked_splices(self, passage: Passage, edits: Sequence[Edit]) -> list[Splice]:
        return []  # Any edit can be marked, and none is made.

    def apply(self, corrections: Iterable[Correction], language: str = DEFAULT_LANGUAGE) -> bytes:
        highlights: defaultdict[int, list[Highlight]] = defaultdict(list)
        for passage, correction, _ in self._changes(corrections):
            proposed = sorted([*correction.edits, *correction.suspects], key=lambda e: e.start)
            as_questions = Correction(correction.text, correction.text, (), tuple(proposed))
            for finding, note, _ in remarks_on(as_questions, None, language):
                for page, rows in self._marked(passage, finding).items():
                    is_suspect = finding in correction.suspects
                    highlights[page].append(Highlight(rows, "\n".join(note), is_suspect))
        if not highlights:
            return self._data
        with self._opened() as pdf:
            if not pdfium.FPDF_GetDocPermissions(pdf) & _MAY_ANNOTATE:
                raise InputError("it is locked against comments", self.name, code="locked")
            for number, of_page in highlights.items():
                with closing(pdf[number - 1]) as page:
                    add_highlights(page, of_page)
            pdf.save(output := io.BytesIO())
        return output.getvalue()

    def _marked(self, passage: Passage, finding: Edit) -> dict[int, list[list[int]]]:
        """Return the numbers of the characters to highlight, by page and then by line."""
        start, end = finding.start, finding.end
        if start == end:  # An insertion marks the characters on both sides.
            start, end = max(0, start - 1), min(len(passage.text), end + 1)
        pages: defaultdict[int, list[list[int]]] = defaultdict(list)
        previous = None
        for at in range(start, end):
            line, index = self._located(passage, at)
            if line is not previous:
                pages[line.page].append([])
            pages[line.page][-1].append(line.numbers[index])
            previous = line
        return pages


def _why_unreadable(page: PdfPage, text: str) -> str | None:
    """Return the key in ``_WHY_UNREADABLE`` that applies to a page with this text, if one does."""
    if 2 * text.count(PLACEHOLDER) > len(text) or PLACEHOLDER * 10 in text:
        return "unmapped"
    if len(text) > _MAX_STAMP:
        return None
    if not text:
        return "scanned" if next(page.get_objects(max_depth=1), None) else None
    pictures = page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_FORM], max_depth=1)
    boxes = (picture.get_bounds() for picture in pictures)
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    has_image = any(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    return "scanned" if has_image and 2 * area > page.get_width() * page.get_height() else None


def _listed(numbers: Sequence[int]) -> str:
    listed = ", ".join(map(str, numbers[:_MAX_PAGES_LISTED]))
    if len(numbers) > _MAX_PAGES_LISTED:
        listed += f" and {len(numbers) - _MAX_PAGES_LISTED:,} more"
    return f"pages {listed}" if len(numbers) > 1 else f"page {listed}"
