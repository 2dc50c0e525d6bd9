"""Edits and entities of a data file, which say where in its table or tree they stand."""

from __future__ import annotations

from dataclasses import dataclass

from chinese_nlp_plugin.documents.formats.values import ValuePassage
from chinese_nlp_plugin.documents.passages import Passage
from chinese_nlp_plugin.text.annotations import Edit, Entity


@dataclass(frozen=True)
class FieldEdit(Edit):
    row: int | None = None
    field: str = ""


@dataclass(frozen=True)
class FieldEntity(Entity):
    """``name`` is the entity as a program reads it, while ``text`` may hold escapes."""

    name: str = ""
    row: int | None = None
    field: str = ""


def edit_in_field(edit: Edit, passage: Passage) -> Edit:
    """The edit with its row and field, if the passage has them."""
    if not isinstance(passage, ValuePassage):
        return edit
    return FieldEdit(**vars(edit), row=passage.value.row, field=passage.value.field)


def entity_in_field(entity: Entity, name: str, passage: Passage) -> Entity:
    """The entity with its row and field, if the passage has them."""
    if not isinstance(passage, ValuePassage):
        return entity
    place = {"name": name, "row": passage.value.row, "field": passage.value.field}
    return FieldEntity(**(vars(entity) | place))
