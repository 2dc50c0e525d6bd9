"""Where the comments and docstrings of a program are.

Pygments' lexers were written to colour code, and take some strings for comments. So the literals
that they misread are masked first, and a comment that may still lie in a string is dropped.
"""

from __future__ import annotations

import re
import time
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Punctuation, String

from chinese_nlp_plugin.documents.formats.javascript import Scanner
from chinese_nlp_plugin.documents.passages import SourceError
from chinese_nlp_plugin.text.reading import Span

# Some lexers take quadratic time over what is opened and never closed. Lexing is given up when it
# has had more CPU time than this. Ordinary code takes a small part of the second figure.
SECONDS_AT_THE_START, SECONDS_FOR_A_CHARACTER = 1.5, 50e-6

_HAS_JSX = {"javascript": True, "jsx": True, "tsx": True, "typescript": False}
_LINE_ENDS = re.compile(r"(?:\r\n|\r(?!\n)|\n)(?P<blank>[ \t\r\n]*[\r\n])?")
_HEREDOCS = {
    "bash": r"""(?<!<)<<-?[ \t]*(?:(["'])(?P<quoted>[^"'\n]+)\1|\\?(?P<bare>[^\s;&|<>()"']+))""",
    "perl": r"""<<~?(?:[ \t]*(["'`])(?P<quoted>[^"'`\n]+)\1|\\?(?P<bare>\w+))""",
    "php": r"""<<<[ \t]*(?:(["'])(?P<quoted>\w+)\1|(?P<bare>\w+))""",
    "ruby": r"""<<[-~]?(?:(["'`])(?P<quoted>[^"'`\n]+)\1|(?P<bare>\w+))""",
}
_MISREAD_LITERALS = {
    "perl": r"^__(?:DATA|END)__$.*?(?=^=(?:head|pod|encoding)|\Z)",
    "r": r"""\b[rR](["'])(-*)[(\[{].*?(?:[)\]}]\2\1|\Z)""",
    # Quoted names, Oracle's strings, and the comments that a server obeys.
    "sql": r"`[^`\n]*`|\b[qQ]'[(\[{].*?(?:[)\]}]'|\Z)|/\*M?[!+].*?(?:\*/|\Z)",
    "swift": r'(?<!#)(#+)".*?(?:"\1|\Z)',
}
_DOLLAR_QUOTED = re.compile(r"(\$\w*\$).*?(?:\1|\Z)", re.DOTALL)
_DELIMITER = re.compile(r"^[ \t]*DELIMITER ", re.IGNORECASE | re.MULTILINE)
_CLOSED_STRINGS = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'""")
_MAX_LINE = 2_000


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
        """Return the offset in the source of an offset in the text."""
        return offset + self._dropped[bisect_right(self._places, offset) - 1]


def _as_a_name(literal: re.Match[str]) -> str:
    return re.sub(".", "x", literal[0])


def _without_heredocs(text: str, language: str) -> str:
    """Return the text with names in place of its here-documents."""
    lines = text.split("\n")
    numbers: defaultdict[str, list[int]] = defaultdict(list)  # Of the lines that could end one.
    for number, line in enumerate(lines):
        word = re.split(r"\W", line.strip(), maxsplit=1)[0] if language == "php" else line.strip()
        numbers[word].append(number)
    last = -1  # The last line of the last here-document.
    for number, line in enumerate(lines):
        if number < last or (number == last and language != "php"):  # In PHP, code follows.
            lines[number] = "x" * len(line)
        elif "<<" in line and not line.lstrip().startswith(("#", "//")):
            last = number
            for opening in re.finditer(_HEREDOCS[language], line):
                endings = numbers[opening["quoted"] or opening["bare"]]
                if (index := bisect_right(endings, last)) < len(endings):
                    last = endings[index]
            if last > number:
                lines[number] = re.sub(_HEREDOCS[language], _as_a_name, line)
    return "\n".join(lines)


def _masked_copies(text: str, language: str) -> list[str]:
    """Mask the literals that the lexer misreads. Return a copy for each possible dialect."""
    if language in _HEREDOCS:
        text = _without_heredocs(text, language)
    if language in _MISREAD_LITERALS:
        text = re.sub(_MISREAD_LITERALS[language], _as_a_name, text, flags=re.DOTALL | re.MULTILINE)
    return _sql_dialects(text) if language == "sql" else [text]


def _sql_dialects(text: str) -> list[str]:
    if not _DELIMITER.search(text):  # Then "$$" is PostgreSQL's quote, and ends no statement.
        text = _DOLLAR_QUOTED.sub(_as_a_name, text)
    if not re.search(r"""\\["']""", text):
        return [text]
    # In MySQL a backslash escapes a quote. In standard SQL no word follows the quote that it ends.
    escaped = re.sub(r"""\\[\\"']""", "xx", text)
    return [escaped] if re.search(r"(?<!\\)\\'\w", text) else [text, escaped]


def _may_be_in_a_string(text: str, start: int, end: int) -> bool:
    """Whether a quote in the comment may close one in the code before it, on their line."""
    code = text[max(0, start - _MAX_LINE) : start].rpartition("\n")[2]
    comment = text[start:end].partition("\n")[0]
    if code[-1:].isspace() or code.endswith(";") or comment.startswith("/*"):
        code = _CLOSED_STRINGS.sub("", code)  # Otherwise they may nest, as in "${f("a//b")}".
    return any(quote in code and quote in comment for quote in "\"'")


def _lexed_comments(lexable: _Lexable, text: str, language: str) -> Iterator[Span]:
    tokens = get_lexer_by_name(language).get_tokens_unprocessed(text)
    began = time.thread_time()
    end = depth = 0
    for _, token, value in tokens:
        start, end = end, end + len(value)
        if time.thread_time() - began > SECONDS_AT_THE_START + SECONDS_FOR_A_CHARACTER * end:
            cause = "the code is too slow to read; a string, comment or bracket may be left open"
            raise SourceError(lexable.in_source(start), cause, "unclosed")
        if token in Punctuation and language == "python":
            depth += (value in "([{") - (value in ")]}")
        if token in String.Doc:
            # Pygments takes any long string that starts a line for a docstring.
            is_prose = depth <= 0 and not text[max(0, start - 200) : start].rstrip().endswith("\\")
        elif token is Comment:
            is_prose = language not in ("c", "cpp")  # There it is the code in "#if 0".
        else:
            is_prose = token in (Comment.Single, Comment.Multiline, Comment.Special)
        if is_prose and not _may_be_in_a_string(text, start, end):
            yield lexable.in_source(start), lexable.in_source(end)


def comments(source: str, language: str) -> list[Span]:
    """Return the spans of the comments and docstrings, in order. One may come in several spans."""
    if language in _HAS_JSX:
        return Scanner(source, _HAS_JSX[language]).comments()
    lexable = _Lexable(source)
    copies = _masked_copies(lexable.text, language)
    found = [set(_lexed_comments(lexable, copy, language)) for copy in copies]
    return sorted(set.intersection(*found))
