"""The format ``index``: a CSV table of the distinct names, the commonest first."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from chinese_nlp_plugin.documents.passages import Passage
from chinese_nlp_plugin.documents.records import Record
from chinese_nlp_plugin.engine.processed import Tagged
from chinese_nlp_plugin.engine.summary import Summary
from chinese_nlp_plugin.reports.names import printable
from chinese_nlp_plugin.reports.renderer import Renderer
from chinese_nlp_plugin.reports.spreadsheets import csv_rows
from chinese_nlp_plugin.results import Tagging


@dataclass
class _Entry:
    first_place: str
    labels: Counter[str] = field(default_factory=Counter)
    aliases: dict[str, None] = field(default_factory=dict)  # In the order of their first use.


class Index(Renderer[Tagging]):
    """Counts each name. An alias counts towards the full name that its document gave it."""

    _entries: dict[str, _Entry]

    def head(self) -> str:
        self._entries = {}
        return csv_rows([["name", "label", "count", "aliases", "first_place"]])

    def render(self, tagged: Tagged) -> str:
        for passage, tagging in tagged.pairs():
            for entity in tagging.entities:
                mention = entity.text.replace("\n", "")
                name = entity.value or mention
                if name not in self._entries:
                    self._entries[name] = _Entry(_place(tagged, passage, entity.start))
                self._entries[name].labels[entity.label] += 1
                if mention != name:
                    self._entries[name].aliases[mention] = None
        return ""

    def tail(self, summary: Summary) -> str:
        entries = sorted(self._entries.items(), key=lambda each: -each[1].labels.total())
        return csv_rows(_row(name, entry) for name, entry in entries)


def _row(name: str, entry: _Entry) -> list[str | int]:
    ((label, _),) = entry.labels.most_common(1)
    return [name, label, entry.labels.total(), "|".join(entry.aliases), entry.first_place]


def _place(tagged: Tagged, passage: Passage, at: int) -> str:
    document, name = tagged.document, printable(tagged.document.name)
    if isinstance(document, Record):
        row = f" row {document.row}" if document.row else ""
        return f"{name}{row} {document.field}".rstrip()
    if division := document.division(passage, at):
        return f"{name} {division.wording.en}"
    line, column = document.place(passage, at)
    return f"{name}:{line + tagged.first_line - 1}:{column}"
