"""A scanner of JavaScript, TypeScript and JSX: where comments are, and where a construct ends.

It takes linear time. Pygments does not, and it takes the text between JSX's tags for code.
"""

from __future__ import annotations

import re
from functools import cached_property

from chinese_nlp_plugin.text.reading import Span

_COMMENT = r"(?P<comment>//[^\r\n]*|/\*.*?(?:\*/|\Z))"
_STRING = r""""(?:[^"\\\r\n]|\\\r\n|\\.)*"?|'(?:[^'\\\r\n]|\\\r\n|\\.)*'?"""
_IN_CODE = re.compile(rf"{_COMMENT}|{_STRING}|[\w$]+|\+\+|--|<<|\n[ \t\r]*(?=\n)|\S", re.DOTALL)
_IN_TEMPLATE = re.compile(r"\\.|`|\$\{", re.DOTALL)
_IN_TAG = re.compile(
    rf"""{_COMMENT}|(?P<attribute>=\s*(?:"[^"]*"|'[^']*'|[^\s"'{{<>]+|(?={{))"""
    r"|(?:[A-Za-z_$:@#]|\w(?=[\w-]*=))[\w$:.@-]*|<[\w.,|\[\] ]+>)|/\s*>|\S",
    re.DOTALL,
)
_IN_CHILDREN = re.compile(r"\{|</[^<>]*>|<")
_REGEX = re.compile(r"/(?:[^\\/\[\r\n]|\\.|\[(?:[^\\\]\r\n]|\\.)*\]?)*/?")
_TAG_NAME = re.compile(r"<((?:[^\W\d][\w$.:-]*)|(?=>))")
_CLOSING_TAG = re.compile(r"</\s*([\w$.:-]*)\s*>")
_KEYWORDS = "await case default delete do else in instanceof of return throw typeof void yield"
# After these a value starts, so "/" opens a regular expression and "<" an element.
_BEFORE_A_VALUE = frozenset([*_KEYWORDS.split(), *"([{,;:=?&|+-*%^~>"])
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_CONDITION, _TEMPLATE, _CHILDREN, _TAG = "if)", "`", "</", "<"


class Scanner:
    """Walks through ``text``. ``position`` is how far the last walk came."""

    def __init__(self, text: str, has_jsx: bool = True) -> None:
        self.position = 0
        self._text = text
        self._has_jsx = has_jsx
        self._comments: list[Span] = []
        # What is open, innermost last: the bracket that will close it, or one of the constants.
        # An opening tag is "<" and the element's name.
        self._open: list[str] = []
        self._previous = ";"  # The last token of code.
        self._is_malformed = False

    def comments(self) -> list[Span]:
        """Return the comments of a whole program."""
        self._restart(0)
        while self._step() is not None:
            pass
        return self._comments

    def expression_end(self, start: int) -> int | None:
        """Return the end of the ``{expression}`` at ``start``, or None if it has none."""
        self._restart(start + 1, "}")
        while self._open:
            if self._step() is None:
                return None
        return self.position

    def tag_end(self, start: int) -> int | None:
        """Return the end of the opening tag at ``start``, or None if there is no such tag."""
        self._restart(start + 1)
        self._open_tag(start)
        if not self._open:
            return None
        while self._open and self._open[0] != _CHILDREN:
            if self._step() is None:
                return None
        return None if self._is_malformed else self.position

    def statements_end(self, start: int) -> int | None:
        """Return the first blank line after ``start`` at which nothing is left open."""
        self._restart(start)
        while (token := self._step()) is not None:
            if token.isspace() and not self._open and self._previous not in ("=", ">"):
                return self.position - len(token)
        return None if self._open else self.position

    @cached_property
    def _closed_elements(self) -> set[str]:
        return set(_CLOSING_TAG.findall(self._text))

    def _restart(self, position: int, *opened: str) -> None:
        self.position, self._open = position, list(opened)
        self._comments, self._previous, self._is_malformed = [], ";", False

    def _step(self) -> str | None:
        """Pass the next token and return it, or None at the end of the text."""
        inside = self._open[-1] if self._open else ""
        if inside == _TEMPLATE:
            pattern, follow = _IN_TEMPLATE, self._follow_template
        elif inside == _CHILDREN:
            pattern, follow = _IN_CHILDREN, self._follow_children
        elif inside.startswith(_TAG):
            pattern, follow = _IN_TAG, self._follow_tag
        else:
            pattern, follow = _IN_CODE, self._follow_code
        token = pattern.search(self._text, self.position)
        self.position = token.end() if token else len(self._text)
        if token is None:
            return None
        if token.lastgroup == "comment":
            self._comments.append(token.span())
        elif token.lastgroup != "attribute" and not token[0].isspace():
            follow(token[0], token.start())
        return token[0]

    def _follow_code(self, token: str, start: int) -> None:
        starts_value = self._previous in _BEFORE_A_VALUE
        if token == "!":  # It stands before a value or, in TypeScript, after one.
            return
        if token == "(" and self._previous in ("if", "while", "for"):
            self._open.append(_CONDITION)
        elif token in _BRACKETS:
            self._open.append(_BRACKETS[token])
        elif token in (")", "]", "}"):
            if self._open and self._open[-1][-1] == token and self._open.pop() == _CONDITION:
                token = ";"
        elif token == "`":
            self._open.append(_TEMPLATE)
        elif token == "/" and starts_value and (regex := _REGEX.match(self._text, start)):
            self.position = regex.end()
        elif token == "<" and starts_value and self._has_jsx:
            self._open_tag(start)
        self._previous = token

    def _follow_template(self, token: str, start: int) -> None:
        if token == "${":
            self._open_expression()
        elif token == "`":
            self._close_value()

    def _follow_tag(self, token: str, start: int) -> None:
        if token == "{":
            self._open_expression()
        elif token == ">" and self._open[-1][1:] in self._closed_elements:
            self._open[-1] = _CHILDREN
        else:  # The element is empty, or this was no tag, as in "<T,>(x) => x".
            self._close_value()
            if not token.endswith(">"):
                self.position, self._is_malformed = start, not self._open

    def _follow_children(self, token: str, start: int) -> None:
        if token == "{":
            self._open_expression()
        elif token == "<":
            self._open_tag(start)
        else:
            self._close_value()

    def _open_tag(self, start: int) -> None:
        if name := _TAG_NAME.match(self._text, start):
            self._open.append(_TAG + name[1])
            self.position = name.end()

    def _open_expression(self) -> None:
        self._open.append("}")
        self._previous = "{"

    def _close_value(self) -> None:
        self._open.pop()
        self._previous = ")"
