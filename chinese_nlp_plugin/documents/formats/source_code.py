"""The comments and docstrings of source code. Other strings are the program's data."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from chinese_nlp_plugin.documents.formats.comments import comments
from chinese_nlp_plugin.documents.passages import Passage, PassageBuilder, Splice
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
    r"|[@:]param +(?:\{[^{}]*\} +)?(?:[A-Za-z0-9_$]+|\w+(?=:| +\w)):?|:[a-z]+:"
    r"|(?<![A-Za-z0-9])@[A-Za-z][\w.\\]*\([^()]*\)"
)
# A line that a tool reads: any annotation but those that a description follows, or a directive.
_FOR_A_TOOL = re.compile(
    r"@(?!(?:param|(?i:arg|attention|brief|bug|deprecated|desc|description|details?|exception"
    r"|explain|fileoverview|fixme|note|post|pre|property|remarks?|result|returns?|retval|summary"
    r"|throws|todo|tparam|warning|yields?))(?![A-Za-z(]))[A-Za-z]"
    r"|go:[a-z]|\+[a-z][\w-]*[:=]|-\*-|[#@] source\w*URL=|<(?:reference|amd-module) "
    r"|(?:SBATCH|PBS|BSUB) +-|(?:shellcheck|eslint|cspell|noqa|pylint|vim|swagger)[ :-]"
    r"|type: |name: *\w+ +:|webpack[A-Z]\w+:"
)
_EXAMPLE = re.compile(r">>>|@examples?\b|(?:Unordered o|O)utput:")  # Go's tests compare the last.
_ASCII_MARK = re.compile(r"[!-/:-@\[-`{-~]")
_ONE_LINE_END = re.compile(r"[ \t]*(?:(?:\r\n|\r|\n)[ \t]*)?")


def _comment_blocks(source: str, language: str) -> Iterator[Span]:
    """Yield the spans of comments that have no code and no empty line between them."""
    block_start = block_end = 0
    for start, end in comments(source, language):
        if not _ONE_LINE_END.fullmatch(source, block_end, start):
            yield block_start, block_end
            block_start = start
        block_end = end
    yield block_start, block_end


def _without_marks(source: str, start: int, end: int) -> Span:
    """Return the span of a comment's line without the marks that open and close it."""
    if leader := _LEADER.match(source, start, end):
        start = leader.end()
    trailer = _TRAILER.search(source, max(start, end - _MAX_TRAILER), end)
    return start, trailer.start() if trailer else end


class SourceCode(MarkedUpDocument):
    """A program in ``language``, which is the name of one of Pygments' lexers.

    An ASCII mark is never changed: a comment may be code, or something that a tool reads.
    """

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

    def _keeps_markup(self, passage: Passage, splices: Sequence[Splice]) -> bool:
        if any(_ASCII_MARK.search(self.source, start, end) for start, end, _ in splices):
            return False
        return super()._keeps_markup(passage, splices)

    def _prose_lines(self, start: int, end: int) -> Iterator[Span]:
        """Yield a comment's lines without their marks. A line that is not prose is empty."""
        in_fence = in_example = False
        open_brackets = 0  # Of an annotation.
        for line in LINE.finditer(self.source, start, end):
            if line.start() > start:  # Empty lines lie between.
                in_example = False
                yield start, start
            start = line.end()
            first, last = _without_marks(self.source, *line.span(1))
            text = self.source[first:last].strip()
            is_fence = text.startswith("```")
            in_fence = in_fence != is_fence
            goes_on = in_example and text[:1] not in ("", "@")
            in_example = goes_on or _EXAMPLE.match(text) is not None
            is_for_a_tool = open_brackets > 0 or _FOR_A_TOOL.match(text) is not None
            if is_for_a_tool:
                open_brackets = max(0, open_brackets + text.count("(") - text.count(")"))
            yield first, first if in_fence or is_fence or in_example or is_for_a_tool else last
