"""doccano's JSON Lines, from a project of sequence labelling or of slot filling."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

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
from chinese_nlp_plugin.text.lexicon import dictionary

IN_GRAPHEMES = "repaired: offsets that count CRLF or a compound emoji as one"
# What doccano's option "count grapheme clusters as one character" counts as one.
_GRAPHEME = re.compile(
    "\r\n|[\U0001f1e6-\U0001f1ff]{2}"
    "|.(?:[\u0300-\u036f\u20e3\ufe00-\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.)*",
    re.DOTALL,
)


class _Example(NamedTuple):
    """A text's spans in code points, under each of doccano's two ways of counting.

    A span that does not lie within the text is None.
    """

    text: str
    by_units: list[Span | None]
    by_graphemes: list[Span | None]


def _annotations(example: dict[str, Any]) -> list[Any] | None:
    """Return the list of spans. An export also holds the columns of the file that was imported."""
    has_more_than_spans = "relations" in example or "cats" in example
    names = ("entities",) if has_more_than_spans else ("label", "labels", "entities", "annotations")
    fields = (example.get(name) for name in names)
    lists = (field for field in fields if isinstance(field, list))
    return next((each for each in lists if not any(isinstance(item, str) for item in each)), None)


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
    """Yield each example in our own layout."""
    examples = [_placed(line, value) for line, value in objects]
    lead = _lead_of_graphemes(examples)
    for (line, value), (text, by_units, by_graphemes) in zip(objects, examples, strict=True):
        if not lead and "\r\n" in text and by_units != by_graphemes:
            report.note(line, "dropped: the export does not show whether CRLF counts as one or two")
            continue
        marked, placed = _spans(line, value), by_graphemes if lead > 0 else by_units
        for (start, end, label), span in zip(marked, placed, strict=True):
            if span is None:
                report.note(
                    line, "dropped: a span is not within the text", f"{start}:{end} {label}"
                )
        if any(span and span != old for span, old in zip(placed, marked, strict=True)):
            report.note(line, IN_GRAPHEMES if lead > 0 else IN_UTF16)
        if not marked:
            report.note(line, "kept: no entity, though perhaps nobody has labelled it yet")
        if value.get("relations") or value.get("cats"):
            report.note(line, NOT_ENTITIES)
        yield tidy_object(line, text, filter(None, placed), report)


def _placed(line: Line, value: dict[str, Any]) -> _Example:
    text, marked = string_field(line, value, "text", "data"), _spans(line, value)

    def in_code_points(at: dict[int, int]) -> list[Span | None]:
        return [
            (at[start], at[end], label) if start < end and start in at and end in at else None
            for start, end, label in marked
        ]

    graphemes = dict(enumerate([0, *(grapheme.end() for grapheme in _GRAPHEME.finditer(text))]))
    return _Example(text, in_code_points(utf16_offsets(text)), in_code_points(graphemes))


def _lead_of_graphemes(examples: Sequence[_Example]) -> int:
    """Return how much better the spans fit if offsets count graphemes, and not UTF-16 units.

    An export does not say which it counts. A span fits if it lies within the text and has no mark
    or space at its ends, and more so if it is a word, or is marked where the two counts agree.
    """
    pairs = [
        (each.text, old, new)
        for each in examples
        for old, new in zip(each.by_units, each.by_graphemes, strict=True)
    ]
    known = {text[span[0] : span[1]] for text, span, other in pairs if span and span == other}

    def fit(text: str, span: Span | None) -> int:
        if span is None:
            return -1
        name = text[span[0] : span[1]]
        return (name[0] + name[-1]).isalnum() + (name in known or name in dictionary().counts)

    return sum(fit(text, new) - fit(text, old) for text, old, new in pairs if new != old)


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
