"""A .pptx as a document: each paragraph of a slide or of its notes is a passage."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chinese_nlp_plugin.documents.document import Division, Document
from chinese_nlp_plugin.documents.languages import is_other_language
from chinese_nlp_plugin.documents.package import (
    Element,
    NodeText,
    Package,
    passage_of_nodes,
    piece_at,
)
from chinese_nlp_plugin.documents.passages import LINE_BREAK, Passage
from chinese_nlp_plugin.documents.unread import Unread, han_count
from chinese_nlp_plugin.results import Correction
from chinese_nlp_plugin.text.reading import PLACEHOLDER
from chinese_nlp_plugin.wording import DEFAULT_LANGUAGE

_A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
_P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"
_RELATIONSHIP_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"


class _Paragraph(NamedTuple):
    """A passage of ``part``. ``nodes[i]`` is the element that its piece ``i`` was read from."""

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
        part = self.package.main_part(_P + "presentation", "presentation", "Presentation")
        slides = self.package.relationships(part, "slide")
        ids = [entry.get(_RELATIONSHIP_ID) for entry in self.package.xml(part).iter(_P + "sldId")]
        if not slides.keys() >= set(ids):
            raise self.package.broken("a slide is missing")
        return [slides[each] for each in ids]

    def _read_part(self, slide: int, part: str, editable: bool) -> None:
        for paragraph in self.package.xml(part).iter(_A + "p"):
            if next(paragraph.iterancestors(_FALLBACK), None) is not None:
                continue  # It stands in for a shape with an equation, in older programs.
            passage, nodes = passage_of_nodes(list(self._contents(paragraph, editable)))
            if passage.text.strip():
                self.paragraphs.append(_Paragraph(slide, part, passage, nodes))

    def _contents(self, paragraph: Element, editable: bool) -> Iterator[NodeText]:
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
                    yield node, node.text, editable and len(node) == 0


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
    """A presentation. It has no tracked changes, so edits are made and suspects are left out."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self._data = data
        deck = _Deck(name, data)
        self.passages = [paragraph.passage for paragraph in deck.paragraphs]
        self._slides = {id(paragraph.passage): paragraph.slide for paragraph in deck.paragraphs}
        self.unread = +deck.unread

    def division(self, passage: Passage, at: int) -> Division:
        return Division("slide", self._slides[id(passage)])

    def apply(self, corrections: Iterable[Correction], language: str = DEFAULT_LANGUAGE) -> bytes:
        changes = [splices for _, _, splices in self._changes(corrections)]
        if not any(changes):
            return self._data
        deck = _Deck(self.name, self._data)
        for paragraph, splices in zip(deck.paragraphs, changes, strict=True):
            pieces = paragraph.passage.pieces
            for start, end, text in reversed(splices):
                index = piece_at(paragraph.passage, start)
                node, offset = paragraph.nodes[index], pieces[index].start
                node.text = node.text[: start - offset] + text + node.text[end - offset :]
                deck.package.changed.add(paragraph.part)
        return deck.package.to_bytes()
