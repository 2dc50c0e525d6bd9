"""The short names that a document defines, as in 星河科技有限公司（以下简称“星河”）."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from chinese_nlp_plugin.decoding.nesting import longest_first
from chinese_nlp_plugin.results import Entity
from chinese_nlp_plugin.tagging.dictionary import Dictionary, is_pattern
from chinese_nlp_plugin.tagging.layout import Layout, View
from chinese_nlp_plugin.text.lexicon import segment

_DEFINITION = re.compile(
    r"[”」]? ?(?:[（(](?:[^（()）]{1,40}?[，,；;])?|[，,](?= ?以下)) ?"
    r"(?:(?:以下|下文|下)[简簡]?|[简簡])[称稱][为為作]?[：:]? ?"
    r"(?P<aliases>[^，,；;。：（()）\t\r\n]{2,60})(?=[，,；;。)）]|$)"
)
_QUOTED = re.compile('[“「"]([^“”「」"]+)[”」"]|(《[^《》]+》)')
_SHORT = 2  # An alias of this length may also be a part of a word, as 公司 is of 子公司.
_MOST_ALIASES = 1000  # Past this, the oldest are forgotten, so that a stream's memory stays flat.


class FullName(NamedTuple):
    """What an alias stands for."""

    name: str
    label: str


class _Definition(NamedTuple):
    start: int
    alias: str
    full: FullName


@dataclass(frozen=True)
class Aliases:
    """The aliases that a document has defined so far."""

    names: Mapping[str, FullName] = field(default_factory=dict)

    def after(self, passage: str, entities: Iterable[Entity]) -> Aliases:
        """Return these aliases and those that the passage defines for its ``entities``."""
        defined = {each.alias: each.full for each in _definitions(passage, entities)}
        if defined.items() <= self.names.items():
            return self
        earlier = [each for each in self.names.items() if each[0] not in defined]
        return Aliases(dict(earlier[-_MOST_ALIASES:]) | defined)

    def mentions(self, passage: str, entities: Sequence[Entity]) -> Iterator[Entity]:
        """Yield each mention of an alias, with the label of its full name and that name as value.

        An alias that the passage itself defines counts from its definition on.
        """
        known = self.after(passage, entities)
        if not known.names:
            return
        pending = _definitions(passage, entities)[::-1]
        names: dict[str, FullName | None] = {each.alias: None for each in pending}
        view, aliases = Layout(passage).view(), list(known.names)
        for span in known._dictionary.find(view):
            start, end = view.span_in_passage(span.start, span.end)
            while pending and pending[-1].start <= start:
                definition = pending.pop()
                names[definition.alias] = definition.full
            alias = aliases[int(span.label)]
            full = names.get(alias, known.names[alias])
            if full and not _is_in_a_word(view, span.start, span.end):
                yield Entity(start, end, passage[start:end], full.label, value=full.name)

    @cached_property
    def _dictionary(self) -> Dictionary:
        """A dictionary in which the label of each alias is its index."""
        return Dictionary({alias: str(index) for index, alias in enumerate(self.names)})


def may_define(passage: str) -> bool:
    """Whether the passage has the words that define an alias."""
    return _DEFINITION.search(passage) is not None


def _definitions(passage: str, entities: Iterable[Entity]) -> list[_Definition]:
    """Return the aliases that are defined right after an entity, in order."""
    found = []
    for end, entity in {each.end: each for each in longest_first(entities)[::-1]}.items():
        if definition := _DEFINITION.match(passage, end):
            full = FullName(entity.value or entity.text.replace("\n", ""), entity.label)
            quoted = ["".join(groups) for groups in _QUOTED.findall(definition["aliases"])]
            aliases = map(str.strip, quoted or re.split("、|或者?", definition["aliases"]))
            found += [_Definition(end, alias, full) for alias in aliases if _is_usable(alias)]
    return sorted(found)


def _is_usable(alias: str) -> bool:
    return sum(map(str.isalnum, alias)) >= _SHORT and alias.isprintable() and not is_pattern(alias)


def _is_in_a_word(view: View, start: int, end: int) -> bool:
    if end - start > _SHORT:
        return False
    first = max(0, start - 3)
    cuts = set(accumulate(map(len, segment(view.text[first : end + 3]).words), initial=first))
    return not {start, end} <= cuts
