"""HTML: the text between tags, less code, scripts and ruby guides. Attributes are not read."""

from __future__ import annotations

import html
import re
from html.parser import HTMLParser
from itertools import pairwise
from typing import ClassVar, NamedTuple

from chinese_nlp_plugin.documents.passages import PassageBuilder
from chinese_nlp_plugin.documents.text_document import MarkedUpDocument
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.text.characters import HAN_RUN

# The fields of Jinja, Liquid, Hugo, Vue and the like.
TEMPLATE_FIELD = r"\{\{[^{}]{0,500}\}\}|\{%[^{}]{0,500}%\}"
_SPACE = r"(?:[ \t\f]|[\r\n](?:[ \t]*>)*)+"  # In a quotation of Markdown, lines start with ">".
_IN_TEXT = re.compile(rf"(?P<space>{_SPACE})|(?P<entity>&#?[A-Za-z0-9]+;?)|{TEMPLATE_FIELD}")


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


# An element that is in none of these sets, such as an image, reads as a placeholder.
_WITHIN_A_WORD = _names(
    "a abbr b bdi bdo big cite data del dfn em font i ins mark nobr rb ruby s small span strike"
    " strong time u wbr"
)
_BLOCKS = _names(
    "address article aside blockquote body button caption center dd details dialog div dl dt"
    " fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr html label legend li"
    " main menu nav noscript ol option p pre script section select style summary table tbody td"
    " template textarea tfoot th thead title tr ul xmp"
)
_RUBY_GUIDES = _names("rp rt")
_NOT_PROSE = _RUBY_GUIDES | _names("code kbd math pre samp script style svg textarea tt var xmp")


class _Token(NamedTuple):
    kind: str  # "open", "close", "empty", "text", "comment" or "other"
    tag: str
    start: int


class _Tokenizer(HTMLParser):
    """Lists where each tag, comment and stretch of text starts."""

    def __init__(self, source: str) -> None:
        super().__init__(convert_charrefs=False)
        self.tokens: list[_Token] = []
        self._line_starts = [0, *(line_end.end() for line_end in re.finditer("\n", source))]
        # The parser stumbles over a stray "&#" or "<![", so it is shown neither.
        self.feed(source.replace("&", "_").replace("<![", "<!_"))
        self._note("other")  # What is left, if anything, was opened and never closed.

    def _note(self, kind: str, tag: str = "") -> None:
        line, column = self.getpos()
        self.tokens.append(_Token(kind, tag, self._line_starts[line - 1] + column))

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._note("open", tag)

    def handle_endtag(self, tag: str) -> None:
        self._note("close", tag)

    def handle_startendtag(self, tag: str, attrs: object) -> None:
        self._note("empty", tag)

    def handle_data(self, data: str) -> None:
        self._note("text")

    def handle_comment(self, data: str) -> None:
        self._note("comment")

    def handle_decl(self, decl: str) -> None:
        self._note("other")

    def handle_pi(self, data: str) -> None:
        self._note("other")


class HtmlReader:
    """Gives a builder the prose of HTML, which may come in parts, as it does in Markdown."""

    def __init__(self, builder: PassageBuilder) -> None:
        self._builder = builder
        self.skipped: list[str] = []  # The open elements whose content is not prose.

    def read(self, start: int, part: str) -> int:
        """Read the part of the source at ``start``, up to any tag that is not closed.

        Returns the offset that it has reached.
        """
        tokens = _Tokenizer(part).tokens
        follows_link = False
        for token, following in pairwise(tokens):
            span = start + token.start, start + following.start
            text = self._builder.source[span[0] : span[1]]
            if token.kind == "comment":
                self._builder.comment(text)
            elif self.skipped:
                self._skip(token)
            elif token.kind == "text":
                self._builder.prose(*span, _IN_TEXT, self._add_markup)
            elif token.tag == "a" and follows_link:  # The links of a menu make no sentence.
                self._builder.stand_in(*span)
            else:
                self._add_tag(token, *span)
            if not text.isspace():
                follows_link = (token.kind, token.tag) == ("close", "a")
        return start + tokens[-1].start

    def _add_tag(self, token: _Token, start: int, end: int) -> None:
        if token.tag == "br":
            self._builder.line_break(start, end)
        elif token.tag in _BLOCKS:
            self._builder.end_passage()
        elif token.tag not in _WITHIN_A_WORD and token.tag not in _RUBY_GUIDES:
            self._builder.stand_in(start, end)
        if token.kind == "open" and token.tag in _NOT_PROSE:
            self.skipped.append(token.tag)

    def _skip(self, token: _Token) -> None:
        element = self.skipped[-1]
        if element in _RUBY_GUIDES:  # Their end tags may be left out.
            if token.tag in ("rb", "ruby") or (token.kind == "close" and token.tag in _RUBY_GUIDES):
                self.skipped.pop()
        elif token.tag == element and token.kind == "open":
            self.skipped.append(element)
        elif token.tag == element and token.kind == "close":
            self.skipped.pop()

    def _add_markup(self, match: re.Match[str]) -> None:
        if match.lastgroup == "space":
            self._builder.space(*match.span())
        elif match.lastgroup == "entity":
            self._builder.stand_in(*match.span(), html.unescape(match[0]))
        else:
            self._builder.stand_in(*match.span())


class Html(MarkedUpDocument):
    """A page, or a part of one."""

    ESCAPES: ClassVar[dict[str, str]] = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
    MARKUP = re.compile(r"<[A-Za-z/!?]|&[#A-Za-z0-9]+;?|\{[{%]|[}%]\}")

    def _read(self, builder: PassageBuilder) -> None:
        stop = HtmlReader(builder).read(0, self.source)
        if HAN_RUN.search(self.source, stop):
            line, _ = self.position(stop)
            raise InputError(f"{self.name}:{line}: a tag, script or comment is never closed")
