"""A file of the user's names: a name and its label on each row."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import Line, StrPath, read_lines
from chinese_nlp_plugin.files.list_items import bare_item
from chinese_nlp_plugin.files.tables import Row, is_csv, read_rows, split_table, usual_delimiter
from chinese_nlp_plugin.tagging.dictionary import refuse_pattern

DEFAULT_LABEL = "NAME"  # For a file that lists names only.

_USUAL_LABEL = re.compile(
    "PER(SON)?|LOC(ATION)?|ORG(ANI[SZ]ATION)?|GPE|MISC|PRODUCT|BRAND|COMPANY|EVENT"
    "|人[名物员]|地[名点點址区]|(组织|組織|机构|機構|公司|企业|[产產]品|品牌|项目|作品|药品)名?"
    "|城市|国家|学校|部门|职[位务]|疾病|症状|药物|[术術][语語]"
)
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
# Without a delimiter: a name, then perhaps jieba's frequency, then a label.
_SPACED = re.compile(r"(.*\S)\s+([A-Z_.-]+|[a-z]{1,4})|(\S+)\s+(\S+)")
_OTHER_SEPARATOR = re.compile(r"[^\x00-\x7f]\s*([:：=→]|[-=]>|/(?=[A-Za-z]+$))")
_FREQUENCY = re.compile(r"(?<=[^\x00-\x7f])\s+\d+(?=\s|$)")


def read_dictionary(path: StrPath) -> dict[str, str]:
    """Return the label of each name in a file of TSV or CSV, or with spaces before its labels."""
    lines = [line for line in read_lines(path) if not _COMMENT.match(line.text)]
    all_rows = _rows([_without_decoration(line) for line in lines])
    table = split_table(all_rows, lambda row: _columns(row.cells))
    rows, columns = table.body, _columns(table.names)
    if rows and not columns and _NAME_COLUMN.fullmatch("\t".join(rows[0].cells)):
        rows = rows[1:]
    if not rows:
        raise InputError("there are no names in this file", path)
    entries = [_entry(row, columns) for row in rows]
    has_labels = any(label for _, label in entries)
    if len(rows) == len(all_rows):  # There is no header.
        _check_separator(rows[0].line, entries)
    if has_labels and columns is None:
        _check_order(rows[0].line, entries)
    labels: dict[str, str] = {}
    for row, (name, label) in zip(rows, entries, strict=True):
        if not name or re.search(r"[\x00-\x1f]", name):
            raise row.line.error("a name must not be empty or hold a tab or a control character")
        refuse_pattern(name, row.line.file, row.line.number)
        if has_labels and len(label.split()) != 1:
            raise row.line.error(f"{name} needs a label of one word, not {label!r}")
        label = label or DEFAULT_LABEL
        if labels.setdefault(name, label) != label:
            raise row.line.error(f"an earlier line gives {name} the label {labels[name]}")
    return labels


def _without_decoration(line: Line) -> Line:
    """Return a line that is no row of a table, without its bullet or its note."""
    is_row = "\t" in line.text or is_csv([line])
    return line if is_row else replace(line, text=bare_item(line.text.strip()))


def _rows(lines: Sequence[Line]) -> list[Row]:
    """Return the rows, split by the first of the usual delimiters that most of them have."""
    if delimiter := usual_delimiter(lines, "\t,;，|") or ("," if is_csv(lines) else None):
        return list(read_rows(lines, delimiter))
    return _spaced_rows([line for line in lines if line.text.strip()])


def _spaced_rows(lines: Sequence[Line]) -> list[Row]:
    """Return rows of a name and a label if the last words look like labels, else of names."""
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


def _columns(header: Sequence[str]) -> tuple[int, int] | None:
    """Return the columns of the name and of the label, if these cells name both."""
    names = [at for at, cell in enumerate(header) if _NAME_COLUMN.fullmatch(cell)]
    labels = [at for at, cell in enumerate(header) if _LABEL_COLUMN.fullmatch(cell)]
    return (names[0], labels[0]) if names and labels else None


def _entry(row: Row, columns: tuple[int, int] | None) -> tuple[str, str]:
    """Return the name and the label of a row. Either may be empty."""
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


def _check_separator(first: Line, entries: Sequence[tuple[str, str]]) -> None:
    """Refuse a file in most of whose lines a colon or the like seems to stand before a label."""
    found = [match[1] for name, _ in entries if (match := _OTHER_SEPARATOR.search(name))]
    if 2 * len(found) > len(entries):
        raise first.error(
            f"split a name and its label by a tab or a comma, not by {found[0]}; "
            "if it is a part of the names, add a header that has name"
        )


def _check_order(first: Line, entries: Sequence[tuple[str, str]]) -> None:
    """Refuse a file whose labels seem to come first, or whose header is not known."""
    names, labels = zip(*entries, strict=True)
    is_heading = _LABEL_COLUMN.fullmatch(labels[0]) and not labels[0].isupper()
    is_header = is_heading or _NAME_COLUMN.fullmatch(names[0]) or _LABEL_COLUMN.fullmatch(names[0])
    if is_header and labels[0] not in labels[1:]:
        raise first.error("this header is not known: name the columns `name` and `label`")
    usual = [sum(bool(_USUAL_LABEL.fullmatch(c)) for c in column) for column in (names, labels)]
    if usual[0] > usual[1] and 3 * usual[0] >= len(entries):
        raise first.error("the labels seem to come first; add a header that has label and name")
