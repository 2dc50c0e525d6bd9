"""MDX: Markdown with JavaScript's imports, exports and expressions, and with JSX for HTML."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cached_property
from typing import ClassVar

from chinese_nlp_plugin.documents.formats.html import WITHIN_A_WORD, is_unread_element
from chinese_nlp_plugin.documents.formats.markdown import Markdown
from chinese_nlp_plugin.documents.formats.markdown_dialects import LINE_SYNTAX, Dialects
from chinese_nlp_plugin.text.reading import PLACEHOLDER

_ELEMENT = re.compile(r"<(/?)([A-Za-z][\w.:-]*)(?=[\s/>])([^<>]*/>)?")
_CODE_COMPONENT = re.compile(
    r"(?:Inline|Block|Live)?(?:Code(?:Block)?|Math|Latex|Katex|Tex|Mermaid|Pre|Kbd|Terminal"
    r"|Snippet|SyntaxHighlighter|FileTree)"
)
_SVELTE_BLOCK_END = re.compile(r"\{/[a-z]+\}")  # Some sites use Svelte's blocks in .mdx files.
_INDENTED_LINE = re.compile(r"(\r?\n)([ \t]+)")


class _MdxSyntax(Dialects):
    """All JSX is masked, as what stands between its tags is Markdown and not HTML."""

    LINE_SYNTAX: ClassVar[dict[str, str]] = {
        **LINE_SYNTAX,
        "module": rf"^(?:import|export)(?=[ \t]+[A-Za-z_$\"'{{*]|[ \t]*$)|{LINE_SYNTAX['module']}",
    }

    def __init__(self, source: str, has_front_matter: bool = True) -> None:
        super().__init__(source, has_front_matter)
        # MDX has no indented code, so each indent is moved to the end of the line before.
        head, body = self.masked[: self.body_start], self.masked[self.body_start :]
        self.masked = head + _INDENTED_LINE.sub(r"\2\1", body)

    def _fence(self, start: int, end: int) -> int:
        closing = self._end_of(rf"^[ \t>]*{self._text[start:end]}+[ \t]*$", end)
        if closing is None:
            self._never_closed(start, end)
        return self._masked(start, closing or len(self._text))

    def _raw_html(self, start: int, end: int) -> int:
        return self._expression(start, super()._raw_html(start, end))

    @cached_property
    def _element_ends(self) -> dict[int, int]:
        """For the start of each element, the end of its closing tag."""
        opened: defaultdict[str, list[int]] = defaultdict(list)
        ends = {}
        for tag in _ELEMENT.finditer(self._text):
            is_closing, name, is_empty = tag.groups()
            if is_closing and opened[name]:
                ends[opened[name].pop()] = tag.end() + 1
            elif not is_closing and not is_empty:
                opened[name].append(tag.start())
        return ends

    def _tag(self, start: int, end: int) -> int:
        closing = self._tag_end(start, end)
        if closing is None or "://" in self._text[start : end + 2]:
            return end
        name = self._text[start:end].lstrip("</")
        is_html = name.islower()
        tag = self._text[start:closing]
        if _CODE_COMPONENT.fullmatch(name) or (is_html and is_unread_element(tag)):
            return self._masked(start, max(closing, self._element_ends.get(start, 0)))
        return self._masked(start, closing, "" if name in WITHIN_A_WORD else PLACEHOLDER)

    def _braces(self, start: int, end: int) -> int:
        if block_end := _SVELTE_BLOCK_END.match(self._text, start):
            return self._masked(start, block_end.end())
        closing = self._javascript.expression_end(start)
        if closing is None:
            self._give_up(start, self._javascript.position)
            return self._masked(start, self._paragraph_end(self._never_closed(start, end)))
        return self._expression(start, closing)


class Mdx(Markdown):
    """Markdown in which no JavaScript is prose, not even a string."""

    DIALECTS = _MdxSyntax
