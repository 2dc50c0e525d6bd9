"""Words that one document or project spells in two accepted ways, such as 唯一 and 惟一."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from chinese_nlp_plugin.proofreading.checks.structure.rules import TWO_SPELLINGS
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.matching import Matcher
from chinese_nlp_plugin.text.quotations import REACH, quotation_at
from chinese_nlp_plugin.text.reading import Reading
from chinese_nlp_plugin.text.scripts import traditional_votes
from chinese_nlp_plugin.text.spellings import accepted_spellings, is_a_word
from chinese_nlp_plugin.wording import Wording

_MOST_REPORTED = 5  # Passages in which one spelling is reported. The point is made by then.
_MOST_JUDGED = 200  # Places of one spelling that are cut into words.
_SAMPLE = 2000  # Characters at the start of a document that show its script.

Respelling = tuple[str, str]  # A spelling, and the one that the document should keep to.
Vote = tuple[bool, str]  # Whether a document is in Traditional characters, and its spelling.


def _is_anothers(text: str, start: int, end: int) -> bool:
    """Whether the word is in a title or a quotation, which keep their own spelling."""
    before = text[max(0, start - REACH) : start]
    return before.rfind("《") > before.rfind("》") or quotation_at(text, start, end) is not None


def _is_used(text: str, start: int, spelling: str, other: str) -> bool:
    end = start + len(spelling)
    return not _is_anothers(text, start, end) and is_a_word(text, start, end, other)


class _Uses:
    """Where one document uses each spelling in the table of its script."""

    def __init__(self, passages: Sequence[str]) -> None:
        sample = "".join(passage[:_SAMPLE] for passage in passages[:100])[:_SAMPLE]
        self.is_traditional = traditional_votes(sample) > 0
        rows, self._dated, matcher = accepted_spellings(self.is_traditional)
        self._passages, self._places = passages, defaultdict[str, list[tuple[int, int]]](list)
        for index, passage in enumerate(passages):
            for start, end in matcher.find(passage):
                self._places[passage[start:end]].append((index, start))
        self.rows = [row for row in rows if not self._places.keys().isdisjoint(row)]

    def present(self, row: list[str]) -> list[str]:
        return [spelling for spelling in row if spelling in self._places]

    def passages_with(self, spelling: str, row: list[str]) -> Iterator[int]:
        """Yield a passage's index for each of the first places where the spelling is a word."""
        other = next(each for each in (*self.present(row), *row) if each != spelling)
        judged = self._places[spelling][:_MOST_JUDGED]
        return (i for i, at in judged if _is_used(self._passages[i], at, spelling, other))

    def _count(self, spelling: str, row: list[str]) -> int:
        places = len(self._places[spelling])
        return len([*self.passages_with(spelling, row)]) * places // min(places, _MOST_JUDGED)

    def preferred(self, row: list[str]) -> str | None:
        """Return the spelling of this word that the document uses most, unless it is dated."""
        current = [spelling for spelling in self.present(row) if spelling not in self._dated]
        used = [each for each in current if next(self.passages_with(each, row), None) is not None]
        return max(used, key=lambda each: len(used) > 1 and self._count(each, row), default=None)


def preferred_spellings(passages: Sequence[str]) -> list[Vote]:
    """Return the spelling that the document uses most, of each word that has two."""
    uses = _Uses(passages)
    return [(uses.is_traditional, each) for each in map(uses.preferred, uses.rows) if each]


def respellings(passages: Sequence[str], votes: Mapping[Vote, int]) -> dict[int, list[Respelling]]:
    """Return the rarer spellings that stand in each passage that has any.

    ``votes`` counts the files of the run that prefer each spelling. They overrule the document.
    """
    uses, found = _Uses(passages), defaultdict(list)
    for row in uses.rows:
        present = uses.present(row)
        voted_for = [spelling for spelling in row if (uses.is_traditional, spelling) in votes]
        usual = max(voted_for, key=lambda each: votes[uses.is_traditional, each], default=None)
        if usual is None and len(present) > 1:
            usual = uses.preferred(row)
        for rare in (spelling for spelling in present if usual and spelling != usual):
            for index in list(dict.fromkeys(uses.passages_with(rare, row)))[:_MOST_REPORTED]:
                found[index].append((rare, str(usual)))
    return found


def respelt(reading: Reading, notes: Sequence[Respelling]) -> Iterator[Finding]:
    """Yield a finding on each use of a noted spelling."""
    text = reading.written
    for rare, usual in notes:
        detail = Wording(f"别处写作“{usual}”。", f"Elsewhere it has {usual}.")
        for start, end in Matcher([rare]).find(text):
            if _is_used(text, start, rare, usual):
                yield Finding(TWO_SPELLINGS, start, end, (usual,), detail=detail)
