"""The format ``records``: an object for each document, or for each value of a data file."""

from __future__ import annotations

from dataclasses import replace
from itertools import accumulate

from chinese_nlp_plugin.documents.formats.data import DataDocument
from chinese_nlp_plugin.documents.records import Record
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.engine.processed import Tagged
from chinese_nlp_plugin.reports.jsonl import json_line
from chinese_nlp_plugin.reports.names import valid_unicode
from chinese_nlp_plugin.reports.renderer import Renderer
from chinese_nlp_plugin.results import Tagging


class Records(Renderer[Tagging]):
    def render(self, tagged: Tagged) -> str:
        document = tagged.document
        fields: dict[str, object] = {"file": valid_unicode(document.name)}
        if isinstance(document, Record):
            fields |= {"row": document.row, "field": document.field, **document.kept}
        return json_line(fields | vars(_as_one_text(tagged)))


def _as_one_text(tagged: Tagged) -> Tagging:
    """Return the entities of a text file in its source, and of any other in its passages joined."""
    document, pairs = tagged.document, tagged.pairs()
    # A notebook is a data file whose source is full of escapes.
    if isinstance(document, TextDocument) and not isinstance(document, DataDocument):
        text = document.source
        placed = [(p.source_span(e.start, e.end), e) for p, found in pairs for e in found.entities]
    else:
        text = "\n".join(passage.text for passage, _ in pairs)
        starts = accumulate((len(passage.text) + 1 for passage, _ in pairs), initial=0)
        placed = [
            ((at + entity.start, at + entity.end), entity)
            for at, found in zip(starts, tagged.results, strict=False)
            for entity in found.entities
        ]
    placed.sort(key=lambda each: (each[0][0], -each[0][1]))
    return Tagging(text, tuple(replace(e, start=a, end=b, text=text[a:b]) for (a, b), e in placed))
