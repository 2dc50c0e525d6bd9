"""Markdown as GitHub reads it, with the HTML in it and what other dialects add."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar

import pyromark

from chinese_nlp_plugin.documents.formats.html import HtmlReader
from chinese_nlp_plugin.documents.formats.markdown_dialects import Dialects
from chinese_nlp_plugin.documents.passages import Passage, PassageBuilder, Splice
from chinese_nlp_plugin.documents.text_document import MarkedUpDocument
from chinese_nlp_plugin.documents.unread import Unread
from chinese_nlp_plugin.text.reading import Span

# The parser's own option for front matter would also take any two rules in the text for it.
_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_HEADING_ATTRIBUTES
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_GFM
    | pyromark.Options.ENABLE_WIKILINKS
)
# A link definition that nothing refers to serves as a comment: [//]: # (chinese-nlp: off)
_DEFINITION = re.compile(r"\[([^\[\]\n]{1,200})\]:.*")
_BRACKETED = re.compile(r"\[([^\[\]]{1,200})\]")
_HARD_BREAK = re.compile(r"\\|[ \t]{2}")
_WITHIN_A_WORD = {"Emphasis", "Strong", "Strikethrough", "Link"}
_LINKS = {"Link", "Image"}
_NOT_PROSE = {"Code", "InlineMath", "DisplayMath", "FootnoteReference"}


def _parsable(source: str) -> str:
    """Return the source, at the same length, without what the parser cannot take."""
    return re.sub("[\ud800-\udfff]", "\ufffd", re.sub("\r(?!\n)", "\n", source))


def _named(event: Any) -> tuple[str, Any]:
    """Split an event or a tag into its name and content. One with no content is a string."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


class _Offsets:
    """Turns the parser's UTF-8 offsets into code points, by counting on from the last one."""

    def __init__(self, text: str, start: int) -> None:
        self._data = text.encode()
        self._byte, self._character = 0, start

    def __call__(self, byte: int) -> int:
        if byte >= self._byte:
            self._character += len(self._data[self._byte : byte].decode())
        else:
            self._character -= len(self._data[byte : self._byte].decode())
        self._byte = byte
        return self._character


def _events(source: str, body_start: int) -> Iterator[tuple[str, Any, int, int]]:
    """Yield the name, content, start and end of each event after the front matter."""
    body = source[body_start:]
    offset = _Offsets(body, body_start)
    for event, place in pyromark.events_with_range(body, options=_OPTIONS):
        name, content = _named(event)
        # A block's two ends are far apart, so only the one at hand is counted out.
        start = offset(place["end" if name == "End" else "start"])
        end = start if name == "Start" else offset(place["end"])
        yield name, content, start, end


class _Reader:
    """Follows the parser's events. ``block_starts`` lists where parsing could start afresh."""

    def __init__(self, builder: PassageBuilder, dialects: Dialects) -> None:
        self.block_starts = [0]
        self._builder = builder
        self._source = dialects.masked
        self._html = HtmlReader(builder)
        self._html_lines: list[Span] = []
        self._html_depth = 0  # How many elements the blocks of HTML have left open.
        self._strikes = 0  # How many of the open tags strike their text out.
        self._open: list[str] = []  # The tags around the place that has been reached.
        self._link_types: list[Any] = []  # Of the links and images among them.
        self._text: Span = (0, 0)  # Text not yet added: the parser cuts it at every mark.
        self._position = dialects.body_start

    def read(self) -> None:
        for name, content, start, end in _events(self._source, self._position):
            if name != "Text":
                self._add_waiting_text()
            if name == "Start":
                self._start(*_named(content), start)
            elif name == "End":
                self._end(end)
            elif name == "Html":
                self._html_lines.append((start, end))
            elif name == "InlineHtml":
                self._html.read(start, self._source[start:end])
            elif not self._html.why_unread and not self._strikes:
                self._inline(name, content, start, end)
            elif name == "Text":
                self._builder.pass_over(content, self._html.why_unread or Unread.HIDDEN)
            self._position = end
        self._read_definitions(len(self._source))
        self._html.finish()

    def _read_definitions(self, end: int) -> None:
        """Obey switches in link definitions, which the parser skips between two events."""
        for definition in _DEFINITION.finditer(self._source, self._position, end):
            comment = definition.end(1) + 2
            self._builder.comment(self._source[comment : definition.end()], comment)

    def _start(self, tag: str, details: Any, start: int) -> None:
        if tag in ("Image", "Strikethrough"):
            self._builder.stand_in(start, start + 1)
            self._strikes += tag == "Strikethrough"
        elif tag not in _WITHIN_A_WORD:
            self._builder.end_passage()
            self._read_definitions(start)
            if not self._open or (tag in ("Item", "TableRow") and len(self._open) == 1):
                self.block_starts.append(start)
        self._open.append(tag)
        if tag in _LINKS:
            self._link_types.append(details["link_type"])

    def _end(self, end: int) -> None:
        tag = self._open.pop()
        if tag in _LINKS:
            self._link_types.pop()
        if tag == "HtmlBlock":
            self._read_html_block()
        elif tag == "Image":
            self._builder.stand_in(end - 1, end)
        elif tag == "Strikethrough":
            self._strikes -= 1
        elif tag in ("Paragraph", "Heading", "Item", "TableCell"):
            self._html.close_to(self._html_depth)  # A <code> that is only mentioned has no end tag.
            self._html_depth = self._html.depth
        if tag not in _WITHIN_A_WORD and tag != "Image":
            self._builder.end_passage()

    def _read_html_block(self) -> None:
        """Read the lines as one, with spaces for the marks of a quotation between them."""
        block_start = position = self._html_lines[0][0]
        parts = []
        for start, end in self._html_lines:
            parts += [" " * (start - position), self._source[start:end]]
            position = end
        self._html.read(block_start, "".join(parts))
        self._html_lines = []
        self._html_depth = self._html.depth

    def _inline(self, name: str, content: Any, start: int, end: int) -> None:
        if name == "Text":
            self._add_text(content, start, end)
        elif name == "HardBreak" and _HARD_BREAK.match(self._builder.source, start):
            self._builder.line_break(start, end)
        elif name in ("SoftBreak", "HardBreak"):  # A mask of spaces makes no break.
            self._builder.space(start, end)
        elif name in _NOT_PROSE:
            self._builder.stand_in(start, end)
        elif name == "Rule":
            self._builder.end_passage()

    def _add_text(self, text: str, start: int, end: int) -> None:
        if self._open[-1] == "CodeBlock":
            return
        link_types = self._link_types[-2:]  # An image may stand in a link.
        is_escaped = start > self._position and self._source[start - 1] == "\\"
        is_literal = self._source[start:end] == text
        if start != self._text[1] or link_types or not is_literal:
            self._add_waiting_text()
        if any(kind in ("Autolink", "Email") for kind in link_types):
            self._builder.stand_in(start, end)
        elif not is_literal:
            self._builder.stand_in(start, end, text)
        elif any(_is_its_own_target(kind) for kind in link_types):
            self._builder.read_only(start, end)
        elif is_escaped:
            self._builder.stand_in(start - 1, start + 1, text[0])
            self._text = start + 1, end
        else:
            self._text = (self._text[0] if start == self._text[1] else start), end

    def _add_waiting_text(self) -> None:
        self._builder.literal(*self._text)
        self._text = (0, 0)


def _is_its_own_target(link_type: Any) -> bool:
    """Whether a link's text also says where it leads, as in ``[label]`` and ``[[page]]``."""
    return link_type in ("Shortcut", "Collapsed", {"WikiLink": {"has_pothole": False}})


class Markdown(MarkedUpDocument):
    """Nothing is escaped: an edit that would make or unmake markup is refused."""

    DIALECTS: ClassVar[type[Dialects]] = Dialects
    MARKUP = re.compile(
        r"[\\`*$]"  # These could pair up with a mark in another passage.
        r"|\|"  # This could push a table's last cell out of sight.
        r"|~(?=\w)|(?<=\w)~"  # GitHub is stricter than the parser about a tilde's neighbours.
        r"|<[A-Za-z/!?]|&(?:#|[a-z]{2}|[A-Za-z0-9]+;)"  # The events do not show these in HTML,
        r"|[{}]|%%|:::|\[\^"  # nor what site generators add.
    )

    def _read(self, builder: PassageBuilder) -> None:
        dialects = self.DIALECTS(_parsable(self.source))
        builder.exclusions = dialects.exclusions
        for start, end in dialects.unclosed:
            builder.unclosed(start, self.source[start:end])
        reader = _Reader(builder, dialects)
        reader.read()
        self._block_starts = [*reader.block_starts, len(self.source)]

    @cached_property
    def _labels(self) -> set[str]:
        definitions = _DEFINITION.finditer(_parsable(self.source))
        return {definition[1].casefold() for definition in definitions}

    def _is_harmless(self, splice: Splice) -> bool:
        before = self.source[max(0, splice.start - 200) : splice.start]
        could_be_label = self._labels and before.rfind("[") > before.rfind("]")
        return super()._is_harmless(splice) and not could_be_label

    def _context(self, passage: Passage) -> Span:
        index = bisect_right(self._block_starts, passage.pieces[0].start)
        return self._block_starts[index - 1], self._block_starts[index]

    def _markup(self, source: str) -> object:
        labels = [label for label in _BRACKETED.findall(source) if label.casefold() in self._labels]
        definitions = "".join(f"\n\n[{label}]: defined" for label in labels)
        dialects = self.DIALECTS(_parsable(source))
        body = dialects.masked[dialects.body_start :]
        events = pyromark.events(body + _parsable(definitions), options=_OPTIONS)
        excluded = [source[start:end] for start, end, _ in dialects.exclusions]
        structure = [event for event in events if _named(event)[0] not in ("Text", "Html")]
        return structure, excluded, super()._markup(source)
