"""Edits and entities of a data file, which say where in its table or tree they stand."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.formats.values import ValuePassage
from chinese_nlp_plugin.documents.passages import Passage
from chinese_nlp_plugin.results import Edit, Entity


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


def spelling_out(document: Document) -> Callable[[str], str]:
    r"""How to show the document's source to a person: with characters in place of ``\uXXXX``."""
    for passage in document.passages:
        if isinstance(passage, ValuePassage) and passage.value.quoting.escape_character:
            return passage.value.quoting.spell_out
    return str


def edit_in_field(edit: Edit, passage: Passage) -> Edit:
    """The edit with its row and field, if the passage has them."""
    if not isinstance(passage, ValuePassage):
        return edit
    return FieldEdit(**vars(edit), row=passage.value.row, field=passage.value.field)


def entity_in_field(entity: Entity, name: str, passage: Passage) -> Entity:
    """The entity with its row and field, if the passage has them."""
    if not isinstance(passage, ValuePassage):
        return entity
    named: dict[str, Any] = vars(entity) | {"name": name}
    return FieldEntity(**named, row=passage.value.row, field=passage.value.field)
