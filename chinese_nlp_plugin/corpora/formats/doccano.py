"""doccano's JSON Lines, from a project of sequence labelling or of slot filling."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from chinese_nlp_plugin.corpora.formats.json_records import string_field
from chinese_nlp_plugin.corpora.formats.marked_spans import (
    IN_UTF16,
    NOT_ENTITIES,
    JsonObject,
    Span,
    tidy_object,
    utf16_offsets,
)
from chinese_nlp_plugin.corpora.records import Report
from chinese_nlp_plugin.files import Line

_SPAN_FIELDS = ("entities", "label", "labels", "annotations")


def _annotations(example: dict[str, Any]) -> list[Any] | None:
    fields = (example.get(name) for name in _SPAN_FIELDS)
    return next((field for field in fields if isinstance(field, list)), None)


def is_doccano(objects: Sequence[JsonObject]) -> bool:
    """Whether any object has a field that tells doccano's spans from anyone's triples."""
    return any(
        "Comments" in example
        or "annotation_approver" in example
        or (isinstance(example.get("data"), str) and "text" not in example and "label" in example)
        or any(isinstance(s, dict) and "start_offset" in s for s in _annotations(example) or ())
        for _, example in objects
    )


def read_doccano(objects: Sequence[JsonObject], report: Report) -> Iterator[JsonObject]:
    """Each example in our own layout."""
    for line, example in objects:
        text, marked = string_field(line, example, "text", "data"), _spans(line, example)
        offsets, spans = utf16_offsets(text), []
        for start, end, label in marked:
            if not (start in offsets and end in offsets and start < end):
                raise line.error(f"the span {start}:{end}, in UTF-16 units, is not within the text")
            spans.append((offsets[start], offsets[end], label))
        if spans != marked:
            report.note(line, IN_UTF16)
        if not spans:
            report.note(line, "kept: no entity, though perhaps nobody has labelled it yet")
        if example.get("relations") or example.get("cats"):
            report.note(line, NOT_ENTITIES)
        yield tidy_object(line, text, spans, report)


def _spans(line: Line, example: dict[str, Any]) -> list[Span]:
    if (annotations := _annotations(example)) is None:
        raise line.error('expected a list of spans named "label" or "entities"')
    spans = []
    for span in annotations:
        match span:
            case [int(start), int(end), str(label)]:
                spans.append((start, end, label))
            case {"start_offset": int(start), "end_offset": int(end), "label": str(label)}:
                spans.append((start, end, label))
            case {"start_offset": _, "label": int()}:
                raise line.error("the labels are numbers: export them from doccano as text")
            case _:
                raise line.error(f"expected a span with a start, an end and a label, not {span!r}")
    return spans
