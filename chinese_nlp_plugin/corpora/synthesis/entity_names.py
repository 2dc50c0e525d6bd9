"""A store of names, from which sentences get other names and layouts get their items."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from chinese_nlp_plugin.decoding.nesting import families
from chinese_nlp_plugin.decoding.partial_labels import is_partial
from chinese_nlp_plugin.decoding.tags import OUTSIDE
from chinese_nlp_plugin.results import Entity, Tagging

_FROM_SENTENCES = 0.4  # The chance that a name is taken from the sentences, not from the list.


def joined(parts: Iterable[Tagging | str]) -> Tagging:
    """Join texts into one, with all their entities."""
    text = ""
    entities: list[Entity] = []
    for part in parts:
        if isinstance(part, Tagging):
            entities += _moved(part.entities, len(text))
        text += part if isinstance(part, str) else part.text
    return Tagging(text, tuple(entities))


def _moved(entities: Iterable[Entity], by: int) -> tuple[Entity, ...]:
    return tuple(replace(each, start=each.start + by, end=each.end + by) for each in entities)


def _bare(outer: Entity, inside: Sequence[Entity]) -> Tagging:
    """Return an entity as a text of its own, with the entities inside it."""
    return Tagging(outer.text, _moved([outer, *inside], -outer.start))


def _is_full_name(entity: Entity) -> bool:
    """Whether the name can be swapped. One character fits only where it stands."""
    return len(entity.text) > 1 and not is_partial(entity.label)


class NameStore:
    """The distinct names of some sentences, and a list of more, by label.

    An entry of the list is a phrase, and has the label of its first entity. One without an entity
    is an ordinary word, and has the label ``O``.
    """

    def __init__(self, sentences: Iterable[Tagging], listed: Iterable[Tagging]) -> None:
        seen: dict[str, Tagging] = {}
        for sentence in sentences:
            for outer, inside in families(sentence.entities):
                if _is_full_name(outer) and outer.text not in seen:
                    seen[outer.text] = _bare(outer, inside)
        self._seen, self._listed = _by_label(seen.values()), _by_label(listed)
        self.labels = sorted(self._seen)

    def has(self, label: str) -> bool:
        """Whether there is a name with this label to draw."""
        return label in self._seen or (label == OUTSIDE and label in self._listed)

    def draw(self, label: str, rng: random.Random) -> Tagging:
        """Return a random name with this label."""
        seen, listed = self._seen.get(label), self._listed.get(label)
        if seen and (not listed or rng.random() < _FROM_SENTENCES):
            return rng.choice(seen)
        return rng.choice(self._listed[label])

    def swapped(self, sentence: Tagging, rng: random.Random) -> Tagging:
        """Swap the names for others of the same labels. A name that recurs still recurs."""
        parts: list[Tagging | str] = []
        swaps: dict[tuple[str, str], Tagging] = {}
        done = 0
        for outer, inside in families(sentence.entities):
            name = _bare(outer, inside)
            if _is_full_name(outer) and self.has(outer.label):
                name = swaps.setdefault((outer.text, outer.label), self.draw(outer.label, rng))
            parts += sentence.text[done : outer.start], name
            done = outer.end
        return joined([*parts, sentence.text[done:]])


def _by_label(phrases: Iterable[Tagging]) -> dict[str, list[Tagging]]:
    found = defaultdict(list)
    for phrase in phrases:
        found[phrase.entities[0].label if phrase.entities else OUTSIDE].append(phrase)
    return dict(found)
