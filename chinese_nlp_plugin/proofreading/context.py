"""What the rest of a document says about one of its passages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from chinese_nlp_plugin.proofreading.document_names import NameCounter, plain
from chinese_nlp_plugin.text.scripts import traditional_votes
from chinese_nlp_plugin.text.word_lists import Matcher


@dataclass(frozen=True)
class Context:
    """``traditional`` is the document's script, for a passage that could be in either.

    ``respellings`` pairs each rare spelling of a name with the document's usual one.
    """

    traditional: bool = False
    respellings: tuple[tuple[str, str], ...] = ()

    @cached_property
    def _usual_spellings(self) -> dict[str, list[str]]:
        usual_spellings = defaultdict(list)
        for rare, usual in self.respellings:
            usual_spellings[rare].append(usual)
        return dict(usual_spellings)

    @cached_property
    def _rare_spellings(self) -> Matcher:
        return Matcher(self._usual_spellings)

    def respelt_in(self, text: str) -> Iterator[tuple[int, str, str]]:
        """The start of each rare spelling in a Simplified text, that spelling and the usual one."""
        for start, end in self._rare_spellings.find(text):
            for usual in self._usual_spellings[text[start:end]]:
                yield start, text[start:end], usual

    def about(self, passage: str) -> Context:
        """The part that can bear on this passage. Its ``repr`` is fit for the key of a cache."""
        if not self.respellings:
            return self
        found = {(rare, usual) for _, rare, usual in self.respelt_in(plain(passage))}
        return replace(self, respellings=tuple(sorted(found)))


def survey(passages: Iterable[str], with_names: bool = False) -> Context:
    """Read a document through once. ``with_names`` is for the check ``names``."""
    votes, names = 0, NameCounter()
    for passage in passages:
        votes += traditional_votes(passage)
        if with_names:
            names.add(passage)
    return Context(traditional=votes > 0, respellings=names.respellings())
