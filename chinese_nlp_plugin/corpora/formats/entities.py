"""Entity corpora in any of their published formats, recognised by their contents."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from chinese_nlp_plugin.corpora.formats.json_records import is_json, json_objects, string_field
from chinese_nlp_plugin.corpora.formats.tag_columns import read_columns
from chinese_nlp_plugin.corpora.formats.word_tags import WORD, read_word_tags
from chinese_nlp_plugin.corpora.records import Record, Report
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import Line, StrPath, read_lines
from chinese_nlp_plugin.text.annotations import Entity, Tagging

_SPAN_FIELDS = ("entities", "spans", "label", "labels")


def _spans(annotations: Any) -> Iterator[tuple[Any, Any, Any, Any]]:
    """``(start, end, label, text or None)`` from any of three layouts."""
    if isinstance(annotations, dict):  # CLUENER: label -> text -> spans, with inclusive ends.
        for label, names in annotations.items():
            for name, spans in names.items():
                yield from ((start, last + 1, label, name) for start, last in spans)
        return
    for span in annotations:
        if isinstance(span, dict):
            yield span["start"], span["end"], span.get("label", span.get("type")), span.get("text")
        else:
            start, end, label = span
            yield start, end, label, None


def parse_tagging(line: Line, value: dict[str, Any], report: Report) -> Tagging:
    """One JSON object's text and entities. Of two that overlap, the longer is kept."""
    text = string_field(line, value, "text")
    try:
        spans = list(_spans(next(value[name] for name in _SPAN_FIELDS if name in value)))
    except (StopIteration, AttributeError, KeyError, TypeError, ValueError):
        raise line.error('expected "entities": [{"start": 0, "end": 2, "label": "PER"}]') from None
    for start, end, label, name in spans:
        if not (type(start) is type(end) is int and 0 <= start < end <= len(text)):
            raise line.error(f"the span {start}:{end} is not within the text")
        if not isinstance(label, str) or label.split() != [label]:
            raise line.error(f"the label {label!r} must be one word")
        if name is not None and name != text[start:end]:
            raise line.error(f"the span {start}:{end} reads {text[start:end]!r}, not {name!r}")
    entities, taken = [], set[int]()
    for start, end, label, _ in sorted(spans, key=lambda span: span[0] - span[1]):
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            entities.append(Entity(start, end, text[start:end], label))
        else:
            report.note(line, "dropped: an entity overlaps a longer one", text[start:end])
    return Tagging(text, tuple(sorted(entities, key=lambda entity: entity.start)))


def read_taggings(
    path: StrPath, report: Report, encoding: str | None = None, repair: bool = True
) -> list[Record[Tagging]]:
    """The sentences of a corpus, with their entities."""
    lines = read_lines(path, encoding)
    words = [word for line in lines[:1000] for word in line.text.split()]
    if not any(line.text.strip() for line in lines):
        raise InputError(f"{path}: there are no sentences in this file")
    if is_json(lines):
        return [Record(parse_tagging(line, v, report), line) for line, v in json_objects(lines)]
    if 3 * sum(bool(WORD.fullmatch(word)) for word in words) > 2 * len(words):
        return list(read_word_tags(lines, report))
    return list(read_columns(lines, report, repair))
