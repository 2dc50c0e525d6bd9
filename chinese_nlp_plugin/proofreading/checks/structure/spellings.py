"""Words that one document spells in two accepted ways, such as 唯一 and 惟一."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from chinese_nlp_plugin.proofreading.checks.structure.rules import TWO_SPELLINGS
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.characters import FOLDING
from chinese_nlp_plugin.text.data_files import read_table
from chinese_nlp_plugin.text.lexicon import LONGEST_WORD, dictionary, segment
from chinese_nlp_plugin.text.matching import Matcher
from chinese_nlp_plugin.text.quotations import REACH, quotation_at
from chinese_nlp_plugin.text.reading import Reading
from chinese_nlp_plugin.text.scripts import traditional_votes
from chinese_nlp_plugin.wording import Wording

_MOST_REPORTED = 5  # Passages in which one spelling is reported. The point is made by then.
_MOST_JUDGED = 200  # Places of one spelling that are cut into words.
_SAMPLE = 2000  # Characters at the start of a document that show its script.

Respelling = tuple[str, str]  # A spelling, and the one that the document should keep to.


@cache
def _table(traditional: bool) -> tuple[list[list[str]], set[str], Matcher]:
    """The spellings of each word with the usual one first, those that are dated, and a matcher."""
    marked = read_table(__package__, "traditional.txt" if traditional else "simplified.txt")
    rows = [[spelling.lstrip("*") for spelling in row] for row in marked]
    dated = {spelling[1:] for row in marked for spelling in row if spelling.startswith("*")}
    return rows, dated, Matcher(spelling for row in rows for spelling in row)


def is_a_matter_of_style(reading: Reading, at: int, character: str) -> bool:
    """Whether this character at ``at`` would only turn one accepted spelling into another."""
    rows, dated, matcher = _table(reading.is_traditional(at))
    first = max(0, at - LONGEST_WORD)
    text, at = reading.written[first : at + LONGEST_WORD], at - first
    for start, end in matcher.find(text):
        written, other = text[start:end], text[start:at] + character + text[at + 1 : end]
        is_listed = start <= at < end and any(written in row and other in row for row in rows)
        if is_listed and written not in dated and _is_a_word(text, start, end, other):
            return True
    return False


def _is_anothers(text: str, start: int, end: int) -> bool:
    """Whether the word is in a title or a quotation, which keep their own spelling."""
    before = text[max(0, start - REACH) : start]
    return before.rfind("《") > before.rfind("》") or quotation_at(text, start, end) is not None


def _is_a_word(text: str, start: int, end: int, other: str) -> bool:
    """Whether the spelling is a word here, or starts a longer one, as 其他 does 其他人.

    The dictionary may know only the ``other`` spelling.
    """
    before, after = text[max(0, start - LONGEST_WORD) : start], text[end : end + LONGEST_WORD]
    before, written, other, after = (
        part.translate(FOLDING) for part in (before, text[start:end], other, after)
    )
    known = written if written in dictionary().counts else other
    start, end, last = len(before), len(before) + len(known), 0
    for word in segment(before + known + after).words:
        first, last = last, last + len(word)
        if first <= start < last:
            return first == start and end <= last
    return False


def _is_used(text: str, start: int, spelling: str, other: str) -> bool:
    end = start + len(spelling)
    return not _is_anothers(text, start, end) and _is_a_word(text, start, end, other)


def respellings(passages: Sequence[str]) -> dict[int, list[Respelling]]:
    """For each passage that has one, the rarer spellings that stand in it."""
    sample = "".join(passage[:_SAMPLE] for passage in passages[:100])[:_SAMPLE]
    rows, dated, matcher = _table(traditional_votes(sample) > 0)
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
