"""A user's protected words and replacement rules, from files or from collections."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import Line, StrPath, read_lines
from chinese_nlp_plugin.text.tables import is_header, unquoted

Words = StrPath | Iterable[str]
Rules = StrPath | Mapping[str, str] | Iterable[tuple[str, str]]


class Matcher:
    """Finds words in a time that grows with their different lengths, not with their number."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = frozenset(words)
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for word in self._words:
            self._lengths[word[0]].add(len(word))

    def find(self, text: str) -> Iterator[tuple[int, int]]:
        """The span of every occurrence, overlapping ones too."""
        for start, character in enumerate(text if self._words else ""):
            for length in self._lengths.get(character, ()):
                if start + length <= len(text) and text[start : start + length] in self._words:
                    yield start, start + length


def _entries(path: StrPath, encoding: str | None) -> list[Line]:
    """The lines that are not blank. ``encoding`` is the text's, so it only settles a doubt."""
    try:
        lines = read_lines(path)
    except InputError:
        if encoding is None:
            raise
        lines = read_lines(path, encoding)
    return [line for line in lines if line.text.strip()]


def read_words(words: Words, encoding: str | None = None) -> list[str]:
    """The words of a file, one on each line, or of a collection."""
    if isinstance(words, str | os.PathLike):
        return [line.text.strip() for line in _entries(words, encoding)]
    listed = list(words)
    for word in listed:
        if not isinstance(word, str):
            raise TypeError(f"a protected word must be a string, not {word!r}")
    return [word for word in listed if word]


def _rules_of_file(path: StrPath, encoding: str | None) -> dict[str, str]:
    rules: dict[str, str] = {}
    for index, line in enumerate(_entries(path, encoding)):
        text = line.text.strip()
        cells = unquoted(
            [cell for cell in text.split("\t" if "\t" in text else None) if cell.strip()]
        )
        if index == 0 and is_header(cells):
            continue
        if len(cells) != 2 or not cells[0]:
            raise line.error(
                f"expected a wrong and a right string, split by white space: {text[:40]!r}"
            )
        if rules.setdefault(*cells) != cells[1]:
            raise line.error(f"an earlier rule already makes {cells[0]} into {rules[cells[0]]}")
    return rules


def read_rules(rules: Rules, encoding: str | None = None) -> dict[str, str]:
    """The right string for each wrong one, from a file, a mapping or pairs."""
    if isinstance(rules, str | os.PathLike):
        return _rules_of_file(rules, encoding)
    table: dict[str, str] = {}
    for rule in rules.items() if isinstance(rules, Mapping) else rules:
        if isinstance(rule, str) or [type(side) for side in rule] != [str, str]:
            raise TypeError(f"a rule must be a pair of strings, not {rule!r}")
        wrong, right = rule
        if not wrong or table.setdefault(wrong, right) != right:
            raise InputError(f"the rule {wrong!r} -> {right!r} is empty or contradicts another")
    return table
