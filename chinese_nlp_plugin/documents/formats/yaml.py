"""YAML: its values, as PyYAML finds them, and its comments, which are read as in source code."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache

import yaml

from chinese_nlp_plugin.documents.formats.source_code import SourceCode
from chinese_nlp_plugin.documents.formats.trees import TOO_DEEP, Cursor, TreeDocument
from chinese_nlp_plugin.documents.formats.values import (
    WRAP,
    FieldValue,
    Quoting,
    ValuePassage,
    passages_of,
)
from chinese_nlp_plugin.documents.passages import SWITCH, Passage, PassageBuilder, Splice
from chinese_nlp_plugin.documents.unread import Unread
from chinese_nlp_plugin.files.lines import one_line_end
from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.reading import PLACEHOLDER

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # Neither builds objects.
_STRING_TAGS = (None, "!", "tag:yaml.org,2002:str")
_ANCHOR_AND_TAG = re.compile(r"(?:[&!]\S*(?:\s+#[^\r\n]*)*\s+)+")
_ANCHOR_OR_ALIAS = re.compile(r"(?<![^\s\[{,])([&*])([\w-]+)")
_BLOCK_HEADER = re.compile(r"[^\r\n]*\s*")
_COMMENT = re.compile(r"#[^\r\n]*")
_NOT_PRINTABLE = r"[\x7f-\x9f\u2028\u2029\ufeff]"
_LINE_ENDS = r"(?<![ \t])[ \t]*[\r\n][ \t\r\n]*"


@cache
def _unescape(written: str) -> str:
    """Return an escape of a string in double quotes, or a quote, or some line ends."""
    if written.isspace():
        return WRAP if one_line_end(written).count("\n") == 1 else "\n"
    if not written.startswith("\\"):
        return written[0]
    try:
        return one_line_end(yaml.load(f'"{written}"', _LOADER))
    except yaml.YAMLError:
        return PLACEHOLDER


def _escape(character: str) -> str:
    code = ord(character)
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def _with_ascii_anchors(source: str) -> str:
    """Mask anchors and their aliases at the same length: PyYAML takes no Chinese in them."""
    anchors = {name for sign, name in _ANCHOR_OR_ALIAS.findall(source) if sign == "&"}
    return _ANCHOR_OR_ALIAS.sub(
        lambda use: re.sub(r"[^\x00-\x7f]", "x", use[0]) if use[2] in anchors else use[0], source
    )


def _quoting(escape: str, syntax: str = "") -> Quoting:
    return Quoting(re.compile(escape), _unescape, re.compile(syntax + _NOT_PRINTABLE))


_INDICATORS = r"""(?<![^\r\n])[-?:,\[\]{}#&*!|>'"%@`.]|\s#|:(?!\S)|"""
_PLAIN_IN_FLOW = _quoting(_LINE_ENDS, rf"{_INDICATORS}[,\[\]{{}}?:]|")
_QUOTINGS = {
    "": _quoting(_LINE_ENDS, _INDICATORS),
    "'": _quoting(f"''?|{_LINE_ENDS}"),
    ">": _quoting(_LINE_ENDS),
    "|": Quoting(re.compile(_LINE_ENDS), lambda written: "\n", re.compile(_NOT_PRINTABLE)),
    '"': Quoting(
        re.compile(rf'\\(?:x..|u....|U........|(?:\r\n?|\n)[ \t]*|.|\Z)|"|{_LINE_ENDS}'),
        _unescape,
        re.compile(_NOT_PRINTABLE),
        _escape,
    ),
}


class Yaml(TreeDocument):
    """With ``--field``, comments are not read. A value with a tag, as in ``!Ref 名``, never is."""

    def _values(self, source: str) -> Iterator[FieldValue]:
        cursor, open_in_flow = Cursor(), 0
        for event in self._events(source):
            if cursor.is_too_deep:
                raise self._error(source, event.start_mark.index, *TOO_DEEP)
            if isinstance(event, yaml.CollectionStartEvent):
                cursor.enter(is_mapping=isinstance(event, yaml.MappingStartEvent))
                open_in_flow += bool(event.flow_style or open_in_flow)
            elif isinstance(event, yaml.CollectionEndEvent):
                cursor.leave()
                open_in_flow = max(0, open_in_flow - 1)
            elif isinstance(event, yaml.AliasEvent):
                cursor.step()
            elif isinstance(event, yaml.ScalarEvent):
                if not cursor.is_key and event.tag in _STRING_TAGS:
                    style = event.style or ""
                    quoting = _PLAIN_IN_FLOW if open_in_flow and not style else _QUOTINGS[style]
                    place = cursor.row, cursor.field
                    yield FieldValue(*_content(source, event), quoting, *place, event.value)
                cursor.step(event.value)

    def _events(self, source: str) -> Iterator[yaml.Event]:
        if character := yaml.reader.Reader.NON_PRINTABLE.search(source):
            cause = f"not valid YAML: U+{ord(character[0]):04X} must be written as an escape"
            raise self._error(source, character.start(), cause)
        try:
            yield from yaml.parse(_with_ascii_anchors(source), _LOADER)
        except yaml.MarkedYAMLError as error:
            # A string or a bracket that is never closed is noticed only at the end of the file.
            marks = [mark for mark in (error.problem_mark, error.context_mark) if mark]
            at = next((mark.index for mark in marks if mark.index < len(source)), len(source))
            cause = ", ".join(filter(None, (error.context, error.problem)))
            raise self._error(source, at, f"not valid YAML: {cause}") from None

    def _read(self, builder: PassageBuilder) -> None:
        self._chosen = self._choose(builder)
        at, is_on = 0, True
        for value in self._chosen:
            for comment in _COMMENT.findall(self.source, at, value.start):
                if self._switches and (switch := SWITCH.search(comment)):
                    is_on = switch[1] == "on"
            if is_on:
                builder.passages += passages_of(value, self.source)
            else:
                builder.pass_over(self.source[value.start : value.end], Unread.SWITCHED_OFF)
            at = value.end
        comments = "".join(_COMMENT.findall(self.source))
        if not self._fields and (HAN_RUN.search(comments) or "chinese-nlp" in comments):
            self._comments = SourceCode(self.name, self._decoded, "yaml", self._switches)
            self.warnings = self._comments.warnings
            builder.passages += filter(self._is_comment, self._comments.passages)
            builder.passages.sort(key=lambda passage: passage.pieces[0].start)

    def _is_comment(self, passage: Passage) -> bool:
        """Whether a passage lies outside all values: the lexer may take a string for a comment."""
        return not any(self._value_at(piece.start) for piece in passage.pieces)

    def _keeps_markup(self, passage: Passage, splices: Sequence[Splice]) -> bool:
        if isinstance(passage, ValuePassage):
            return super()._keeps_markup(passage, splices)
        return self._comments._keeps_markup(passage, splices)

    def _structure(self, source: str) -> Iterator[object]:
        """Yield the parser's events, less the text of the values. Comments may have changed."""
        yield from ((value.row, value.field, value.quoting) for value in self._values(source))
        yield from map(type, self._events(source))


def _content(source: str, scalar: yaml.ScalarEvent) -> tuple[int, int]:
    """Return a scalar's span without its anchor, tag, quotes or block header."""
    start, end = scalar.start_mark.index, scalar.end_mark.index
    if not scalar.value:
        return end, end
    if properties := _ANCHOR_AND_TAG.match(source, start, end):
        start = properties.end()
    if scalar.style in ("'", '"'):
        return start + 1, end - 1
    if scalar.style and (header := _BLOCK_HEADER.match(source, start, end)):
        start = header.end()
    return start, end
