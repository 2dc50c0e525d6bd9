"""What the rest of a document says about one of its passages."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from chinese_nlp_plugin.text.scripts import traditional_votes


@dataclass(frozen=True)
class Context:
    """``traditional`` is the document's script, for a passage that could be in either."""

    traditional: bool = False

    def about(self, passage: str) -> Context:
        """The part that can bear on this passage. Its ``repr`` is fit for the key of a cache."""
        return self


def survey(passages: Iterable[str], with_names: bool = False) -> Context:
    """Read a document through once. ``with_names`` is for the check ``names``."""
    return Context(traditional=sum(map(traditional_votes, passages)) > 0)
