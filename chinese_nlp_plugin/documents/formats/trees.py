"""What JSON and YAML share: values that are found by a path of keys."""

from __future__ import annotations

from dataclasses import dataclass

from chinese_nlp_plugin.documents.formats.data import DataDocument

_MAX_DEPTH = 200
TOO_DEEP = f"nested deeper than the limit of {_MAX_DEPTH} levels", "too-deep"  # A cause, a code.


@dataclass
class _Container:
    is_mapping: bool
    field: str
    row: int | None
    is_in_key: bool
    key: str = ""
    children: int = 0  # In a mapping, keys count too.


class Cursor:
    """Follows a parser through nested mappings and lists, and says where its next node stands.

    A ``field`` is the keys on the way to it, joined by dots. A ``row`` is the number of its item in
    the outermost list, unless the whole tree is a row.
    """

    def __init__(self, row: int | None = None) -> None:
        self._open = [_Container(False, "", row, False)]

    @property
    def is_too_deep(self) -> bool:
        return len(self._open) > _MAX_DEPTH + 1

    @property
    def is_key(self) -> bool:
        """Whether the next node is a key, or a part of one."""
        parent = self._open[-1]
        return parent.is_in_key or (parent.is_mapping and parent.children % 2 == 0)

    @property
    def field(self) -> str:
        parent = self._open[-1]
        return ".".join(filter(None, (parent.field, parent.key)))

    @property
    def row(self) -> int | None:
        parent = self._open[-1]
        is_item = not parent.is_mapping and len(self._open) > 1
        return parent.row or (parent.children + 1 if is_item else None)

    def enter(self, is_mapping: bool) -> None:
        """Go into a mapping or a list."""
        self._open.append(_Container(is_mapping, self.field, self.row, self.is_key))

    def leave(self) -> None:
        """Come out of it."""
        self._open.pop()
        self.step()

    def step(self, text: str = "") -> None:
        """Go past a node. If it is a key, ``text`` is its name."""
        parent = self._open[-1]
        if parent.is_mapping and self.is_key:
            parent.key = text
        parent.children += 1


class TreeDocument(DataDocument):
    """``--field`` takes a key at any depth, or several keys joined by dots, with all below it."""

    def names_field(self, name: str, field: str) -> bool:
        return f".{name}." in f".{field}."
