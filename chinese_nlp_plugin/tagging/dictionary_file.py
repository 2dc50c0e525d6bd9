"""A file of the user's names: a name and its label on each row."""

from __future__ import annotations

import re
from collections.abc import Sequence

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import Line, StrPath, read_lines
from chinese_nlp_plugin.text.tables import Row, is_csv, read_rows

DEFAULT_LABEL = "NAME"  # For a file that lists names only.

_USUAL_LABELS = frozenset({"PER", "LOC", "ORG"})
_NAME_COLUMN = re.compile(
    r"(name|entity|entities|word|term|text|phrase|keyword|pattern)s?([_ ](name|text))?"
    r"|(实体|實體)(名|名称|名稱)?|名[称稱字词詞]|姓名|(关键|關鍵|专有名|專有名)?[词詞][语語条條]?|[术術][语語]",
    re.IGNORECASE,
)
_LABEL_COLUMN = re.compile(
    r"(entity[_ ])?(label|type|tag|category|class|kind)s?"
    r"|(实体|實體)?([标標][签籤记記]|[类類][型别別]|分[类類])|[词詞]性",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"\s*#(\s|$|[^\t,]*$)")
_NUMBER = re.compile(r"[\d.]+")
_HEADER_WITHIN = 5  # Rows. Those above a header are a sheet's title.
# Without a delimiter: a name, then perhaps jieba's frequency, then a label.
_SPACED = re.compile(r"(.*\S)\s+([A-Z_.-]+|[a-z]{1,4})|(\S+)\s+(\S+)")
_FREQUENCY = re.compile(r"(?<=[^\x00-\x7f])\s+\d+(?=\s|$)")


def read_dictionary(path: StrPath) -> dict[str, str]:
    """The label of each name in a file of TSV or CSV, or with spaces before its labels."""
    rows = _rows([line for line in read_lines(path) if not _COMMENT.match(line.text)])
    rows, columns = _below_header(rows)
    if not rows:
        raise InputError(f"{path}: there are no names in this file")
    entries = [_entry(row, columns) for row in rows]
    has_labels = any(label for _, label in entries)
    if has_labels and columns is None:
        _check_order(rows[0].line, entries)
    labels: dict[str, str] = {}
    for row, (name, label) in zip(rows, entries, strict=True):
        if not name or re.search(r"[\x00-\x1f]", name):
            raise row.line.error("a name must not be empty or hold a tab or a control character")
        if has_labels and len(label.split()) != 1:
            raise row.line.error(f"{name} needs a label of one word, not {label!r}")
        label = label or DEFAULT_LABEL
        if labels.setdefault(name, label) != label:
            raise row.line.error(f"an earlier line gives {name} the label {labels[name]}")
    return labels


def _rows(lines: Sequence[Line]) -> list[Row]:
    """The rows, split by the first of the usual delimiters that most of them have."""
    filled = [line for line in lines if line.text.strip()]
    for delimiter in "\t,;，|":
        if 2 * sum(delimiter in line.text.strip() for line in filled) >= len(filled):
            return list(read_rows(lines, delimiter))
    if is_csv(lines):
        return list(read_rows(lines, ","))
    return _spaced_rows(filled)


def _spaced_rows(lines: Sequence[Line]) -> list[Row]:
    """Rows of a name and a label if a few labels recur or look like labels, else of names alone."""
    texts = [_FREQUENCY.sub("", line.text.strip()) for line in lines]
    matches = [_SPACED.fullmatch(text) for text in texts]
    labels = [match[2] or match[4] for match in matches if match]
    look_like_labels = all(match[2] or not match[4].isascii() for match in matches if match)
    if not look_like_labels and 2 * len(set(labels)) > len(labels):
        return [Row(line, [text]) for line, text in zip(lines, texts, strict=True)]
    return [
        Row(line, [cell for cell in match.groups() if cell] if match else [text])
        for line, text, match in zip(lines, texts, matches, strict=True)
    ]


def _below_header(rows: list[Row]) -> tuple[list[Row], tuple[int, int] | None]:
    """The rows of names, and the columns of the name and the label if a header gives them."""
    for number, header in enumerate(rows[:_HEADER_WITHIN]):
        names = [at for at, cell in enumerate(header.cells) if _NAME_COLUMN.fullmatch(cell)]
        labels = [at for at, cell in enumerate(header.cells) if _LABEL_COLUMN.fullmatch(cell)]
        if names and labels:
            below = [row for row in rows[number + 1 :] if row.cells != header.cells]
            return below, (names[0], labels[0])
    is_lone_header = rows and len(rows[0].cells) == 1 and _NAME_COLUMN.fullmatch(rows[0].cells[0])
    return rows[1:] if is_lone_header else rows, None


def _entry(row: Row, columns: tuple[int, int] | None) -> tuple[str, str]:
    """The name and the label of a row. Either may be empty."""
    if columns is not None:
        name, label = (row.cells[at] if at < len(row.cells) else "" for at in columns)
        return name, label
    cells = [cell for cell in row.cells if cell]
    if len(cells) > 2:  # A number is an id or a frequency.
        cells = [cell for cell in cells if not _NUMBER.fullmatch(cell)]
    elif _NUMBER.fullmatch(cells[-1]):
        cells = cells[:1]
    if not 1 <= len(cells) <= 2:
        raise row.line.error(
            "expected a name and a label; with more columns, add a header that has name and label"
        )
    return cells[0], "".join(cells[1:])


def _check_order(first: Line, entries: Sequence[tuple[str, str]]) -> None:
    """Refuse a file whose labels seem to come first."""
    if any(name in _USUAL_LABELS and label not in _USUAL_LABELS for name, label in entries):
        raise first.error("the labels seem to come first; add a header that has label and name")
