"""What a program fills in or obeys inside a string of a data file. None of it is prose."""

from __future__ import annotations

import re
from collections.abc import Iterator

from chinese_nlp_plugin.text.reading import Span

_PLACEHOLDERS = (
    r"(?s:```.*?(?:```|\Z))|(?::[a-z:-]{1,40}:)?(?:``[^`]*``|`[^`\n]*`_{0,2})",  # Code, and roles.
    r"(?si:<(?P<tag>code|pre|script|style|del|s)\b[^<>]*>.*?(?:</(?P=tag)>|\Z))",
    r"(?s:<!--.*?(?:-->|\Z)|<%.*?(?:%>|\Z))|</?[A-Za-z0-9][^<>]*>|&#?[A-Za-z0-9]+;",
    r"%(?:\d+\$|\([^()]*\)|<\w+>)?[-+#0,']?\d*(?:\.\d+)?[hlLqjzt]{0,2}[A-Za-z@%]",  # printf
    r"%\w{1,30}%(?<!\d%)|%\d+",  # %名字%, and Qt's %1.
    r"\$t?\([^()]*\)|\$[A-Za-z0-9_]+\$?|__\w{1,40}?__|\[\[[^\[\]]*\]\]",
    r"@(?:\.[a-z]+)?:(?:\([^()]*\)|[\w.-]+)|\|",  # Vue's linked messages and plural forms.
    r"(?<![A-Za-z0-9]):[a-z][a-z0-9_]*",  # Laravel's :name.
    r"\([&_][A-Za-z0-9]\)",  # The access key of a menu item.
    r"!?\[(?=[^\[\]]*\]\()|\]\([^()]*\)",  # The marks and the address of a Markdown link.
    r"\\[!-~]",
)
_TOKEN = re.compile("|".join((r"(?P<open>[$%#@]?\{)", *_PLACEHOLDERS, r"[}#]")))
_BRACE = re.compile("[{}]")
_ICU_CHOICE = re.compile(r"\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,")


def placeholders(text: str) -> Iterator[Span]:
    """Yield the spans that are not prose, in order.

    All that stands in braces is one, but for the messages that ICU chooses between:
    ``{n, plural, other {# 个文件}}``.
    """
    at = open_choices = 0
    while token := _TOKEN.search(text, at):
        at = token.end()
        starts_choice = token["open"] and _ICU_CHOICE.match(text, at)
        if starts_choice or (token[0] == "}" and open_choices):
            brace = _BRACE.search(text, at)  # It opens the next message, or closes the choice.
            at = brace.end() if brace else len(text)
            open_choices += bool(starts_choice) - (brace is None or brace[0] == "}")
        elif token["open"]:
            at = _after_closing_brace(text, at)
        elif token[0] == "#" and not open_choices:
            continue
        yield token.start(), at


def _after_closing_brace(text: str, start: int) -> int:
    depth = 1
    for brace in _BRACE.finditer(text, start):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.end()
    return len(text)
