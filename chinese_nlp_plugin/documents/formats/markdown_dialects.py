"""What site generators and editors add to Markdown, found before a CommonMark parser sees it.

The parser is given a copy of the same length in which that syntax is masked, so its offsets hold
for the source. The spans are also excluded from the prose, whatever the parser makes of them.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cached_property
from typing import ClassVar

from chinese_nlp_plugin.documents.formats import front_matter, shortcodes
from chinese_nlp_plugin.documents.formats.html import BACKSLASH_MATHS
from chinese_nlp_plugin.documents.formats.javascript import Scanner
from chinese_nlp_plugin.documents.passages import Exclusion, SourceError, Splice
from chinese_nlp_plugin.text.characters import HAN
from chinese_nlp_plugin.text.editing import spliced
from chinese_nlp_plugin.text.reading import PLACEHOLDER, Span

_WRAP = r"\n(?![ \t>]*(?:$|[-*+|#] |\d+\. |```))"  # A line end inside a paragraph.
_CODE_CONTAINER = (
    r"\{?(?:chart\w*|code|code-block|code-cell|echarts|eval-rst|flow|graphviz|math|mermaid"
    r"|plantuml|raw|toctree|tex)(?![\w-])"
)
# A component with a Chinese name has a prop or closes itself, unlike <书名> and a<甲 b>乙.
CHINESE_COMPONENT = rf"[{HAN}][\w.-]*(?=\s*/>|\s+[\w:@-]+=[\"'{{])"

# Each pattern has the name of the method that deals with it. These follow the marks that put a
# line into a quotation or a list,
LINE_SYNTAX = {
    "fence": r"`{3,}(?=[^`\n]*$)|~{3,}(?=[^~\n]*$)",
    "admonition": r"""(?:!!!|\?\?\?\+?)(?: *[A-Za-z"]| +\S(?=.*\s*\n(?: {4}|\t))).*"""
    r"""|===[+!]{0,2} +["'].*""",
    "code_container": rf":{{3,}} *{_CODE_CONTAINER}",
    "container": r"(?::{3,}|/{3,}(?= |$))[ \t]*(?:[\w.-]+(?: *\|)?)?|::[a-z][\w-]*",
    "maths_block": r"\$\$(?=[^$\n]*$)|\\\\?\[(?=[ \t]*$)",
    "enclosed_lines": r"%%(?=[^%\n]*$)(?![A-Za-z])|-+8<-+(?=[ \t]*$)|@start(?:uml|mindmap)",
    "module": r"""(?![^"'`/<\n]*[，。、：])"""  # Not a sentence about these keywords.
    r"""(?:import (?:["'{*]|[\w$]+(?:,| from ))"""
    r"|export (?:[{*]|(?:default|const|let|var|function|class|async) ))",
    "whole_line": r"(?:<<< |-+8<-+ |!include |@(?:import|include|tab)\b|@\[[a-z]"  # Includes.
    r"|\*\[[^\[\]\n]+\]:"  # An abbreviation.
    r"|:(?:alt|caption|class|file|header|label|name|tags|target): "  # MyST.
    r"|\([^()\n]+\)=[ \t]*$"
    r"|[\w*][\w *-]{0,60}::(?= |$)).*"  # A field of Dataview or Logseq.
    # YAML in the body, as Pandoc and Slidev allow it.
    r"|(?:(?<=\n\n)|(?<=\n \n))"
    r"---[ \t]*\n[a-z][\w-]*:.*\n(?:(?=[a-z][\w-]*:|[ \t]+\S|- ).*\n)*---[ \t]*$",
    "notice_mark": r"[!?]> ",
}
# and these stand anywhere.
INLINE_SYNTAX = {
    "environment": r"\\begin\{[A-Za-z]+\*?\}",
    "shortcode": shortcodes.TAG,
    "masked": "|".join(
        [
            BACKSLASH_MATHS,
            rf"\$\$(?:[^$`\n]|{_WRAP})+\$\$",
            r"\$ (?=[^$\n]*[\\=_^])[^$`|\n]+ \$",
            r"~~(?![\s~])[^~`|\n]+(?<!\s)~~",  # Beside Chinese marks, CommonMark misses this.
            r"\\@ref\([^()\n]*\)",
            r"!\[\[[^\[\]\n]+\]\]",  # Obsidian's embeds, comments, fields and tags.
            r"%%[^%`\n]+%%",
            r"[\[(][\w -]{1,60}:: (?:[^\[\]()`\n]|\[\[[^\[\]\n]*\]\])*[\])]",
            r"(?<![\w&#/(\]])#[\w/-]*\w",
            r"\[(?:[^\[\]`@\n]*[ ;])?-?@[^\[\]`\n]+\](?![(\[:])",  # Pandoc's citations.
            rf"(?<![A-Za-z0-9_./])@(?:[A-Za-z]+(?=[{HAN}])|\w+(?:[:.#/+-]+\w+)*)",
            r":(?:(?=[0-9_+-]{0,9}[a-z])[a-z0-9_+-]+|[+-]1|100):",  # Emoji.
        ]
    ),
    "escape": r"\\[!-/:-@\[-`{-~]",
    "noted": "|".join(
        [
            rf"(?<!`)(?P<ticks>`+)(?!`)(?:.|{_WRAP}){{1,2000}}?(?<!`)(?P=ticks)(?!`)",
            r"\$(?![\s{])[^$`\n]+(?<!\s)\$(?!\d)",
            r"\[\[[^\[\]|\n]+\|",
            r"\[[\^!][^\[\]\n]{1,100}\](?!\()",  # A footnote's label, or a callout's type.
        ]
    ),
    "price": r"\$(?=\d[^$\n]*\$\d)",
    "raw_html": r"<!--|<(?i:script|style)(?=[\s>])",
    "tag": rf"</?(?:[A-Za-z][\w.:-]*(?=[\s/>])|(?=>)|{CHINESE_COMPONENT})",
    "braces": r"\{",
}
_IN_BRACES = re.compile(
    rf"{shortcodes.FIELD}|\{{(?:(?! \| )[^{{}}`\n]|\{{[^{{}}`\n]*\}}){{0,1000}}\}}"
)
_QUOTATION = re.compile(r"^[ \t]*>.*(?:\n[ \t]*>.*)+", re.MULTILINE)
_ATTRIBUTES = re.compile(r"\{ *[#.:]")
_OUR_COMMENT = re.compile(r"(?:\{\s*/\*|<!--)[\s\S]*?chinese-nlp")
_TITLE = re.compile(r'[^"]{5,}?"(.+)"[ \t]*')
_REST_IS_BLANK = re.compile(r"[ \t]*$", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n[ \t]*\n|\Z")
_MAX_RESCANS = 30


def _without_later_marks(quotation: re.Match[str]) -> str:
    """Blank the ">" that starts each later line of a quotation, as it would seem to end a tag."""
    return re.sub(r"(?<=\n)[ \t>]+", lambda marks: " " * len(marks[0]), quotation[0])


def _syntax(line_syntax: dict[str, str]) -> re.Pattern[str]:
    def either(patterns: dict[str, str]) -> str:
        return "|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items())

    lead = r"^[ \t>]*(?![ \t>])(?:(?:[-*+]|\d+[.)]) +(?! ))?"
    inline = rf"(?=[\\{{$!%\[(#@:`~<])(?:{either(INLINE_SYNTAX)})"
    return re.compile(rf"{lead}(?:{either(line_syntax)})|{inline}", re.MULTILINE)


class Dialects:
    """Finds the syntax in ``source``, whose lines end with LF or CR LF.

    ``masked`` is for the parser, from ``body_start`` on. ``exclusions`` are in order.
    """

    LINE_SYNTAX: ClassVar[dict[str, str]] = LINE_SYNTAX

    def __init__(self, source: str, has_front_matter: bool = True) -> None:
        self.body_start = front_matter.body_start(source) if has_front_matter else 0
        self.exclusions: list[Exclusion] = []
        self.unclosed: list[Span] = []  # The marks that open a block which never ends.
        self._text = source.replace("\r", " ")
        self._masks: list[Splice] = []
        self._javascript = Scanner(_QUOTATION.sub(_without_later_marks, self._text))
        self._searched_in_vain = 0
        self._absent: set[str] = set()
        self._line_start = 0  # Of the last match of LINE_SYNTAX.
        self._scan()
        self.masked = spliced(source, self._masks)

    def _scan(self) -> None:
        """Call the method named by each match. It returns where the scan is to go on."""
        syntax, position = _syntax(self.LINE_SYNTAX), self.body_start
        while match := syntax.search(self._text, position):
            name = str(match.lastgroup)
            self._line_start = match.start()
            method: Callable[[int, int], int] = getattr(self, "_" + name)
            position = method(*match.span(name))

    def _noted(self, start: int, end: int) -> int:
        """Exclude a span that the parser may see as it is."""
        self.exclusions.append(Exclusion(start, end))
        return end

    def _masked(self, start: int, end: int, reads_as: str = PLACEHOLDER) -> int:
        """Exclude a span, and show the parser a word or, if it has its lines to itself, a rule."""
        is_block = self._starts_line(start) and _REST_IS_BLANK.match(self._text, end)
        return self._shown_as(start, end, "", "_" if is_block else PLACEHOLDER, reads_as)

    def _shown_as(self, start: int, end: int, mask: str, fill: str, reads_as: str = "") -> int:
        self._masks.append(Splice(start, end, mask.ljust(end - start, fill)))
        self.exclusions.append(Exclusion(start, end, reads_as))
        return end

    def _end_of(self, closing: str, start: int) -> int | None:
        """Return the end of the next match of a pattern."""
        if closing in self._absent:
            return None
        if found := re.compile(closing, re.MULTILINE).search(self._text, start):
            return found.end()
        self._absent.add(closing)
        self._give_up(start, len(self._text))
        return None

    def _give_up(self, start: int, reached: int) -> None:
        """Count a failed search for an end. Too many of them would take quadratic time."""
        self._searched_in_vain += reached - start
        if self._searched_in_vain > _MAX_RESCANS * len(self._text) + 100_000:
            cause = "too many braces, tags or blocks are opened and never closed"
            raise SourceError(start, cause, "unclosed")

    def _starts_line(self, start: int) -> bool:
        return self._text[max(0, start - 200) : start].rstrip(" \t>")[-1:] in ("", "\n")

    def _paragraph_end(self, start: int) -> int:
        return next(_BLANK_LINE.finditer(self._text, start)).start()

    def _escape(self, start: int, end: int) -> int:
        return end

    def _price(self, start: int, end: int) -> int:
        """Mask a price's dollar sign, or the text between two prices would be maths."""
        self._masks.append(Splice(start, end, "¥"))
        return end

    def _fence(self, start: int, end: int) -> int:
        column = len(self._text[self._line_start : start].expandtabs(4))
        indent = rf"(?:[ >]{{{max(0, column - 3)},{column + 3}}}|[ >]*\t[ \t>]*)"
        closing = self._end_of(rf"^{indent}{self._text[start:end]}+[ \t]*$", end)
        return self._noted(start, closing) if closing else self._never_closed(start, end)

    def _never_closed(self, start: int, end: int) -> int:
        self.unclosed.append((start, end))
        return end

    def _admonition(self, start: int, end: int) -> int:
        """MkDocs indents a body by four spaces, as the item ``-   # Title`` does.

        The title of a tab is not prose: tabs with the same title are linked.
        """
        title = _TITLE.fullmatch(self._text, start, end)
        if title is None or self._text[start] == "=":
            return self._shown_as(start, end, "-   #"[: end - start], " ")
        self._shown_as(start, title.start(1), "-   #", " ")
        self._scan_title(title.start(1), title.end(1))
        return self._shown_as(title.end(1), end, "", " ")

    def _scan_title(self, start: int, end: int) -> None:
        title = type(self)(self._text[start:end], has_front_matter=False)
        self._masks.append(Splice(start, end, title.masked))
        self.exclusions += [Exclusion(start + a, start + b, c) for a, b, c in title.exclusions]

    def _container(self, start: int, end: int) -> int:
        """Show the parser a heading in place of ``::: tip``, since a title follows."""
        return self._shown_as(start, end, "#", " ")

    def _code_container(self, start: int, end: int) -> int:
        return self._masked(start, self._end_of(r"^[ \t>]*:{3,}[ \t]*$", end) or end)

    def _maths_block(self, start: int, end: int) -> int:
        closing = r"\$\$" if self._text[start] == "$" else r"\\\]"
        closed = self._end_of(closing, end)
        return self._masked(start, closed or self._paragraph_end(self._never_closed(start, end)))

    def _enclosed_lines(self, start: int, end: int) -> int:
        """Obsidian's comments, the list of files for MkDocs' snippets, and PlantUML."""
        closing = re.escape(self._text[start:end].replace("@start", "@end"))
        return self._masked(start, self._end_of(closing, end) or end)

    def _environment(self, start: int, end: int) -> int:
        closing = re.escape(self._text[start:end].replace("begin", "end", 1))
        return self._masked(start, self._end_of(closing, end) or end)

    def _module(self, start: int, end: int) -> int:
        """Imports and exports, which Docusaurus allows in .md files too."""
        closing = self._javascript.statements_end(start)
        if closing is None:
            self._give_up(start, self._javascript.position)
        return self._masked(start, closing or self._paragraph_end(end))

    def _whole_line(self, start: int, end: int) -> int:
        return self._masked(start, end)

    def _notice_mark(self, start: int, end: int) -> int:
        """Docsify's ``!>`` and ``?>``."""
        return self._shown_as(start, end, "", PLACEHOLDER)

    @cached_property
    def _ends_of_code(self) -> dict[int, int]:
        return shortcodes.ends_of_code(self._text)

    def _shortcode(self, start: int, end: int) -> int:
        return self._masked(start, self._ends_of_code.get(start, end))

    def _raw_html(self, start: int, end: int) -> int:
        name = self._text[start + 1 : end]
        closing = self._end_of("-->" if name == "!--" else f"(?i)</{name}>", end)
        return closing or self._never_closed(start, end)

    def _tag_end(self, start: int, end: int) -> int | None:
        if self._text[start + 1] == "/":
            return end + 1 if self._text.startswith(">", end) else None
        closing = self._javascript.tag_end(start)
        if closing is None:
            self._give_up(start, self._javascript.position)
        return closing

    def _tag(self, start: int, end: int) -> int:
        """Exclude a tag of Vue or JSX, which CommonMark would take for text."""
        closing = self._tag_end(start, end)
        if closing is None or "://" in self._text[start : end + 2]:
            return end
        return self._noted(start, closing)

    def _braces(self, start: int, end: int) -> int:
        """Attributes, and the fields and placeholders of any template."""
        braces = _IN_BRACES.match(self._text, start)
        if braces is None:
            return self._braces_over_lines(start, end)
        if _ATTRIBUTES.match(braces[0]) and _REST_IS_BLANK.match(self._text, braces.end()):
            return self._shown_as(start, braces.end(), "", " ")
        return self._expression(start, braces.end())

    def _braces_over_lines(self, start: int, end: int) -> int:
        """Mask an expression of Docusaurus, or JSON with no fence, if it starts a line."""
        if not self._starts_line(start):
            return end
        closing = self._javascript.expression_end(start)
        if closing is None or not _REST_IS_BLANK.match(self._text, closing):
            self._give_up(start, self._javascript.position)
            return end
        return self._expression(start, closing)

    def _expression(self, start: int, end: int) -> int:
        """Mask code. A comment that may be a switch is shown as HTML's, so that it is obeyed."""
        if not _OUR_COMMENT.match(self._text, start, end):
            return self._masked(start, end)
        return self._shown_as(start, end, "<!--".ljust(end - start - 3) + "-->", " ")
