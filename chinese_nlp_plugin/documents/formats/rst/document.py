"""A file of reStructuredText as a document."""

from __future__ import annotations

import re
from bisect import bisect_right

from chinese_nlp_plugin.documents.formats.html import Html, HtmlReader
from chinese_nlp_plugin.documents.formats.rst.blocks import (
    Block,
    Kind,
    Parser,
)
from chinese_nlp_plugin.documents.formats.rst.inline import (
    InlineReader,
    inline_markup,
    normal_name,
    referred_names,
)
from chinese_nlp_plugin.documents.passages import Passage, PassageBuilder, Splice
from chinese_nlp_plugin.documents.text_document import MarkedUpDocument
from chinese_nlp_plugin.documents.unread import Unread
from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.reading import Span


class RestructuredText(MarkedUpDocument):
    """Nothing is escaped or realigned, so an edit must fit its title's underline or its cell."""

    MARKUP = re.compile(
        rf"{Html.MARKUP.pattern}|[\t>]"
        r"| : "  # A term's classifier.
        r"|^ *(?:--+|—)(?= *\S)"  # A quotation's author.
        r"|^ *[!-/:-@\[-`{-~]+\r?$",  # A mark alone on its line.
        re.MULTILINE,
    )

    def _read(self, builder: PassageBuilder) -> None:
        parser = Parser(self.source)
        self._restarts = [0, *parser.restarts, len(self.source)]
        targets = referred_names(self.source)
        for block in parser.blocks:
            self._read_block(builder, block, targets)
            builder.end_passage()

    def _read_block(self, builder: PassageBuilder, block: Block, targets: set[str]) -> None:
        kind, lines = block
        if kind is Kind.COMMENT:
            builder.comment(lines[0].text, lines[0].start)
        elif kind is Kind.UNKNOWN:
            builder.pass_over("".join(line.text for line in lines), Unread.UNKNOWN_MARKUP)
        elif kind is Kind.HTML:
            start, end = lines[0].start, lines[-1].end
            reader = HtmlReader(builder)
            stop = reader.read(start, self.source[start:end])
            reader.finish()
            if HAN_RUN.search(self.source, stop, end):
                builder.unclosed(stop, "a tag, script or comment")
        else:
            is_a_target = kind is Kind.TITLE and normal_name(lines[0].text) in targets
            editable = kind is not Kind.READ_ONLY and not is_a_target
            InlineReader(builder, lines, targets).read(editable=editable)

    def _is_harmless(self, splice: Splice) -> bool:
        return super()._is_harmless(splice) and len(splice.text) == splice.end - splice.start

    def _context(self, passage: Passage) -> Span:
        start, end = passage.source_span(0, len(passage.text))
        first, last = bisect_right(self._restarts, start), bisect_right(self._restarts, end - 1)
        return self._restarts[first - 1], self._restarts[last]

    def _markup(self, source: str) -> object:
        parser = Parser(source)
        inline = [list(inline_markup(block.lines)) for block in parser.blocks]
        return parser.structure, inline, super()._markup(source)
