"""The text of Word's paragraphs, as it would be with every tracked change accepted."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from chinese_nlp_plugin.documents.package import NodeText, passage_of_nodes
from chinese_nlp_plugin.documents.passages import LINE_BREAK, Passage
from chinese_nlp_plugin.documents.unread import Unread, han_count
from chinese_nlp_plugin.documents.word.elements import Element, W
from chinese_nlp_plugin.documents.word.styles import Styles
from chinese_nlp_plugin.text.reading import PLACEHOLDER


def _tags(names: str) -> frozenset[str]:
    return frozenset(W + name for name in names.split())


_MC = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_MATHS = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"

_CONTAINERS = _tags("bdo customXml dir hyperlink ins moveTo r sdtContent smartTag")
_REMOVED = _tags("del moveFrom")
_OBJECTS = _tags("drawing endnoteReference footnoteReference object pict sym")
# Word computes the result of any other field, and would undo an edit of it.
_TYPED_FIELD = re.compile(r"\s*(?:HYPERLINK|FORMTEXT)\b", re.IGNORECASE)
_READ_AS = {
    W + "tab": "\t",
    W + "ptab": "\t",
    W + "br": LINE_BREAK,
    W + "cr": LINE_BREAK,
    W + "noBreakHyphen": "-",
    **dict.fromkeys(_OBJECTS, PLACEHOLDER),
    **dict.fromkeys(
        [_MC + "AlternateContent", _MATHS + "oMath", _MATHS + "oMathPara"], PLACEHOLDER
    ),
}


@dataclass
class Paragraph:
    """A ``w:p`` and its passage. ``nodes[i]`` is the element that piece ``i`` was read from."""

    element: Element
    passage: Passage
    nodes: list[Element]
    unread: Counter[Unread]
    opens_endless_field: bool = False
    copies: list[Paragraph] = field(default_factory=list)  # Of a text box, for older programs.


def _is_fixed_control(control: Element) -> bool:
    """Whether a content control is locked, or is one whose text Word supplies."""
    lock = control.find(f"{W}sdtPr/{W}lock")
    is_locked = lock is not None and lock.get(W + "val") in ("contentLocked", "sdtContentLocked")
    signs = ("dataBinding", "showingPlcHdr", "dropDownList", "date")
    return is_locked or any(control.find(f"{W}sdtPr/{W}{sign}") is not None for sign in signs)


@dataclass
class _Field:
    """A field that has begun in ``paragraph``. Its instruction comes first, and then its result."""

    paragraph: Element
    instruction: str = ""
    is_in_result: bool = False

    @property
    def shows_prose(self) -> bool:
        return self.is_in_result and _TYPED_FIELD.match(self.instruction) is not None


class _Story:
    """Reads the paragraphs of one flow of text in order, as a field may run over several."""

    def __init__(self, styles: Styles) -> None:
        self._styles = styles
        self._open_fields: list[_Field] = []
        self._unread: Counter[Unread] = Counter()
        self._found: list[NodeText] = []

    @property
    def hiding_field(self) -> _Field | None:
        """Return the outermost open field that keeps the current text from being read."""
        return next((field for field in self._open_fields if not field.shows_prose), None)

    def read(self, paragraph: Element) -> Paragraph:
        self._found, self._unread = [], Counter()
        is_fixed = any(map(_is_fixed_control, paragraph.iterancestors(W + "sdt")))
        self._read_children(paragraph, paragraph, editable=not is_fixed)
        return Paragraph(paragraph, *passage_of_nodes(self._found), self._unread)

    def _read_children(self, parent: Element, paragraph: Element, editable: bool) -> None:
        why_unread = self._styles.why_unread(parent, paragraph) if parent.tag == W + "r" else None
        for child in parent:
            tag = child.tag
            if tag in _CONTAINERS:
                self._read_children(child, paragraph, editable)
            elif tag == W + "sdt":
                self._read_children(child, paragraph, editable and not _is_fixed_control(child))
            elif tag in (W + "ruby", W + "rubyBase"):  # An edit would leave the guide wrong.
                self._read_children(child, paragraph, editable=False)
            elif tag == W + "fldSimple":
                self._open_fields.append(_Field(paragraph, child.get(W + "instr", ""), True))
                self._read_children(child, paragraph, editable)
                self._end_field(child)
            elif tag == W + "fldChar":
                self._pass_field_mark(child, paragraph)
            elif tag == W + "instrText" and self._open_fields:
                self._open_fields[-1].instruction += child.text or ""
            elif tag == W + "t" and child.text and (why_unread or self.hiding_field):
                self._unread[why_unread or Unread.SYNTAX] += han_count(child.text)
                self._add_placeholder(child)
            elif tag == W + "t" and child.text:
                is_ordinary = parent.tag == W + "r" and len(child) == 0
                self._found.append((child, child.text, editable and is_ordinary))
            elif tag in _READ_AS and not self.hiding_field:
                self._found.append((child, _READ_AS[tag], False))

    def _add_placeholder(self, node: Element) -> None:
        if not self._found or self._found[-1][1] != PLACEHOLDER:
            self._found.append((node, PLACEHOLDER, False))

    def _pass_field_mark(self, mark: Element, paragraph: Element) -> None:
        kind = mark.get(W + "fldCharType")
        if kind == "begin":
            self._open_fields.append(_Field(paragraph))
        elif kind == "separate" and self._open_fields:
            self._open_fields[-1].is_in_result = True
        elif kind == "end":
            self._end_field(mark)

    def _end_field(self, node: Element) -> None:
        if self._open_fields and not self._open_fields.pop().shows_prose:
            self._add_placeholder(node)


def _is_shown(paragraph: Element) -> bool:
    """Whether Word shows a paragraph: it is not deleted, nor the separator above the notes."""
    for ancestor in paragraph.iterancestors(*_REMOVED, W + "footnote", W + "endnote"):
        if ancestor.tag in _REMOVED or ancestor.get(W + "type", "normal") != "normal":
            return False
    return True


def read_paragraphs(root: Element, styles: Styles) -> list[Paragraph]:
    """Return the paragraphs of a part. Those of a text box follow the paragraph that holds it."""
    stories: defaultdict[Element | None, _Story] = defaultdict(lambda: _Story(styles))
    paragraphs = []
    for element in filter(_is_shown, root.iter(W + "p")):
        text_box = next(element.iterancestors(W + "txbxContent"), None)
        paragraphs.append(stories[text_box].read(element))
    endless = {field.paragraph for story in stories.values() if (field := story.hiding_field)}
    for paragraph in paragraphs:
        paragraph.opens_endless_field = paragraph.element in endless
    return _without_copies(paragraphs)


def _without_copies(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Attach the paragraphs of a text box's second copy to those that they repeat."""
    originals: defaultdict[object, list[Paragraph]] = defaultdict(list)
    repeats: Counter[object] = Counter()
    kept = []
    for paragraph in paragraphs:
        branches = list(paragraph.element.iterancestors(_MC + "Choice", _MC + "Fallback"))
        if not branches:
            kept.append(paragraph)
            continue
        fixed = tuple(piece.at for piece in paragraph.passage.pieces if not piece.literal)
        key = branches[-1].getparent(), paragraph.passage.text, fixed
        is_copy = any(branch.getprevious() is not None for branch in branches)
        if is_copy and originals[key]:
            index = repeats[branches[0], key] % len(originals[key])
            originals[key][index].copies.append(paragraph)
            repeats[branches[0], key] += 1
        else:
            kept.append(paragraph)
            if not is_copy:
                originals[key].append(paragraph)
    return kept
