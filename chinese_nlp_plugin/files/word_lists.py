"""A user's protected words and replacement rules, from files or from collections."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import Line, StrPath, read_lines
from chinese_nlp_plugin.files.list_items import bare_item, has_bullet
from chinese_nlp_plugin.files.tables import (
    Row,
    is_csv,
    is_header,
    look_like_headings,
    named_sides,
    names_both_sides,
    read_rows,
    split_table,
)
from chinese_nlp_plugin.text.characters import HAN, HAN_RUN

Words = StrPath | Iterable[str]
Rules = StrPath | Mapping[str, str] | Iterable[tuple[str, str]]

_COMMENT = re.compile(r"#+( .*)?|#[^\s,]*|sep=.")  # The last is Excel's.
_JIEBA_ENTRY = re.compile(rf"(?P<word>.*?[{HAN}]\S*)( +\d+)?( +[a-z]{{1,4}})?")
_BETWEEN_WORDS = re.compile(
    rf"[\t,;|，；、]|(?<=[”」])\s*(?=[“「])|(?<=[{HAN}]{{2}})\s+(?=[{HAN}]{{2}})"
)
_AROUND_WORDS = " \u3000\"'[]“”‘’「」『』`*"
# It may be a note on the word, or belong to a name. So the word is protected both ways.
_BRACKETED_NOTE = re.compile(r"(?<=\w)\s*[(（【][^(（【]*[)）】]$")
_NO_WORD = re.compile(r"#+ .*|//.*")  # A comment, or a heading in Markdown.
_REWRITING = re.compile(r"→|[-=]>|\s=\s")
_PATTERN = re.compile(
    rf"\\[dwsDWS](?![a-z])|\\u[0-9a-fA-F]{{4}}|\.[*+]|\(\?[:=!<]|\[\^?\w-\w[^\]]*\]|\][*+]"
    rf"|^\^[{HAN}]|[{HAN}]\$$|[{HAN}]\|[{HAN}]"
)
_LITERAL = "is matched as it is written, and not as a regular expression; list each string"
_UNKNOWN_HEADER = "this header is not known: name the columns `wrong` and `right`, or 错误 and 正确"
_CONTROL = re.compile("[\\x00-\\x08\\x1b]")
_MARK = re.compile(r"[^\w\s]")
_SEPARATORS = tuple(":：,，;；=→>")
_NAME_OF_A_COLUMN = re.compile("[A-Za-z][a-z]+([_ -][A-Za-z]+)*")


class Advice(NamedTuple):
    """The long form of a rule's right side. Without ``to``, it can only suspect."""

    to: str | None = None
    message: str = ""
    suspect: bool = False


def _entries(path: StrPath, encoding: str | None) -> list[Line]:
    """Read a list's filled lines. ``encoding`` was given for the text, so it is a last resort."""
    try:
        lines = read_lines(path)
    except InputError:
        if encoding is None:
            raise
        lines = read_lines(path, encoding)
    for line in lines:
        if control := _CONTROL.search(line.text):
            raise line.error(f"the control character {control[0]!r} would keep this from matching")
    return [line for line in lines if line.text.strip()]


def _words_of(line: Line) -> list[str]:
    """Return the words of a line. It may hold one word, several, or an entry of jieba's."""
    if _NO_WORD.fullmatch(line.text.strip()):
        return []
    text = bare_item(line.text.strip())
    if _REWRITING.search(text):
        raise line.error(f"expected words to protect, one on a line, not a rule: {text[:40]!r}")
    if _PATTERN.search(text.replace("|", " ")):
        raise line.error(f"{text[:40]} {_LITERAL}")
    if not HAN_RUN.search(text):
        return [text]
    words: list[str] = []
    for piece in _BETWEEN_WORDS.split(text):
        piece = piece.strip(_AROUND_WORDS)
        entry = _JIEBA_ENTRY.fullmatch(piece)
        word = entry["word"] if entry else piece
        words += dict.fromkeys([word, _BRACKETED_NOTE.sub("", word)])
    return [word for word in words if word and not re.fullmatch(r"[\d.]+|[a-z]{1,4}", word)]


def read_words(words: Words, encoding: str | None = None) -> list[str]:
    """Return the protected words of a file or of a collection."""
    if isinstance(words, str | os.PathLike):
        return [word for line in _entries(words, encoding) for word in _words_of(line)]
    listed = list(words)
    for word in listed:
        if not isinstance(word, str):
            raise TypeError(f"a protected word must be a string, not {word!r}")
    return [word for word in listed if word]


def _quoted_cells(line: Line, delimiter: str) -> list[str]:
    row = next(read_rows([line], delimiter), None)
    return row.cells if row else []


def _rule_cells(line: Line) -> list[str]:
    """Split a line into cells by tabs, by white space, or else by commas or semicolons."""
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
    """Return a row's wrong and right string, from the columns that the header names, if any."""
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


def check_rule(wrong: str, right: str) -> None:
    """Refuse a rule that is written as a regular expression, and so would never fire."""
    if _PATTERN.search(wrong) and not (right and _MARK.findall(wrong) == _MARK.findall(right)):
        raise InputError(f"the rule {wrong[:40]} {_LITERAL}")


def _stray_part(line: Line, wrong: str, right: str) -> str | None:
    """Find list decoration, such as a bullet or an arrow, that was taken into a rule."""
    if has_bullet(line.text.strip()) and not has_bullet(right) and len(right) > 1:
        return "the bullet or number" if HAN_RUN.search(right) else None
    if right.startswith("#") and len(right) > 1 and "#" not in wrong:
        return right
    if HAN_RUN.search(wrong) and wrong.endswith(_SEPARATORS) and right[-1] not in "：，；。、:,;.":
        return wrong[-1]
    if HAN_RUN.search(right) and right.startswith(_SEPARATORS) and not _MARK.match(wrong):
        return right[0]
    if wrong[0] + wrong[-1] == right[0] + right[-1] in ("“”", "「」", "''", "``"):
        return "the quotes"
    listed = re.search(f"[{HAN}]{{2}}([、/])[{HAN}]{{2}}", wrong)
    return listed[1] if listed and right.isalnum() and 2 * len(right) < len(wrong) + 1 else None


def _check_line(line: Line, wrong: str, right: str) -> None:
    try:
        check_rule(wrong, right)
    except InputError as error:
        raise line.error(str(error)) from None
    if "\t" not in line.text and (stray := _stray_part(line, wrong, right)):
        raise line.error(
            f"{stray[:20]} would be a part of the rule; write only a wrong and a right string, "
            "or split them by a tab to have them read as they are"
        )


def _is_unknown_header(first: Line, wrong: str, right: str, below: Sequence[Row]) -> bool:
    """Whether a first row seems to name its columns: in Chinese, or in English over Chinese."""
    if not below:
        return False
    is_table = "\t" in first.text or "," in first.text
    is_english = all(map(_NAME_OF_A_COLUMN.fullmatch, (wrong, right)))
    if is_table and is_english and wrong[0].lower() != right[0].lower():  # Not teh and the.
        return all(HAN_RUN.search(row.line.text) for row in below)
    return look_like_headings(wrong, right)


def _rules_of_file(path: StrPath, encoding: str | None) -> dict[str, str]:
    lines = [line for line in _entries(path, encoding) if not _COMMENT.fullmatch(line.text.strip())]
    rows = (Row(line, cells) for line in lines if any(cells := _rule_cells(line)))
    table = split_table(rows, lambda row: _is_rule_header(row.cells), lambda row: row.is_wide)
    if table.headers and not names_both_sides(table.names):
        raise table.headers[0].line.error(_UNKNOWN_HEADER)
    rules: dict[str, str] = {}
    for line, cells in table.body:
        wrong, right = _sides_of_rule(line, cells, table.names)
        if not (rules or table.headers) and _is_unknown_header(line, wrong, right, table.body[1:]):
            raise line.error(f"{_UNKNOWN_HEADER}; if this is a rule, put such a header above it")
        _check_line(line, wrong, right)
        if rules.setdefault(wrong, right) != right:
            raise line.error(f"an earlier rule already makes {wrong} into {rules[wrong]}")
    return rules


def read_rules(rules: Rules, encoding: str | None = None) -> dict[str, str]:
    """Return the right string for each wrong one, from a file, a mapping or pairs."""
    if isinstance(rules, str | os.PathLike):
        return _rules_of_file(rules, encoding)
    table: dict[str, str] = {}
    for rule in rules.items() if isinstance(rules, Mapping) else rules:
        if isinstance(rule, str) or [type(side) for side in rule] != [str, str]:
            raise TypeError(f"a rule must be a pair of strings, not {rule!r}")
        wrong, right = rule
        if not wrong or table.setdefault(wrong, right) != right:
            raise InputError(f"the rule {wrong!r} -> {right!r} is empty or contradicts another")
        check_rule(wrong, right)
    return table
