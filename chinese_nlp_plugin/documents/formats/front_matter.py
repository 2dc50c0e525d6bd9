"""The settings that site generators keep at the top of a Markdown file."""

from __future__ import annotations

import re

_BLANK_LINES = r"(?:[ \t]*\n)*"
_KEY = r"""["']?\w[\w .-]{0,60}["']?:"""
_ASCII_KEY = r"""["']?[A-Za-z_][A-Za-z0-9_.-]*["']?[ \t]*:"""
_USUAL_KEY = (
    r"(?i:title|date|authors?|tags|category|categories|slug|summary|status|template|description"
    r"|keywords|layout|modified|lang):"
)
_SETTING = rf"{_KEY}|[ \t]+\S|[#\]}}]|- "
_HEXO_END = r"(?:---+|;;;+)[ \t]*$"
_FORMS = [
    re.compile(form, re.MULTILINE)
    for form in (
        # YAML between two rules. After a blank line, a key must show that they are not just rules.
        rf"---[a-z]*[ \t]*\n(?:(?![ \t]*\n)|{_BLANK_LINES}(?:#.*\n)*(?={_KEY}))"
        r"(?s:.*?)^(?:---+|\.\.\.)[ \t]*$",
        # Hugo's TOML, and Hexo's JSON.
        r"(\+\+\+|;;;)[ \t]*\n(?s:.*?)^\1[ \t]*$",
        # Hexo's YAML or JSON, without the first rule. Only a usual key vouches for blank lines.
        rf"(?=(?:.+\n){{0,20}}?{_ASCII_KEY}){_KEY}.*\n(?:(?={_SETTING}).+\n)*?{_HEXO_END}",
        rf"(?=(?:.+\n){{0,20}}?{_USUAL_KEY}){_KEY}.*\n(?:(?={_SETTING}|\s).*\n)*?{_HEXO_END}",
        # Hugo's JSON.
        r'\{[ \t]*".*\}[ \t]*$|\{\s*"(?s:.*?)^\}(?![ \t]*,|\s*[\]}])',
        # Pelican's and MultiMarkdown's keys, which end at a blank line.
        rf"(?=(?:.+\n){{0,20}}?{_USUAL_KEY})(?={_ASCII_KEY})(?:(?={_KEY}|[ \t]+\S|- ).+\n?)+",
        # Pandoc's title, authors and date.
        r"(?:% .*\n){1,3}",
    )
]
_LEAD = re.compile(rf"\ufeff?{_BLANK_LINES}")


def body_start(source: str) -> int:
    """Return where the text starts, after any front matter. Lines end with LF or CRLF."""
    source = source.replace("\r", " ")
    lead = _LEAD.match(source)
    for form in _FORMS:
        if lead and (found := form.match(source, lead.end())):
            return found.end()
    return int(source.startswith("\ufeff"))
