"""Labelling anonymised names, such as 张某某, which corpora and taggers often cut to the surname.

A teacher reads the text with ordinary characters in place of each mask. So it decides from the
context that 敏 belongs to the name in 王某敏是合伙人, and that 在 does not in 王某在家.
"""

from __future__ import annotations

import re
from dataclasses import replace

from chinese_nlp_plugin.decoding.nesting import families, in_order
from chinese_nlp_plugin.decoding.partial_labels import UNKNOWN
from chinese_nlp_plugin.results import Entity, Tagging

# 某 that may hide a name, with the stem or the digit that tells two people apart.
_MASK = re.compile(
    r"(?:某某+|某(?![些种个项类]))"
    r"(?:[甲乙丙丁戊己庚辛壬癸]|[1-9](?![\d.,%％万千元年月日时点次人名个岁张辆克]))?"
)
_STAND_INS = "伟明华强"  # Each is a given name by itself, and also begins longer ones.


def unmasked(text: str) -> str:
    """Return a text of the same length, with the characters of a given name for each mask."""
    return _MASK.sub(lambda mask: (_STAND_INS * len(mask[0]))[: len(mask[0])], text)


def masked_again(text: str, labelled: Tagging) -> Tagging:
    """Put the labels of ``unmasked(text)`` on ``text``.

    A name that may be an artefact of the stand-ins gets a partial label.
    """
    masks = [mask.span() for mask in _MASK.finditer(text)]
    entities: list[Entity] = []
    for outer, inside in families(labelled.entities):
        touched = [(start, end) for start, end in masks if start < outer.end and outer.start <= end]
        if all(_holds_mask(outer, *mask) for mask in touched):
            entities += [outer, *inside]
        else:
            entities.append(replace(outer, label=UNKNOWN))
    return Tagging(text, tuple(replace(e, text=text[e.start : e.end]) for e in entities))


def _holds_mask(name: Entity, start: int, end: int) -> bool:
    """Whether the mask at ``[start:end]`` stands where such a name can have one."""
    if name.start == end:
        return True  # The name only follows the mask.
    if name.label == "PER":  # 王某敏 keeps a character of the given name, but 王某某 keeps none.
        return name.start < start and 0 <= name.end - end <= (end - start == 1)
    return end <= name.end and (name.start < start or name.text.endswith("公司"))


def with_whole_people(tagging: Tagging) -> Tagging:
    """Lengthen each person whom a corpus has cut off before the mask."""
    entities = []
    for outer, inside in families(tagging.entities):
        mask = _MASK.match(tagging.text, outer.end) if outer.label == "PER" else None
        if mask and not any(mask.start() <= e.start < mask.end() for e in tagging.entities):
            entities.append(Entity(outer.start, mask.end(), outer.text + mask[0], outer.label))
        else:
            entities += [outer, *inside]
    return Tagging(tagging.text, tuple(in_order(entities)))
