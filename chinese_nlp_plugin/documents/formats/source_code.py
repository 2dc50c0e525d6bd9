"""The comments and docstrings of source code. Other strings are the program's data."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Punctuation, String

from chinese_nlp_plugin.documents.passages import PassageBuilder
from chinese_nlp_plugin.documents.text_document import LINE, MarkedUpDocument
from chinese_nlp_plugin.documents.wrapping import LineJoiner
from chinese_nlp_plugin.files import DecodedText
from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.reading import Span

_LEADER = re.compile(r"""\s*(?://+!?|/\*+!?|\*+(?!/)|#+[=':]?|--+(?:\[=*\[)?|"{3}|'{3})?""")
_TRAILER = re.compile(r"""(?:\*+/|=#|\]=*\]|"{3}|'{3})\s*$""")
_MAX_TRAILER = 120
# Code in backticks, Javadoc's inline tags, tags, escapes, and the name that a field describes.
_CODE = re.compile(
    r"``[^`]+``|`[^`]+`|\{@[^{}]*\}|</?[A-Za-z][^<>]*>|\\N\{[^{}]*\}|\\."
    r"|[@:]param +(?:\{[^{}]*\} +)?[A-Za-z0-9_$]+:?|:[a-z]+:"
)
_LINE_ENDS = re.compile(r"(?:\r\n|\r(?!\n)|\n)(?P<blank>[ \t\r\n]*[\r\n])?")
_ONE_LINE_END = re.compile(r"[ \t]*(?:(?:\r\n|\r|\n)[ \t]*)?")


class _Lexable:
    """A source as lexers want it: ``text`` has LF for every line end, and ends with one.

    A run of blank lines, over which some lexers are slow, is one empty line.
    """

    def __init__(self, source: str) -> None:
        self._places, self._dropped = [0], [0]  # Up to each place in the text, what was dropped.
        self.text = _LINE_ENDS.sub(self._shortened, source) + "\n"

    def _shortened(self, match: re.Match[str]) -> str:
        short = "\n\n" if match["blank"] else "\n"
        self._dropped.append(self._dropped[-1] + len(match[0]) - len(short))
        self._places.append(match.end() - self._dropped[-1])
        return short

    def in_source(self, offset: int) -> int:
        """The offset in the source of an offset in the text."""
        return offset + self._dropped[bisect_right(self._places, offset) - 1]


def _comments(source: str, language: str) -> Iterator[Span]:
    """Where the lexer finds comments and docstrings. One may come in several spans."""
    lexable = _Lexable(source)
    text = lexable.text
    end = depth = 0
    for _, token, value in get_lexer_by_name(language).get_tokens_unprocessed(text):
        start, end = end, end + len(value)
        if token in Punctuation and language == "python":
            depth += (value in "([{") - (value in ")]}")
        if token in String.Doc:
            # Pygments takes any long string that starts a line for a docstring.
            is_prose = depth <= 0 and not text[max(0, start - 200) : start].rstrip().endswith("\\")
        elif token is Comment:
            is_prose = language not in ("c", "cpp")  # There it is the code in "#if 0".
        else:
            is_prose = token in (Comment.Single, Comment.Multiline, Comment.Special)
        if is_prose:
            yield lexable.in_source(start), lexable.in_source(end)


def _comment_blocks(source: str, language: str) -> Iterator[Span]:
    """Runs of comments with no code and no empty line between them."""
    block_start = block_end = 0
    for start, end in _comments(source, language):
        if not _ONE_LINE_END.fullmatch(source, block_end, start):
            yield block_start, block_end
            block_start = start
        block_end = end
    yield block_start, block_end


def _without_marks(source: str, start: int, end: int) -> Span:
    """What is left of a comment's line without the marks that open and close it."""
    if leader := _LEADER.match(source, start, end):
        start = leader.end()
    trailer = _TRAILER.search(source, max(start, end - _MAX_TRAILER), end)
    return start, trailer.start() if trailer else end


class SourceCode(MarkedUpDocument):
    """A program in ``language``, which is the name of one of Pygments' lexers."""

    MARKUP = re.compile(
        r"""\*/|/\*[*!]?|//+!?|"{3,}|'{3,}|\\.?|`|\]=*\]|--\[|#[!=\[]|=#|\?>|\{@|</?[A-Za-z]"""
    )

    def __init__(self, name: str, decoded: DecodedText, language: str, switches: bool) -> None:
        self._language = language
        super().__init__(name, decoded, switches)

    def _read(self, builder: PassageBuilder) -> None:
        if not HAN_RUN.search(self.source):
            return  # Lexing is slow, and most code has no Chinese in it.
        joiner = LineJoiner(builder, lambda start, end: builder.prose(start, end, _CODE))
        for start, end in _comment_blocks(self.source, self._language):
            for line_start, line_end in self._prose_lines(start, end):
                joiner.add_line(line_start, line_end)
            joiner.end_paragraph()

    def _prose_lines(self, start: int, end: int) -> Iterator[Span]:
        """The lines of a block without their comment marks. A line of an example is left empty."""
        in_fence = in_doctest = False
        for line in LINE.finditer(self.source, start, end):
            if line.start() > start:  # Empty lines lie between.
                in_doctest = False
                yield start, start
            start = line.end()
            first, last = _without_marks(self.source, *line.span(1))
            text = self.source[first:last].strip()
            is_fence = text.startswith("```")
            in_fence = in_fence != is_fence
            in_doctest = bool(text) and (in_doctest or text.startswith(">>>"))
            yield first, first if in_fence or is_fence or in_doctest else last
