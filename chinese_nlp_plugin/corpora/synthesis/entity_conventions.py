"""Bringing corpora with other conventions to MSRA's, which has PER, LOC and ORG.

Where a corpus cannot say what MSRA would have marked, the span gets a partial label.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from chinese_nlp_plugin.decoding.nesting import families, in_order
from chinese_nlp_plugin.decoding.partial_labels import UNKNOWN, is_partial, partial_label
from chinese_nlp_plugin.decoding.tags import OUTSIDE
from chinese_nlp_plugin.results import Entity, Tagging

_PLACES = partial_label("LOC")
_MAYBE_PLACES = partial_label("LOC", OUTSIDE)
_NO_PERSON = partial_label("LOC", "ORG", OUTSIDE)

_TWO_PLACES = 4  # The fewest characters in which a corpus may have joined two places.
# MSRA marks no organisation that is only referred to, and no brackets of a title.
_NOT_A_NAME = re.compile(r"[本该我]?(股份|有限|总|分)?(公司|集团|银行|行|厂|所|院)|.*[《》].*")


@dataclass(frozen=True)
class Convention:
    """How a corpus differs from MSRA's."""

    labels: Mapping[str, str] = field(default_factory=dict)  # Ours for its own. O is no entity.
    unmarked: str = OUTSIDE  # What the text outside its entities may hold.
    joins_places: bool = False  # Whether 浙江省永嘉县 is one place. For MSRA it is two.
    marks_all_insides: bool = False  # Whether an entity with no inner name is known to have none.

    def apply(self, tagging: Tagging) -> Tagging:
        """Return the sentence with our labels."""
        entities: list[Entity] = []
        for outer, inside in families(tagging.entities):
            outer = replace(outer, label=self._label(outer))
            if is_partial(outer.label):
                entities.append(outer)
            elif outer.label != OUTSIDE:
                is_marked = inside or self.marks_all_insides
                entities += (
                    [outer, *inside] if is_marked else [outer, replace(outer, label=UNKNOWN)]
                )
        if self.unmarked != OUTSIDE:
            for start, end in _between(tagging):
                entities.append(Entity(start, end, tagging.text[start:end], self.unmarked))
        return Tagging(tagging.text, tuple(in_order(entities)))

    def _label(self, entity: Entity) -> str:
        label = self.labels.get(entity.label, entity.label)
        if label == "LOC" and self.joins_places and len(entity.text) >= _TWO_PLACES:
            return _PLACES
        if label == "ORG" and self.labels and _NOT_A_NAME.fullmatch(entity.text):
            return _NO_PERSON
        return label


def _between(tagging: Tagging) -> Iterator[tuple[int, int]]:
    """Yield the spans of the text that lie in no entity."""
    done = 0
    for outer, _ in families(tagging.entities):
        if done < outer.start:
            yield done, outer.start
        done = outer.end
    if done < len(tagging.text):
        yield done, len(tagging.text)


CONVENTIONS = {
    "msra": Convention(),
    "aishell": Convention(),
    "cnerta": Convention(marks_all_insides=True),
    "uner": Convention(joins_places=True),
    # An abbreviation or a brand has a part of speech that says nothing of its type.
    "pku": Convention(unmarked=_NO_PERSON, joins_places=True),
    "weibo": Convention(
        {"PER.NAM": "PER", "ORG.NAM": "ORG", "LOC.NAM": "LOC", "GPE.NAM": "LOC"}
        | dict.fromkeys(["PER.NOM", "ORG.NOM", "LOC.NOM", "GPE.NOM"], OUTSIDE)
    ),
    # Its places are birthplaces and nationalities only, and take in the words around them.
    "resume": Convention(
        {"NAME": "PER", "LOC": _MAYBE_PLACES, "CONT": _MAYBE_PLACES, "TITLE": _NO_PERSON}
        | dict.fromkeys(["EDU", "PRO", "RACE"], OUTSIDE),
        unmarked=_MAYBE_PLACES,
    ),
    # Its organisations include leagues and armies, its addresses run on, and it misses some names.
    "cluener": Convention(
        {"name": "PER", "company": "ORG", "position": OUTSIDE}
        | dict.fromkeys(["government", "organization", "address", "scene"], _NO_PERSON)
        | dict.fromkeys(["book", "game", "movie"], UNKNOWN),
        unmarked=_NO_PERSON,
    ),
}
