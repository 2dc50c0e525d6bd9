"""The inline markup of reStructuredText: emphasis, literals, roles, links and escapes."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence

from chinese_nlp_plugin.documents.formats.rst import names
from chinese_nlp_plugin.documents.formats.rst.lines import JoinedLines, Line
from chinese_nlp_plugin.documents.passages import PassageBuilder
from chinese_nlp_plugin.documents.unread import Unread
from chinese_nlp_plugin.text.characters import HAN_RUN

_ROLE = r"[a-zA-Z][a-zA-Z0-9_.+:-]{0,60}"
_NAME = r"(?<!\w)(?<!\w[-.+:])(?P<name>[^\W_]+(?:[-._+:][^\W_]+)*)__?(?!\w)"
_ADDRESS = (
    r"(?<![a-zA-Z0-9.+-])(?:[a-zA-Z][a-zA-Z0-9.+-]*://|[a-zA-Z0-9.+-]+@)"
    r"[-_.!~*'()\[\];/:@&=+$,%?#a-zA-Z0-9]*[_~*/=+a-zA-Z0-9]"
)
_INLINE = re.compile(
    r"(?P<nothing>\\(?:\s|\Z))|(?P<escape>\\.)|(?P<wrap>\n)|``.+?``(?!`)"
    rf"|(?::(?P<role>{_ROLE}):|(?P<target>_))?`(?P<quoted>(?:[^`\\]|\\.)+)`"
    rf"(?::(?P<suffix>{_ROLE}):|(?P<link>__?))?|(?P<stray>`)"
    # Emphasis needs spaces around it, which are no part of a Chinese sentence.
    r"|(?:(?<=[^\0-~]) (?=\*+[^\0-~]))?(?<![a-zA-Z0-9*])(?P<stars>\*\*?)(?P<stressed>[^\s*][^*]*)"
    r"(?<![\s\\])(?P=stars)(?![a-zA-Z0-9*])(?:(?: (?=[^\0-~])(?<=[^\0-~]\* ))"
    r"|(?: (?=[^\0-~])(?<=[^\0-~]\*\* )))?"
    r"|(?<!\w)\|[^\s|][^|]*(?<!\s)\|_{0,2}(?!\w)|\[[^\s\[\]]+\]_|\$\$[^$]+\$\$"
    rf"|{_ADDRESS}|{_NAME}",
    re.DOTALL,
)
_TITLE = re.compile(r"(.*\S)\s*<[^<>]+>", re.DOTALL)
_REFERENCE = re.compile(rf"`([^`<>]+)`(?!\w)(?<!\s`)|[`<]([^`<>]+)(?:`_|_>)|{_NAME}")
_DELIMITER = re.compile(rf"{_ADDRESS}|(?::{_ROLE}:)?[*`|_\\\[]+(?::{_ROLE}:)?")


def normal_name(name: str) -> str:
    """Return the form in which docutils compares the names of targets."""
    return " ".join(name.lower().split())


def referred_names(source: str) -> set[str]:
    """Return every name that a link in the source may lead to."""
    found = _REFERENCE.findall(source)
    return {normal_name(name) for groups in found for name in groups if name}


def _may_adjoin(character: str, ascii_marks: str, categories: str) -> bool:
    if character.isascii():
        return character in ascii_marks
    return unicodedata.category(character) in categories.split()


def inline_markup(lines: Sequence[Line]) -> Iterator[object]:
    """Describe the markup of a paragraph, and what decides whether docutils recognises it."""
    text = JoinedLines(lines).text
    for match in _INLINE.finditer(text):
        title = _TITLE.fullmatch(match["quoted"] or "")
        target = title and title[0][title.end(1) :]
        yield target or match["stars"] or (match["role"], match["link"], match["name"])
    for match in _DELIMITER.finditer(text):
        before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
        may_open = _may_adjoin(before, "\"'(<[{-/:", "Ps Pi Pf Pd Po")
        may_close = _may_adjoin(after, "\"')>]}-/:\\.,;!?", "Pe Pi Pf Pd Po")
        is_quoted = may_open and may_close and (before, after)
        yield match[0], may_open, may_close, is_quoted, before.isspace(), after.isspace()


class InlineReader:
    """Gives a builder the prose of a paragraph. Text that names one of ``targets`` is read-only."""

    def __init__(self, builder: PassageBuilder, lines: Sequence[Line], targets: set[str]) -> None:
        self._builder = builder
        self._joined = JoinedLines(lines)
        self._targets = targets
        self._is_ambiguous = False

    def read(self, start: int = 0, end: int | None = None, editable: bool = True) -> None:
        """Add the paragraph's text from ``start`` to ``end``."""
        text = self._joined.text
        end = len(text) if end is None else end
        for match in _INLINE.finditer(text, start, end):
            self._add_text(start, match.start(), editable)
            self._add_markup(match, editable)
            start = match.end()
            # docutils looks further for the end of a literal that a letter follows.
            if match["stray"] or (match[0][-1] == "`" and text[start : start + 1].isalnum()):
                self._is_ambiguous = True
        self._add_text(start, end, editable)

    def _add_text(self, start: int, end: int, editable: bool) -> None:
        add = self._builder.literal
        if self._is_ambiguous or not editable:
            add = self._builder.read_only
        add(*self._joined.in_source(start, end))

    def _add_markup(self, match: re.Match[str], editable: bool) -> None:
        span = self._joined.in_source(*match.span())
        if match["wrap"]:
            self._builder.space(*span)
        elif match["escape"]:
            self._builder.stand_in(*span, match[0][1])
        elif match["stressed"]:
            self.read(*match.span("stressed"), editable)
        elif match["name"] and HAN_RUN.search(match["name"]):
            self._add_text(*match.span("name"), editable=False)
        elif match["quoted"] and HAN_RUN.search(match["quoted"]):
            self._add_quoted(match, editable)
        elif not match["nothing"]:
            self._builder.stand_in(*span)

    def _add_quoted(self, match: re.Match[str], editable: bool) -> None:
        """Add what stands in single backquotes: a link, a target or the text of a role."""
        role = (match["role"] or match["suffix"] or "").lower()
        is_code = role in names.CODE_ROLES or role.startswith(names.DOMAINS)
        title = _TITLE.fullmatch(self._joined.text, *match.span("quoted"))
        if title and (match["link"] or role in names.LINK_ROLES):
            self.read(*title.span(1), editable and normal_name(title[1]) not in self._targets)
        elif role in names.PROSE_ROLES:
            self.read(*match.span("quoted"), editable)
        elif role in names.NAMING_ROLES or not role:
            self.read(*match.span("quoted"), editable=False)
        else:
            self._builder.stand_in(*self._joined.in_source(*match.span()))
            if not is_code and role not in names.LINK_ROLES:
                self._builder.pass_over(match["quoted"], Unread.UNKNOWN_MARKUP)
