"""What the rest of a document says about one of its passages."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple

from chinese_nlp_plugin.proofreading.contract import Notes
from chinese_nlp_plugin.text.scripts import traditional_votes


class Context(NamedTuple):
    """All of a document that bears on one passage. Its ``repr`` is fit for the key of a cache.

    ``traditional`` is the document's script, for a passage that could be in either. ``notes``
    pairs the name of each survey that has something to say with what it says.
    """

    traditional: bool = False
    notes: tuple[tuple[str, Hashable], ...] = ()


class Survey:
    """One reading of a whole document, for its script and for the checks that ask for one."""

    def __init__(self, passages: Sequence[str], notes: Mapping[str, Notes]) -> None:
        self._traditional = sum(map(traditional_votes, passages)) > 0
        self._notes = notes

    def context(self, index: int, text: str) -> Context:
        """The context of the passage with this index. ``text`` is that passage, or a part of it."""
        notes = ((name, about(index, text)) for name, about in self._notes.items())
        return Context(self._traditional, tuple(pair for pair in notes if pair[1] is not None))
