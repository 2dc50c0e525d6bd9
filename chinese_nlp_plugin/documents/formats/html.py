"""HTML: the text between tags, less what is code, hidden, struck or in another language."""

from __future__ import annotations

import html
import re
from collections import Counter
from collections.abc import Iterable
from html.parser import HTMLParser
from itertools import pairwise
from typing import ClassVar, NamedTuple

from chinese_nlp_plugin.documents.formats import shortcodes
from chinese_nlp_plugin.documents.languages import is_other_language
from chinese_nlp_plugin.documents.passages import Exclusion, PassageBuilder
from chinese_nlp_plugin.documents.text_document import MarkedUpDocument
from chinese_nlp_plugin.documents.unread import Unread
from chinese_nlp_plugin.text.characters import HAN, HAN_RUN

# As MathJax finds it. Plain words between "\[" and "\]" are only in Markdown's escaped brackets.
BACKSLASH_MATHS = (
    r"\\\\?\((?:(?!\\\(|\n\s*\n)[^`])*?\\\)"
    rf"|\\\\?\[(?![{HAN}0-9，。、：；！？ ]*\\\])(?:(?!\\\[|\n\s*\n)[^`])*?\\\]"
)
# What a server runs or fills in before a browser sees the page.
_TEMPLATE = re.compile(
    rf"(?P<braces>{shortcodes.TAG}|{shortcodes.FIELD}|\{{#[^#]*#\}}|[$#]\{{[^{{}}]*\}})"
    r"|<%(?:(?!<%)[\s\S])*?%>|<\?(?:php|=)(?:(?!<\?)[\s\S])*?\?>"
)
_SPACE = r"(?:[ \t\f]|[\r\n](?:[ \t]*>)*)+"  # In a quotation of Markdown, lines start with ">".
_IN_TEXT = re.compile(
    rf"(?P<space>{_SPACE})|(?P<entity>&#?[A-Za-z0-9]+;?)|{BACKSLASH_MATHS}|\$\$[^$]+\$\$"
)


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


# An element that is in none of these sets, such as an image, reads as a placeholder.
WITHIN_A_WORD = _names(
    "a abbr b bdi bdo big cite data dfn em font i ins mark nobr rb ruby small span strong time u"
    " wbr"
)
_BLOCKS = _names(
    "address article aside blockquote body button caption center dd details dialog div dl dt"
    " fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr html label legend li"
    " main menu nav noscript ol option p pre script section select style summary table tbody td"
    " template textarea tfoot th thead title tr ul xmp"
)
_RUBY_GUIDES = _names("rp rt")
_NOT_PROSE = _RUBY_GUIDES | _names("code kbd math pre samp script style svg textarea tt var xmp")
_STRUCK = _names("del s strike")
_CODE_CLASSES = _names("arithmatex hljs katex language-mermaid math mathjax mermaid plantuml")
_HIDING_STYLE = re.compile(r"""display["'\s:]+none|visibility["'\s:]+hidden|line-through""", re.I)
_VOID = _names("area base br col embed hr img input link meta param source track wbr")
# Elements whose end tag may be left out, each with the start tags that then end it.
_ENDED_BY = {
    "p": _BLOCKS - _names("button label script select style template textarea"),
    "li": _names("li"),
    "option": _names("option optgroup"),
    "tr": _names("tr tbody tfoot"),
    **dict.fromkeys(["dd", "dt"], _names("dd dt")),
    **dict.fromkeys(["td", "th"], _names("td th tr tbody tfoot")),
    **dict.fromkeys(_RUBY_GUIDES, _names("rb rp rt")),
}


class _Token(NamedTuple):
    kind: str  # "open", "close", "empty", "text", "comment" or "other"
    tag: str
    start: int
    attributes: dict[str, str]


class _Element(NamedTuple):
    """An open element that starts at ``start``, with the properties that it has inherited."""

    tag: str
    start: int = 0
    not_prose: Unread | None = None
    is_foreign: bool = False

    @property
    def why_unread(self) -> Unread | None:
        return self.not_prose or (Unread.OTHER_LANGUAGE if self.is_foreign else None)

    def child(self, token: _Token, start: int = 0) -> _Element:
        language = token.attributes.get("lang", token.attributes.get("xml:lang"))
        is_foreign = self.is_foreign if language is None else is_other_language(language)
        return _Element(token.tag, start, self.not_prose or _why_not_prose(token), is_foreign)


def _why_not_prose(token: _Token) -> Unread | None:
    attributes = token.attributes
    classes = attributes.get("class", "").lower().split()
    if token.tag in _NOT_PROSE or not _CODE_CLASSES.isdisjoint(classes):
        return Unread.SYNTAX
    is_hidden = attributes.get("hidden", "until-found") != "until-found"
    if is_hidden or token.tag in _STRUCK or _HIDING_STYLE.search(attributes.get("style", "")):
        return Unread.HIDDEN
    return None


class _Tokenizer(HTMLParser):
    """Lists where each tag, comment and text starts."""

    def __init__(self, source: str) -> None:
        super().__init__(convert_charrefs=False)
        self.tokens: list[_Token] = []
        self._line_starts = [0, *(line_end.end() for line_end in re.finditer("\n", source))]
        # The parser stumbles over a stray "&#" or "<![", so it is shown neither.
        self.feed(source.replace("&", "_").replace("<![", "<!_"))
        self._note("other")  # What is left, if anything, was opened and never closed.

    def _note(self, kind: str, tag: str = "", attrs: Iterable[tuple[str, str | None]] = ()) -> None:
        line, column = self.getpos()
        attributes = {name: value or "" for name, value in attrs}
        self.tokens.append(_Token(kind, tag, self._line_starts[line - 1] + column, attributes))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._note("empty" if tag in _VOID else "open", tag, attrs)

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


def is_unread_element(start_tag: str) -> bool:
    """Whether the content of the element that this tag opens is left alone."""
    if _HIDING_STYLE.search(start_tag):  # In JSX, a style is an object.
        return True
    token = _Tokenizer(start_tag).tokens[0]
    return token.kind == "open" and _Element("").child(token).why_unread is not None


class HtmlReader:
    """Gives a builder the prose of HTML, which may come in fragments, as it does in Markdown."""

    def __init__(self, builder: PassageBuilder) -> None:
        self._builder = builder
        self._open = [_Element("")]
        self._open_tags: Counter[str] = Counter()

    @property
    def why_unread(self) -> Unread | None:
        """The reason why text at the current place is left alone, if it is."""
        return self._open[-1].why_unread

    @property
    def depth(self) -> int:
        """How many elements are open."""
        return len(self._open) - 1

    def close_to(self, depth: int) -> None:
        """Close elements until at most ``depth`` are open."""
        while self.depth > depth:
            self._close()

    def read(self, start: int, fragment: str) -> int:
        """Read the fragment of the source at ``start``, up to any tag that is not closed.

        Returns the offset that it has reached.
        """
        tokens = _Tokenizer(fragment).tokens
        follows_link = False
        for token, following in pairwise(tokens):
            span = start + token.start, start + following.start
            text = self._builder.source[span[0] : span[1]]
            was_skipping = self.why_unread is not None
            self._follow(token, span[0])
            if token.kind == "comment":
                self._builder.comment(text, span[0])
            elif token.kind == "text" and self.why_unread:
                self._builder.pass_over(text, self.why_unread)
            elif was_skipping or self.why_unread:
                self._add_skipped(token, *span, was_skipping)
            elif token.kind == "text":
                self._builder.prose(*span, _IN_TEXT, self._add_markup)
            elif token.tag == "a" and follows_link:  # The links of a menu make no sentence.
                self._builder.stand_in(*span)
            else:
                self._add_tag(token, *span)
            if not text.isspace():
                follows_link = (token.kind, token.tag) == ("close", "a")
        return start + tokens[-1].start

    def finish(self) -> None:
        """Warn of an element that hides its content, and is still open at the end of the file."""
        if hiding := next((element for element in self._open if element.not_prose), None):
            self._builder.unclosed(hiding.start, f"<{hiding.tag}")

    def _add_tag(self, token: _Token, start: int, end: int) -> None:
        if token.tag == "br":
            self._builder.line_break(start, end)
        elif token.tag in _BLOCKS:
            self._builder.end_passage()
        elif token.tag not in WITHIN_A_WORD and token.tag not in _RUBY_GUIDES:
            self._builder.stand_in(start, end)

    def _add_skipped(self, token: _Token, start: int, end: int, was_skipping: bool) -> None:
        """Add one placeholder for a skipped element, unless it is a block or a ruby guide."""
        if token.tag in _BLOCKS and not (was_skipping and self.why_unread):
            self._builder.end_passage()
        elif not was_skipping and token.tag not in _RUBY_GUIDES:
            self._builder.stand_in(start, end)
        elif not self.why_unread and token.kind == "open":  # Chinese inside another language.
            self._builder.end_passage()

    def _follow(self, token: _Token, start: int) -> None:
        """Open and close elements as a token asks."""
        if token.kind == "open":
            while token.tag in _ENDED_BY.get(self._open[-1].tag, ()):
                self._close()
            self._open.append(self._open[-1].child(token, start))
            self._open_tags[token.tag] += 1
        elif token.kind == "close" and self._open_tags[token.tag]:
            while self._close() != token.tag:
                pass

    def _close(self) -> str:
        tag = self._open.pop().tag
        self._open_tags[tag] -= 1
        return tag

    def _add_markup(self, match: re.Match[str]) -> None:
        if match.lastgroup == "space":
            self._builder.space(*match.span())
        elif match.lastgroup == "entity":
            self._builder.stand_in(*match.span(), html.unescape(match[0]))
        else:
            self._builder.stand_in(*match.span())


class Html(MarkedUpDocument):
    """A page of HTML, or a fragment of one."""

    ESCAPES: ClassVar[dict[str, str]] = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
    MARKUP = re.compile(r"<[A-Za-z/!?]|&[#A-Za-z0-9]+;?|[$#]?\{[{%#]?|[}%#]\}|<%|%>|\\[][()]|\$\$")

    def _read(self, builder: PassageBuilder) -> None:
        def exclude(code: re.Match[str]) -> str:
            if code["braces"] and "</script" in code[0]:  # Then they open in a script's string.
                return code[0]
            exclusions.append(Exclusion(*code.span()))
            return "_" * len(code[0])

        exclusions: list[Exclusion] = []
        masked = _TEMPLATE.sub(exclude, self.source)
        builder.exclusions = exclusions
        reader = HtmlReader(builder)
        stop = reader.read(0, masked)
        reader.finish()
        if HAN_RUN.search(self.source, stop):
            raise self.error_at(stop, "a tag, script or comment is never closed", "unclosed")
