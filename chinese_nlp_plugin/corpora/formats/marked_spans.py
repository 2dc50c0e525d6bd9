"""Spans that a person marked in a browser, which doccano's and Label Studio's exports share."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate
from typing import Any

from chinese_nlp_plugin.corpora.records import Report
from chinese_nlp_plugin.files import Line

Span = tuple[int, int, str]  # A start, an end and a label.
JsonObject = tuple[Line, dict[str, Any]]

IN_UTF16 = "repaired: offsets that count an emoji or a rare character as two"
NOT_ENTITIES = "skipped: relations, or other marks that are not entities"


def utf16_offsets(text: str) -> dict[int, int]:
    """Map each offset in UTF-16 units, the text's end included, to its offset in code points."""
    units = accumulate((2 if ord(character) > 0xFFFF else 1 for character in text), initial=0)
    return {unit: at for at, unit in enumerate(units)}


def tidy_object(line: Line, text: str, spans: Iterable[Span], report: Report) -> JsonObject:
    """Return the text and its spans in our own layout, with white space trimmed off the spans."""
    entities = []
    for start, end, label in spans:
        marked, one_word = text[start:end], "_".join(label.split())
        if not (name := marked.strip()):
            report.note(line, "dropped: a span of white space")
            continue
        if name != marked:
            report.note(line, "repaired: white space at the end of a span", name)
        if one_word != label:
            report.note(line, "repaired: a label with a space", one_word)
        start += marked.index(name)
        entities.append((start, start + len(name), one_word))
    return line, {"text": text, "entities": entities}
