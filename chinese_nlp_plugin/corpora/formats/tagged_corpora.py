"""Entity corpora in any of their published formats, recognised by their contents."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from chinese_nlp_plugin.corpora.formats.brackets import is_transcript, read_transcript
from chinese_nlp_plugin.corpora.formats.doccano import is_doccano, read_doccano
from chinese_nlp_plugin.corpora.formats.json_records import is_json, json_objects, string_field
from chinese_nlp_plugin.corpora.formats.label_studio import is_label_studio, read_label_studio
from chinese_nlp_plugin.corpora.formats.tag_columns import read_columns
from chinese_nlp_plugin.corpora.formats.word_tags import WORD, read_word_tags
from chinese_nlp_plugin.corpora.records import Record, Report
from chinese_nlp_plugin.decoding.nesting import in_order, longest_first, uncrossed
from chinese_nlp_plugin.decoding.partial_labels import UNKNOWN
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import Line, StrPath, read_lines, replacing_file
from chinese_nlp_plugin.results import Entity, Tagging

_SPAN_FIELDS = ("entities", "spans", "label", "labels", "entity")


def _spans(annotations: Any) -> Iterator[tuple[Any, Any, Any, Any]]:
    """Yield ``(start, end, label, text or None)`` for each span, in any of the usual layouts."""
    if isinstance(annotations, dict):  # CLUENER: label -> text -> spans, with inclusive ends.
        for label, names in annotations.items():
            for name, spans in names.items():
                yield from ((start, last + 1, label, name) for start, last in spans)
        return
    for span in annotations:
        if isinstance(span, dict):
            yield span["start"], span["end"], span.get("label", span.get("type")), span.get("text")
        elif len(span) == 4:  # CNERTA
            start, end, name, label = span
            yield start, end, label, name
        else:
            start, end, label = span
            yield start, end, label, None


def parse_tagging(line: Line, value: dict[str, Any], report: Report) -> Tagging:
    """Return one JSON object's text and entities, which may nest."""
    text = string_field(line, value, "text", "sentence")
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
    entities = [Entity(start, end, text[start:end], label) for start, end, label, _ in spans]
    return Tagging(text, tuple(in_order(_compatible(line, entities, report))))


def _compatible(line: Line, entities: list[Entity], report: Report) -> list[Entity]:
    """Drop the shorter of two entities that cross, and the second of two with one span."""
    labelled = {(entity.start, entity.end) for entity in entities if entity.label != UNKNOWN}
    # These say that the inside of another entity is not marked, so they share its span.
    marks = {e for e in entities if e.label == UNKNOWN and (e.start, e.end) in labelled}
    others = [entity for entity in entities if entity not in marks]
    kept = list(uncrossed(longest_first(others)))
    if len(kept) < len(others):
        for entity in (Counter(others) - Counter(kept)).elements():
            report.note(line, "dropped: an entity crosses or repeats another", entity.text)
    spans = {(entity.start, entity.end) for entity in kept}
    return kept + [mark for mark in marks if (mark.start, mark.end) in spans]


def read_taggings(
    path: StrPath, report: Report, encoding: str | None = None, repair: bool = True
) -> list[Record[Tagging]]:
    """Return the sentences of a corpus, with their entities."""
    lines = read_lines(path, encoding)
    words = [word for line in lines[:1000] for word in line.text.split()]
    if not any(line.text.strip() for line in lines):
        raise InputError("there are no sentences in this file", path)
    if is_json(lines):
        objects = list(json_objects(lines))
        if is_label_studio(objects):
            objects = list(read_label_studio(objects, report))
        elif is_doccano(objects):
            objects = list(read_doccano(objects, report))
        return [Record(parse_tagging(line, value, report), line) for line, value in objects]
    if is_transcript(lines):
        return list(read_transcript(lines))
    if 3 * sum(bool(WORD.fullmatch(word)) for word in words) > 2 * len(words):
        return list(read_word_tags(lines, report))
    return list(read_columns(lines, report, repair))


def write_taggings(path: StrPath, taggings: Iterable[Tagging]) -> None:
    """Write JSON Lines with ``[start, end, label]`` triples, all or nothing."""
    with replacing_file(path) as file:
        for tagging in taggings:
            spans = [(entity.start, entity.end, entity.label) for entity in tagging.entities]
            line = json.dumps({"text": tagging.text, "entities": spans}, ensure_ascii=False)
            file.write(f"{line}\n".encode())
