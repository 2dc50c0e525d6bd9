"""Words that one document spells in two accepted ways, such as 唯一 and 惟一."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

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


def _is_anothers(text: str, start: int, end: int) -> bool:
    """Whether the word is in a title or a quotation, which keep their own spelling."""
    before = text[max(0, start - REACH) : start]
    return before.rfind("《") > before.rfind("》") or quotation_at(text, start, end) is not None


def _is_used(text: str, start: int, spelling: str, other: str) -> bool:
    end = start + len(spelling)
    return not _is_anothers(text, start, end) and is_a_word(text, start, end, other)


def respellings(passages: Sequence[str]) -> dict[int, list[Respelling]]:
    """For each passage that has one, the rarer spellings that stand in it."""
    sample = "".join(passage[:_SAMPLE] for passage in passages[:100])[:_SAMPLE]
    rows, dated, matcher = accepted_spellings(traditional_votes(sample) > 0)
    places = defaultdict(list)
    for index, passage in enumerate(passages):
        for start, end in matcher.find(passage):
            places[passage[start:end]].append((index, start))
    found = defaultdict(list)
    for row in rows if len(places) > 1 else ():
        present = [spelling for spelling in row if spelling in places]
        if len(present) < 2:
            continue
        used, counts = {}, Counter[str]()
        for spelling in present:
            other = present[spelling == present[0]]
            judged = places[spelling][:_MOST_JUDGED]
            used[spelling] = [i for i, at in judged if _is_used(passages[i], at, spelling, other)]
            counts[spelling] = len(used[spelling]) * len(places[spelling]) // len(judged)
        current = [spelling for spelling in present if counts[spelling] and spelling not in dated]
        if not current:
            continue
        usual = max(current, key=counts.__getitem__)
        for rare in (spelling for spelling in present if spelling != usual):
            for index in list(dict.fromkeys(used[rare]))[:_MOST_REPORTED]:
                found[index].append((rare, usual))
    return found


def respelt(reading: Reading, notes: Sequence[Respelling]) -> Iterator[Finding]:
    """A finding on each use of a noted spelling."""
    text = reading.written
    for rare, usual in notes:
        detail = Wording(f"别处写作“{usual}”。", f"Elsewhere it has {usual}.")
        for start, end in Matcher([rare]).find(text):
            if _is_used(text, start, rare, usual):
                yield Finding(TWO_SPELLINGS, start, end, (usual,), detail=detail)
