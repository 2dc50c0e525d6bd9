"""What the rest of a document says about one of its passages."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from chinese_nlp_plugin.proofreading.document_names import NameCounter, plain
from chinese_nlp_plugin.text.scripts import traditional_votes


@dataclass(frozen=True)
class Context:
    """``traditional`` is the document's script, for a passage that could be in either.

    ``respellings`` pairs each rare spelling of a name with the document's usual one.
    """

    traditional: bool = False
    respellings: tuple[tuple[str, str], ...] = ()

    def about(self, passage: str) -> Context:
        """The part that can bear on this passage. Its ``repr`` is fit for the key of a cache."""
        if not self.respellings:
            return self
        text = plain(passage)
        return replace(
            self, respellings=tuple(pair for pair in self.respellings if pair[0] in text)
        )


def survey(passages: Iterable[str], with_names: bool = False) -> Context:
    """Read a document through once. ``with_names`` is for the check ``names``."""
    votes, names = 0, NameCounter()
    for passage in passages:
        votes += traditional_votes(passage)
        if with_names:
            names.add(passage)
    return Context(traditional=votes > 0, respellings=names.respellings())
