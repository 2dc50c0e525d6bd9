"""Spelling corpora in any of their published formats, recognised by their contents."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from chinese_nlp_plugin.corpora.formats import bakeoff, sgml
from chinese_nlp_plugin.corpora.formats.json_records import is_json, json_objects, string_field
from chinese_nlp_plugin.corpora.records import Record, Report
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import Line, StrPath, read_lines
from chinese_nlp_plugin.text.annotations import Pair
from chinese_nlp_plugin.text.characters import HAN, HAN_RUN
from chinese_nlp_plugin.text.tables import is_header, unquoted

SOURCE_FIELDS = ("text", "src", "source", "original_text")
TARGET_FIELDS = ("corrected", "tgt", "target", "correct_text")

_PARTNERS = (("Input", "Truth"), ("input", "truth"), (".src", ".tgt"))
_ADJACENT, _SPACED = re.compile(f"[{HAN}]{{2}}"), re.compile(f"[{HAN}] [{HAN}]")


def halves(path: StrPath) -> tuple[Path, Path] | None:
    """The source file and the target file, if ``path`` is one of two that belong together."""
    path = Path(path)
    for source, target in _PARTNERS:
        for ours in (source, target):
            before, found, after = path.name.rpartition(ours)
            both = path.with_name(before + source + after), path.with_name(before + target + after)
            if found and all(half.is_file() for half in both):
                return both
    return None


def first_text(lines: Sequence[Line]) -> str:
    """The first line that is not blank."""
    return next((line.text for line in lines if line.text.strip()), "")


def unspaced(texts: Sequence[str]) -> list[str]:
    """The texts without spaces, if they are characters split by spaces; else as they are."""
    if any(map(_SPACED.search, texts)) and not any(map(_ADJACENT.search, texts)):
        return [text.replace(" ", "") for text in texts]
    return list(texts)


def _ends_in_pair(row: Sequence[str]) -> bool:
    """Whether the last two cells are nearly the same, as the halves of a line of verse are not."""
    if len(row) not in (2, 3) or len(row[-2]) != len(row[-1]):
        return False
    return 2 * sum(map(str.__eq__, row[-2], row[-1])) >= len(row[-1])


def _rows(texts: Sequence[str]) -> list[list[str]]:
    """The cells of each line. Commas or semicolons divide them if that gives pairs."""
    for delimiter in ",;":
        if all(delimiter in text and "\t" not in text and len(text) < 10_000 for text in texts):
            rows = [next(csv.reader([text], delimiter=delimiter)) for text in texts]
            if 2 * sum(map(_ends_in_pair, rows)) > len(rows):
                return rows
    return [unquoted(text.split("\t")) for text in texts]


def _read_columns(lines: Sequence[Line], report: Report) -> Iterator[Record[Pair]]:
    """``source TAB target``, perhaps after a count or an id. One column is clean text."""
    filled = [line for line in lines if line.text.strip()]
    rows = list(zip(filled, _rows([line.text.strip() for line in filled]), strict=True))
    width = Counter(len(row) for _, row in rows).most_common(1)[0][0] if rows else 0
    if width > 1 and (is_header(rows[0][1]) or re.fullmatch(r"[A-Za-z_\s]+", rows[0][0].text)):
        report.note(rows.pop(0)[0], "skipped: a header line")
    for line, row in rows:
        if len(row) != width or width > 3:
            raise line.error(f"expected {min(width, 3)} tab-separated columns, found {len(row)}")
        yield Record(Pair(row[-min(width, 2)].strip(), row[-1].strip()), line)


def _read_parallel(sources: Sequence[Line], targets: Sequence[Line]) -> Iterator[Record[Pair]]:
    if len(sources) != len(targets):
        extra = max(sources, targets, key=len)[min(len(sources), len(targets))]
        raise extra.error("the other half of the corpus ends before this line")
    for source, target in zip(sources, targets, strict=True):
        yield Record(Pair(source.text.strip(), target.text.strip()), source)


def _read_any(path: StrPath, report: Report, encoding: str | None) -> Iterator[Record[Pair]]:
    if sgml.is_sgml(first_text(lines := read_lines(path, encoding, errors="replace"))):
        yield from sgml.read_sgml(lines, report)
        return
    if any("\ufffd" in line.text for line in lines):  # Only SGML may have bad bytes.
        lines = read_lines(path, encoding)
    first, both = first_text(lines), halves(path)
    if bakeoff.INPUT.fullmatch(first) or bakeoff.TRUTH.fullmatch(first):
        if both is None:
            raise InputError(f"{path}: its other half, *Input* or *Truth*, must stand beside it")
        inputs, truths = (read_lines(half, encoding) for half in both)
        yield from bakeoff.join(bakeoff.read_inputs(inputs), bakeoff.read_truths(truths))
    elif is_json(lines):
        for line, value in json_objects(lines):
            text = string_field(line, value, *SOURCE_FIELDS)
            yield Record(Pair(text, string_field(line, value, *TARGET_FIELDS)), line)
    elif both is not None and ".src" in both[0].name:
        yield from _read_parallel(*(read_lines(half, encoding) for half in both))
    else:
        yield from _read_columns(lines, report)


def read_pairs(path: StrPath, report: Report, encoding: str | None = None) -> list[Record[Pair]]:
    """The pairs of a corpus. Each line of a file of plain text is paired with itself."""
    records = list(_read_any(path, report, encoding))
    if not records:
        raise InputError(f"{path}: there are no sentences in this file")
    texts = unspaced([record.example.text for record in records])
    corrected = unspaced([record.example.corrected for record in records])
    return [
        Record(Pair(*pair), record.line, record.article)
        for record, *pair in zip(records, texts, corrected, strict=True)
    ]


def read_clean_text(
    path: StrPath, report: Report, encoding: str | None = None
) -> list[Record[Pair]]:
    """Text to corrupt: plain lines, JSON objects with a text, or every file of a folder."""
    if Path(path).is_dir():
        inside = (
            file.relative_to(path) for file in sorted(Path(path).rglob("*")) if file.is_file()
        )
        visible = [file for file in inside if not any(part[0] == "." for part in file.parts)]
        return [r for file in visible for r in read_clean_text(Path(path, file), report, encoding)]
    lines = read_lines(path, encoding)
    if is_json(lines):
        fields = TARGET_FIELDS + SOURCE_FIELDS
        found = [(line, string_field(line, value, *fields)) for line, value in json_objects(lines)]
    else:
        found = [(line, line.text.strip()) for line in lines if line.text.strip()]
    records = []
    for (line, _), text in zip(found, unspaced([text for _, text in found]), strict=True):
        if HAN_RUN.search(text):
            records.append(Record(Pair(text, text), line))
        else:
            report.note(line, "dropped: clean text with no Han character")
    return records
