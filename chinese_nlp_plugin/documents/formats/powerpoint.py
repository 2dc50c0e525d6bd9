"""A .pptx as a document: each paragraph of a slide or of its notes is a passage."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from chinese_nlp_plugin.documents.document import Division, Document
from chinese_nlp_plugin.documents.languages import is_other_language
from chinese_nlp_plugin.documents.package import Element, Package
from chinese_nlp_plugin.documents.passages import LINE_BREAK, Passage, Piece, Splice
from chinese_nlp_plugin.documents.unread import Unread, han_count
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.text.reading import PLACEHOLDER
from chinese_nlp_plugin.wording import DEFAULT_LANGUAGE

_A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"
_RELATIONSHIP_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"


class _Paragraph(NamedTuple):
    """A passage of ``part``. ``nodes[i]`` is the element that its piece ``i`` was read from.

    As in Word, the source is imaginary: the nodes' texts, with one position between each two.
    """

    slide: int
    part: str
    passage: Passage
    nodes: list[Element]


class _Deck:
    """The parsed parts of a .pptx, and their paragraphs in the order of the slides."""

    def __init__(self, name: str, data: bytes) -> None:
        self.package = package = Package(name, data, ".pptx")
        self.paragraphs: list[_Paragraph] = []
        self.unread: Counter[Unread] = Counter()
        graphics: set[str] = set()
        seen: set[str] = set()
        for number, slide in enumerate(self._slides(), 1):
            # SmartArt is stored twice, as data and as drawn, so it is checked but not changed.
            diagrams = package.related(slide, "diagramData")
            for part in (slide, *diagrams, *package.related(slide, "notesSlide")):
                if part not in seen:
                    self._read_part(number, part, editable=part not in diagrams)
                    seen.add(part)
            graphics.update(package.related(slide, "chart"), package.related(slide, "chartEx"))
            for layout in package.related(slide, "slideLayout"):
                graphics.update([layout], package.related(layout, "slideMaster"))
        for part in graphics:
            self.unread[Unread.GRAPHICS] += _shown_characters(package.xml(part))

    def _slides(self) -> list[str]:
        for part in self.package.related("", "officeDocument"):
            root = self.package.xml(part)
            if root.tag == _P + "presentation":
                slides = self.package.relationships(part, "slide")
                ids = [entry.get(_RELATIONSHIP_ID) for entry in root.iter(_P + "sldId")]
                if not slides.keys() >= set(ids):
                    raise self.package.broken("a slide is missing")
                return [slides[each] for each in ids]
            if root.tag.startswith("{http://purl.oclc.org/ooxml/presentationml"):
                raise self.package.broken("it is Strict Open XML; save it as a Presentation")
        raise self.package.broken("there is no presentation in the zip")

    def _read_part(self, slide: int, part: str, editable: bool) -> None:
        for paragraph in self.package.xml(part).iter(_A + "p"):
            if next(paragraph.iterancestors(_FALLBACK), None) is not None:
                continue  # It stands in for a shape with an equation, in older programs.
            text, pieces = "", []
            nodes: list[Element] = []
            for node, reading, is_literal in self._contents(paragraph):
                start = len(text) + len(nodes)
                pieces.append(
                    Piece(len(text), start, start + len(reading), is_literal and editable)
                )
                nodes.append(node)
                text += reading
            if text.strip():
                self.paragraphs.append(_Paragraph(slide, part, Passage(text, pieces), nodes))

    def _contents(self, paragraph: Element) -> Iterator[tuple[Element, str, bool]]:
        """Yield each node, the text that it reads as, and whether that is literal."""
        for child in paragraph.iterchildren("{*}*"):
            node = child.find(_A + "t")
            if child.tag == _A + "br":
                yield child, LINE_BREAK, False
            elif child.tag != _A + "r":  # A field or an equation, unless it holds properties.
                if child.tag not in (_A + "pPr", _A + "endParaRPr"):
                    yield child, PLACEHOLDER, False
            elif node is not None and node.text:
                if reason := _why_unread(child):
                    self.unread[reason] += han_count(node.text)
                    yield child, PLACEHOLDER, False
                else:
                    yield node, node.text, len(node) == 0


def _why_unread(run: Element) -> Unread | None:
    properties = run.find(_A + "rPr")
    if properties is None:
        return None
    if properties.get("strike", "noStrike") != "noStrike":
        return Unread.HIDDEN
    if properties.get("noProof") in ("1", "true"):
        return Unread.NO_PROOFING
    return Unread.OTHER_LANGUAGE if is_other_language(properties.get("lang", "")) else None


def _shown_characters(root: Element) -> int:
    """Count the Han characters of a chart, a layout or a master, but for its prompts to click."""
    prompts = {shape for mark in root.iter(_P + "ph") for shape in mark.iterancestors(_P + "sp")}
    texts = root.iter(_A + "t", "{*}v")
    return sum(han_count(t.text or "") for t in texts if prompts.isdisjoint(t.iterancestors()))


class PowerPoint(Document):
    """PowerPoint tracks no changes, so edits are made outright and suspects are left out."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self._data = data
        deck = _Deck(name, data)
        self.passages = [paragraph.passage for paragraph in deck.paragraphs]
        self._slides = {id(paragraph.passage): paragraph.slide for paragraph in deck.paragraphs}
        self._unread = +deck.unread

    @property
    def unread(self) -> Mapping[Unread, int]:
        return self._unread

    def division(self, passage: Passage, at: int) -> Division:
        return Division("slide", self._slides[id(passage)])

    def _keeps_markup(self, passage: Passage, splices: Sequence[Splice]) -> bool:
        return True

    def apply(self, corrections: Iterable[Correction], language: str = DEFAULT_LANGUAGE) -> bytes:
        changes = [splices for _, _, splices in self._changes(corrections)]
        if not any(changes):
            return self._data
        deck = _Deck(self.name, self._data)
        for paragraph, splices in zip(deck.paragraphs, changes, strict=True):
            pieces = paragraph.passage.pieces
            for start, end, text in reversed(splices):
                index = bisect_right(pieces, start, key=lambda piece: piece.start) - 1
                node, offset = paragraph.nodes[index], pieces[index].start
                node.text = node.text[: start - offset] + text + node.text[end - offset :]
                deck.package.changed.add(paragraph.part)
        return deck.package.to_bytes()
