"""The block structure of reStructuredText: which lines hold prose, and how they may be edited."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from chinese_nlp_plugin.documents.formats.rst import names
from chinese_nlp_plugin.documents.formats.rst.lines import Line, lines_of, width
from chinese_nlp_plugin.documents.formats.rst.tables import (
    GRID_TOP,
    SIMPLE_TOP,
    read_table,
    table_end,
)
from chinese_nlp_plugin.documents.passages import SourceError

MAX_DEPTH = 50

_NUMBER = r"(?:[0-9]+|[a-zA-Z#]|[ivxlcdm]+|[IVXLCDM]+)"
_ENUMERATOR = re.compile(rf"(?:\({_NUMBER}\)|{_NUMBER}[.)])(?:[ \t]+|$)")
_OPTION = r"(?:[-+][a-zA-Z0-9] ?|(?:--|/)[a-zA-Z0-9][\w-]*[ =]?)(?:[a-zA-Z][\w-]{0,40}|<[^<>]+>)?"
# A bullet, a line of a line block, a footnote's label, or a program's options.
_MARKER = re.compile(
    rf"(?:[-+*•‣⁃|]|\.\. +\[[^\s\[\]]+\])(?:[ \t]+|$)|(?a:{_OPTION}(?:, {_OPTION})*)  +"
)
_FIELD = re.compile(r":(?![: ])((?:[^:\\]|\\.|:(?![ `]|$))+)(?<! ):(?:[ \t]+|$)")
_DIRECTIVE = re.compile(r"\.\.[ \t]+(?:\|[^|]+\|[ \t]+)?(\w[\w.+:-]*?) ?::(?:[ \t]+|$)")
_COMMENT_OR_TARGET = re.compile(r"(?:\.\.|__)(?:[ \t]+|$)")
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1*$")
_CSV_CELL = re.compile(r'"((?:[^"]|"")*)"|([^\s,"][^,\r\n]*)')
_TITLED_ENTRY = re.compile(r"(.+)<[^<>]+>$")


class Kind(Enum):
    PROSE = auto()
    TITLE = auto()
    READ_ONLY = auto()
    HTML = auto()
    COMMENT = auto()
    UNKNOWN = auto()  # It may be prose or code.


class Block(NamedTuple):
    kind: Kind
    lines: Sequence[Line]


class Parser:
    """Parses ``source``. It accepts what docutils would warn of, and takes it as it was meant.

    Attributes:
        blocks: the blocks that hold text, in order.
        structure: a description of the markup, which no edit may change.
        restarts: the offsets of lines at which parsing could start afresh.
    """

    def __init__(self, source: str) -> None:
        self.blocks: list[Block] = []
        self.structure: list[object] = []
        self._source = source
        self._depth = self._tables = 0
        self._block_starts: set[int] = set()
        lines = lines_of(source, 0, len(source))
        self._parse(lines)
        starts = (line.start for line in lines if line.start in self._block_starts)
        self.restarts = [_line_start(source, start) for start in starts]

    def _add(self, kind: Kind, lines: Sequence[Line]) -> None:
        if lines := [line for line in lines if line.text]:
            self.blocks.append(Block(kind, lines))
            self.structure.append((kind, self._depth, [line.indent for line in lines]))

    def _parse(self, lines: Sequence[Line], kind: Kind = Kind.PROSE) -> None:
        """Parse a sequence of blocks. Its least indented paragraphs are of this ``kind``."""
        self._depth += 1
        if self._depth > MAX_DEPTH and lines:
            cause = f"nested deeper than the limit of {MAX_DEPTH} levels"
            raise SourceError(lines[0].start, cause, "too-deep")
        margin = min((line.indent for line in lines if line.text), default=0)
        index = 0
        while index < len(lines):
            if not lines[index].text:
                index += 1
            elif lines[index].indent > margin:  # A quotation or a definition.
                start, index = index, _indented_end(lines, index, margin)
                self._parse(lines[start:index])
            else:
                if not self._tables and (index == 0 or not lines[index - 1].text):
                    self._block_starts.add(lines[index].start)
                index = self._block(lines, index, kind)
        self._depth -= 1

    def _block(self, lines: Sequence[Line], index: int, kind: Kind) -> int:
        """Parse the block that starts at ``lines[index]``, and return the index after it."""
        text = lines[index].text
        if GRID_TOP.match(text) or SIMPLE_TOP.match(text):
            end = table_end(lines, index)
            self._table(lines[index:end])
            return end
        if text.startswith(">>>"):
            return _paragraph_end(lines, index, may_indent=True)
        patterns = _DIRECTIVE, _MARKER, _COMMENT_OR_TARGET, _FIELD, _ENUMERATOR
        marker = next(filter(None, (pattern.match(text) for pattern in patterns)), None)
        if marker is None or (marker.re is _ENUMERATOR and _runs_on(lines, index)):
            return self._title(lines, index) or self._paragraph(lines, index, kind)
        if text == ".." and not _following(lines, index).text:  # It only ends a list.
            return index + 1

        end = _indented_end(lines, index + 1, lines[index].indent)
        body = _hanging(lines[index].cut(marker.end()), lines[index + 1 : end])
        self.structure.append(marker[0])
        if marker.re is _DIRECTIVE:
            self._directive(marker[1].lower(), body)
        elif marker.re is _COMMENT_OR_TARGET:
            self._add(Kind.COMMENT, body)
        elif marker.re is _FIELD:
            self._add(Kind.READ_ONLY, [lines[index].cut(*marker.span(1))])
            is_data = marker[1].partition(" ")[0].lower() in names.DATA_FIELDS
            self._parse(body, Kind.READ_ONLY if is_data else Kind.PROSE)
        else:
            self._parse(body)
        return end

    def _title(self, lines: Sequence[Line], index: int) -> int | None:
        """Parse a title or a transition, if there is one, and return the index after it."""
        first, second = lines[index], _following(lines, index)
        if _ADORNMENT.match(first.text) and second.text:
            if _following(lines, index + 1).text[:1] == first.text[0]:  # The first is an overline.
                index += 1
        elif _ADORNMENT.match(first.text) and len(first.text) >= 4:
            return index + 1
        title, underline = lines[index], _following(lines, index)
        if underline.indent != first.indent or not _ADORNMENT.match(underline.text):
            return None
        fits = title.indent - first.indent + width(title.text) <= len(underline.text)
        if not fits and len(underline.text) < 4:
            return None
        self.structure.append((underline.text, fits))
        self._add(Kind.TITLE, [title])
        return index + 2

    def _paragraph(self, lines: Sequence[Line], index: int, kind: Kind) -> int:
        """Parse a paragraph, pass any literal block after it, and return the next index."""
        end, margin = _paragraph_end(lines, index), lines[index].indent
        *others, last = lines[index:end]
        if not last.text.endswith("::") or last.text.endswith("\\::"):
            self._add(kind, lines[index:end])
            return end
        self.structure.append("::")
        self._add(kind, [*others, last.cut(0, -2)])
        start, end = end, _indented_end(lines, end, margin)
        if end < len(lines) and not any(line.text for line in lines[start:end]):
            mark = lines[end].text[0]  # A literal block may be quoted, instead of indented.
            is_quoted = _ADORNMENT.match(mark) and not _DIRECTIVE.match(lines[end].text)
            while is_quoted and end < len(lines) and lines[end].text.startswith(mark):
                end += 1
        return end

    def _table(self, lines: Sequence[Line]) -> None:
        cells, layout = read_table(lines)
        self.structure.append(layout)
        if cells is None:
            for line in lines:
                self._add(Kind.READ_ONLY, [line])
            return
        self._block_starts.update(line.start for line in lines if GRID_TOP.match(line.text))
        self._tables += 1
        for cell in cells:
            self._parse(cell)
        self._tables -= 1

    def _directive(self, name: str, lines: Sequence[Line]) -> None:
        """Parse a directive, given all that follows its name."""
        if name == "raw":
            is_html = "html" in lines[0].text.split() and not self._tables
            self._add(Kind.HTML if is_html else Kind.UNKNOWN, lines[1:])
            if is_html:
                self._block_starts.update(line.start for line in lines[1:] if line.text)
            return
        head_end = next((at for at, line in enumerate(lines) if at and not line.text), len(lines))
        options = [at for at in range(head_end) if _FIELD.match(lines[at].text)]
        argument, body = lines[: min(options, default=head_end)], lines[head_end:]
        if name in names.VERSIONED and argument:
            argument = [argument[0].cut(len(argument[0].text.partition(" ")[0])), *argument[1:]]
            argument = _hanging(argument[0], argument[1:])
        elif name in names.TITLED:
            self._add(Kind.PROSE, argument)
        fields = self._options(lines[:head_end], options)

        if name in names.ADMONITIONS | names.VERSIONED:
            self._parse([*argument, *body], Kind.READ_ONLY if name == "glossary" else Kind.PROSE)
        elif name == "toctree":
            for line in body:
                if entry := _TITLED_ENTRY.match(line.text):
                    self._add(Kind.PROSE, [line.cut(*entry.span(1))])
        elif name == "csv-table":
            has_dialect = not fields.keys().isdisjoint(("delim", "escape", "quote"))
            for rows in fields.get("header", []), body:
                self._csv(rows, Kind.READ_ONLY if has_dialect else Kind.PROSE)
        elif name in names.TITLED | names.WITH_A_BODY or name.startswith(names.DOMAINS):
            self._parse(body)
        elif name not in names.NOT_PROSE:
            self._add(Kind.UNKNOWN, [*argument, *body])

    def _options(self, lines: Sequence[Line], starts: list[int]) -> dict[str, list[Line]]:
        """Add the options that hold prose, and return the value of every option by its name."""
        values = {}
        for start, end in pairwise([*starts, len(lines)]):
            if field := _FIELD.match(lines[start].text):
                values[field[1]] = [lines[start].cut(field.end()), *lines[start + 1 : end]]
                if field[1] in names.PROSE_OPTIONS:
                    self._add(Kind.PROSE, values[field[1]])
        return values

    def _csv(self, rows: Sequence[Line], kind: Kind) -> None:
        if self._tables:  # The rows do not follow each other in the source.
            self._add(Kind.UNKNOWN, rows)
        elif rows:
            for cell in _CSV_CELL.finditer(self._source, rows[0].start, rows[-1].end):
                self.structure.append((cell.lastindex, cell[0].count('"')))
                lines = lines_of(self._source, *cell.span(cell.lastindex or 0))
                self._tables += 1
                self._parse(_hanging(lines[0]._replace(indent=rows[-1].indent), lines[1:]), kind)
                self._tables -= 1


def _line_start(source: str, offset: int) -> int:
    while offset and source[offset - 1] not in "\r\n":
        offset -= 1
    return offset


def _following(lines: Sequence[Line], index: int) -> Line:
    """Return the line after ``lines[index]``, or a blank one."""
    return lines[index + 1] if index + 1 < len(lines) else Line("", 0, 0)


def _runs_on(lines: Sequence[Line], index: int) -> bool:
    """Whether the next line shows that a number starts a paragraph or a title, and not an item."""
    line = _following(lines, index)
    is_level = bool(line.text) and line.indent == lines[index].indent
    return is_level and not _ENUMERATOR.match(line.text)


def _paragraph_end(lines: Sequence[Line], index: int, may_indent: bool = False) -> int:
    margin = lines[index].indent
    while index < len(lines) and lines[index].text:
        if lines[index].indent > margin and not may_indent:
            break
        index += 1
    return index


def _indented_end(lines: Sequence[Line], index: int, margin: int) -> int:
    while index < len(lines) and (not lines[index].text or lines[index].indent > margin):
        index += 1
    return index


def _hanging(first: Line, others: Sequence[Line]) -> list[Line]:
    """Return the body of an item. Its first line is level with those that start to its left."""
    indent = min([first.indent, *(line.indent for line in others if line.text)])
    return [first._replace(indent=indent), *others]
