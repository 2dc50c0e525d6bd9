"""The rule for each label."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from chinese_nlp_plugin.decoding.nesting import disjoint, longest_first
from chinese_nlp_plugin.results import Entity
from chinese_nlp_plugin.tagging.values import citations, dates, identifiers, sums
from chinese_nlp_plugin.tagging.values.value import Value
from chinese_nlp_plugin.text.numerals import TO_ASCII
from chinese_nlp_plugin.text.reading import Reading, read

FINDERS: dict[str, Callable[[Reading], Iterator[Value]]] = {
    "DATE": dates.dates,
    "TIME": dates.times,
    "MONEY": sums.sums,
    "PERCENT": sums.percentages,
    "PHONE": identifiers.phones,
    "EMAIL": identifiers.emails,
    "ID": identifiers.ids,
    "CASE": citations.case_numbers,
    "LAW": citations.laws,
}


def find_values(passage: str, labels: Collection[str]) -> list[Entity]:
    """Return the entities with these labels. Of two that overlap, the longer is kept."""
    if not labels:
        return []
    reading = read(passage)
    reading = replace(reading, text=reading.text.translate(TO_ASCII))
    entities = []
    for label in labels:
        for found in FINDERS[label](reading):
            start, end = reading.span_in_passage(found.start, found.end)
            entities.append(Entity(start, end, passage[start:end], label, value=found.normal_form))
    return list(disjoint(longest_first(entities)))
