"""A user's protected words and replacement rules, from files or from collections."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import Line, StrPath, read_lines
from chinese_nlp_plugin.text.characters import HAN
from chinese_nlp_plugin.text.tables import is_csv, is_header, named_sides, read_rows

Words = StrPath | Iterable[str]
Rules = StrPath | Mapping[str, str] | Iterable[tuple[str, str]]

_COMMENT = re.compile(r"#+( .*)?|#[^\s,]*|sep=.")  # The last is Excel's.
_JIEBA_ENTRY = re.compile(rf"(?P<word>.*?[{HAN}]\S*)( +\d+)?( +[a-z]{{1,4}})?")
_BETWEEN_WORDS = re.compile(rf"[\t,;|，；、]|(?<=[{HAN}]{{2}})\s+(?=[{HAN}]{{2}})")
_AROUND_WORDS = " \u3000\"'[]"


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


def _words_of(line: str) -> list[str]:
    """The words of a line: one, or a list of them, or one with jieba's count and part of speech."""
    if line.startswith("# "):
        return []
    if not re.search(f"[{HAN}]", line):
        return [line]
    words = []
    for piece in _BETWEEN_WORDS.split(line):
        piece = piece.strip(_AROUND_WORDS)
        entry = _JIEBA_ENTRY.fullmatch(piece)
        words.append(entry["word"] if entry else piece)
    return [word for word in words if word and not re.fullmatch(r"[\d.]+|[a-z]{1,4}", word)]


def read_words(words: Words, encoding: str | None = None) -> list[str]:
    """The words of a file or of a collection."""
    if isinstance(words, str | os.PathLike):
        return [word for line in _entries(words, encoding) for word in _words_of(line.text.strip())]
    listed = list(words)
    for word in listed:
        if not isinstance(word, str):
            raise TypeError(f"a protected word must be a string, not {word!r}")
    return [word for word in listed if word]


def _quoted_cells(line: Line, delimiter: str) -> list[str]:
    row = next(read_rows([line], delimiter), None)
    return row.cells if row else []


def _rule_cells(line: Line) -> list[str]:
    """The cells of a line, split by tabs, by white space, or else by commas or semicolons."""
    text = line.text.strip()
    if "\t" in text and not (is_csv([line]) and "," in text):
        cells = [cell.strip() for cell in line.text.split("\t")]
        # Quotes on one side only are what the rule is about, unless they hold doubled ones.
        is_quoted = '""' in text or all(cell.startswith('"') for cell in cells if cell)
        return _quoted_cells(line, "\t") if is_quoted else cells
    cells = text.split()
    is_spaced_pair = len(cells) == 2 and not re.fullmatch(r'.+[,;] +"?\w+"?', text)
    if is_spaced_pair and not is_csv([line]):
        if all(len(cell) > 1 and cell[0] == cell[-1] == '"' for cell in cells):
            return [cell[1:-1] for cell in cells]
        return cells
    for delimiter in ",;，":
        if delimiter in text:
            return _quoted_cells(line, delimiter)
    return cells


def _is_rule_header(cells: Sequence[str]) -> bool:
    """Whether the cells name columns. Two names for the same side, as in 錯誤 错误, are a rule."""
    wrong, right = named_sides(cells)
    if wrong and right:
        return True
    filled = [cell for cell in cells if cell]
    return is_header(filled) and (len(wrong + right) == 1 or "".join(filled).isascii())


def _sides_of_rule(line: Line, cells: list[str], header: list[str]) -> tuple[str, str]:
    """The wrong string and the right one, from the columns that the header names if it does."""
    wrong, right = named_sides(header)
    if len(header) > 2 and wrong and right:
        by_column = dict(enumerate(cells))
        sides = [by_column.get(wrong[0], ""), by_column.get(right[0], "")]
    else:
        sides = [cell for cell in cells if cell]
        if right == [0] or wrong == [1]:
            sides.reverse()
    if len(sides) != 2 or not all(sides):
        expected = "a wrong and a right string, split by white space or a comma"
        raise line.error(f"expected {expected}: {line.text.strip()[:40]!r}")
    return sides[0], sides[1]


def _rules_of_file(path: StrPath, encoding: str | None) -> dict[str, str]:
    rules: dict[str, str] = {}
    header: list[str] = []
    for line in _entries(path, encoding):
        cells = [] if _COMMENT.fullmatch(line.text.strip()) else _rule_cells(line)
        if not any(cells) or cells == header:
            continue
        if not rules and not header and _is_rule_header(cells):
            header = cells
            continue
        wrong, right = _sides_of_rule(line, cells, header)
        if rules.setdefault(wrong, right) != right:
            raise line.error(f"an earlier rule already makes {wrong} into {rules[wrong]}")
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
