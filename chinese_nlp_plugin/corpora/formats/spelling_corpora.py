"""Spelling corpora in any of their published formats, and clean text to corrupt."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from chinese_nlp_plugin.corpora.formats import bakeoff, pair_tables, sgml
from chinese_nlp_plugin.corpora.formats.json_records import is_json, json_objects, string_field
from chinese_nlp_plugin.corpora.formats.plain_text import read_plain, refuse_tagged_text
from chinese_nlp_plugin.corpora.records import Record, Report
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import Line, StrPath, read_lines
from chinese_nlp_plugin.text.characters import HAN, HAN_RUN
from chinese_nlp_plugin.text.differences import Pair

SOURCE_FIELDS = ("text", "src", "source", "original_text")
TARGET_FIELDS = ("corrected", "tgt", "target", "correct_text")

_PARTNERS = (("Input", "Truth"), ("input", "truth"), (".src", ".tgt"))
_ADJACENT, _SPACED = re.compile(f"[{HAN}]{{2}}"), re.compile(f"[{HAN}] [{HAN}]")


def halves(path: StrPath) -> tuple[Path, Path] | None:
    """Return the source file and the target file, if ``path`` is one of such a pair."""
    path = Path(path)
    for source, target in _PARTNERS:
        for ours in (source, target):
            before, found, after = path.name.rpartition(ours)
            both = path.with_name(before + source + after), path.with_name(before + target + after)
            if found and all(half.is_file() for half in both):
                return both
    return None


def first_text(lines: Sequence[Line]) -> str:
    """Return the first line that is not blank."""
    return next((line.text for line in lines if line.text.strip()), "")


def unspaced(texts: Sequence[str]) -> list[str]:
    """Return the texts without spaces, if they are characters split by spaces; else as they are."""
    if any(map(_SPACED.search, texts)) and not any(map(_ADJACENT.search, texts)):
        return [text.replace(" ", "") for text in texts]
    return list(texts)


def _read_parallel(sources: Sequence[Line], targets: Sequence[Line]) -> Iterator[Record[Pair]]:
    if len(sources) != len(targets):
        extra = max(sources, targets, key=len)[min(len(sources), len(targets))]
        raise extra.error("the other half of the corpus ends before this line")
    for source, target in zip(sources, targets, strict=True):
        yield Record(Pair(source.text.strip(), target.text.strip()), source)


def _read_bakeoff(path: StrPath, encoding: str | None) -> Iterator[Record[Pair]]:
    both = halves(path)
    if both is None:
        raise InputError("its other half, *Input* or *Truth*, must stand beside it", path)
    inputs = bakeoff.read_inputs(read_lines(both[0], encoding))
    return bakeoff.join(inputs, bakeoff.read_truths(read_lines(both[1], encoding)))


def _read_json(lines: Sequence[Line], as_clean_text: bool) -> Iterator[Record[Pair]]:
    for line, value in json_objects(lines):
        if as_clean_text:
            text = corrected = string_field(line, value, *TARGET_FIELDS, *SOURCE_FIELDS)
        else:
            text = string_field(line, value, *SOURCE_FIELDS)
            corrected = string_field(line, value, *TARGET_FIELDS)
        yield Record(Pair(text, corrected), line)


def _read_text_columns(table: pair_tables.PairTable, report: Report) -> Iterator[Record[Pair]]:
    """Yield each cell of a table that holds sentences but no corrections, as clean text."""
    for title in table.titles:
        yield from (Record(Pair(cell, cell), title.line) for cell in title.cells if cell)
    if table.header:
        report.note(table.header.line, "skipped: a header line")
    for line, cells in table.body:
        sentences = [cell for cell in cells if HAN_RUN.search(cell)] or cells[:1]
        yield from (Record(Pair(cell, cell), line) for cell in sentences)


def _read_any(
    path: StrPath, report: Report, encoding: str | None, as_clean_text: bool
) -> Iterator[Record[Pair]]:
    """Return the pairs of a file in any format. Clean text needs no corrections beside it."""
    lines = read_lines(path, encoding, errors="replace")
    if sgml.is_sgml(lines):
        return sgml.read_sgml(lines, report)
    if any("\ufffd" in line.text for line in lines):  # Only SGML may have bad bytes.
        lines = read_lines(path, encoding)
    first, both = first_text(lines), halves(path)
    if bakeoff.INPUT.fullmatch(first) or bakeoff.TRUTH.fullmatch(first):
        return _read_bakeoff(path, encoding)
    if is_json(lines):
        return _read_json(lines, as_clean_text)
    if both is not None and ".src" in both[0].name:
        return _read_parallel(read_lines(both[0], encoding), read_lines(both[1], encoding))
    refuse_tagged_text(lines)
    table = pair_tables.find_table(lines)
    if table is None:
        return read_plain(lines, report, allow_tabs=as_clean_text)
    if as_clean_text and not table.possible_pairs():
        return _read_text_columns(table, report)
    return pair_tables.read_table(table, report)


def read_pairs(path: StrPath, report: Report, encoding: str | None = None) -> list[Record[Pair]]:
    """Return the pairs of a corpus. Each line of a file of plain text is paired with itself."""
    records = list(_read_any(path, report, encoding, as_clean_text=False))
    if not records:
        raise InputError("there are no sentences in this file", path)
    texts = unspaced([record.example.text for record in records])
    corrections = unspaced([record.example.corrected for record in records])
    return [
        replace(record, example=Pair(text, corrected))
        for record, text, corrected in zip(records, texts, corrections, strict=True)
    ]


def read_clean_text(
    path: StrPath, report: Report, encoding: str | None = None
) -> list[Record[Pair]]:
    """Return the text of a file, or of every file of a folder. Of a pair, take the correction."""
    if Path(path).is_dir():
        files = _visible_files(Path(path))
        return [record for file in files for record in read_clean_text(file, report, encoding)]
    records = list(_read_any(path, report, encoding, as_clean_text=True))
    texts = unspaced([record.example.corrected for record in records])
    kept = []
    for record, text in zip(records, texts, strict=True):
        if HAN_RUN.search(text):
            kept.append(replace(record, example=Pair(text, text)))
        else:
            report.note(record.line, "dropped: clean text with no Han character")
    return kept


def _visible_files(folder: Path) -> Iterator[Path]:
    for file in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
        if file.is_file() and not is_hidden:
            yield file
