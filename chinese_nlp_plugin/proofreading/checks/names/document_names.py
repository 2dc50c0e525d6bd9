"""Finding the names that a document spells in two ways, in one pass and without a model."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from chinese_nlp_plugin.proofreading.contract import Notes
from chinese_nlp_plugin.text.characters import FOLDING, HAN
from chinese_nlp_plugin.text.matching import Matcher
from chinese_nlp_plugin.text.name_odds import USUAL_IN_FOREIGN_NAMES, looks_like_a_name, shares
from chinese_nlp_plugin.text.near_misses import chance_of_typo

MOST_SPELLINGS = 200_000  # Spellings that first appear after this many others are not counted.
_MOST_SLIPS = 3  # A spelling that stands more often than this is taken to be meant.
_USUAL_SURNAME = 1e-4  # Rarer surnames are mostly ordinary characters as well.

_ANONYMOUS = "某"
_KIND = "(?:公司|集团|科技|银行|医院|大学|学院|中学|小学|酒店|[村镇县])"
_NAME_AND_KIND = f"([{HAN}]{{2}}{_KIND})"
_SIDE_BY_SIDE = f"(?<=([{HAN}]{{3}}))[和与跟同及、](?=([{HAN}]{{3}}))"


def _plain(passage: str) -> str:
    """The passage in Simplified characters, and without the white space that may split a name."""
    return "".join(passage.split()).translate(FOLDING)


@cache
def _shapes_of_names() -> tuple[re.Pattern[str], ...]:
    """A surname and two characters; a transcribed foreign name; two characters and 公司 or 村."""
    surnames, foreign = shares()["surname"], shares()["foreign"]
    single = "".join(
        name for name, share in surnames.items() if share >= _USUAL_SURNAME and len(name) == 1
    )
    double = "|".join(name for name in surnames if len(name) == 2)
    sounds = "".join(part for part, share in foreign.items() if share >= USUAL_IN_FOREIGN_NAMES)
    return (
        re.compile(f"(?=((?:{double}|[{single}])[{HAN}]{{2}}))"),
        re.compile(f"([{sounds}]{{3,8}})"),
        re.compile(_NAME_AND_KIND),
    )


def _spellings(text: str) -> list[str]:
    """Each stretch of the text that has the shape of a name: once, though it has two shapes."""
    found = {}
    for shape in _shapes_of_names():
        found.update({match.span(1): match[1] for match in shape.finditer(text)})
    return list(found.values())


@lru_cache(maxsize=4096)
def _is_a_name(spelling: str) -> bool:
    if _ANONYMOUS in spelling:
        return False
    return looks_like_a_name(spelling[:2] if re.fullmatch(_NAME_AND_KIND, spelling) else spelling)


class NameCounter:
    """Counts what has the shape of a name in the passages of one document."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._named_together: set[frozenset[str]] = set()  # As in "A and B": two people.

    def add(self, passage: str) -> None:
        """Count the names of one more passage."""
        text = _plain(passage)
        spellings = _spellings(text)
        if len(self._counts) >= MOST_SPELLINGS:
            spellings = [spelling for spelling in spellings if spelling in self._counts]
        self._counts.update(spellings)
        for one, other in re.findall(_SIDE_BY_SIDE, text):
            differ_in_one = sum(map(str.__ne__, one, other)) == 1
            if differ_in_one and len(self._named_together) < MOST_SPELLINGS:
                self._named_together.add(frozenset((one, other)))

    def _is_slip(self, rare: str, usual: str, index: int) -> bool:
        """Whether one of two spellings, which differ at ``index``, is a slip for the other."""
        return (
            self._counts[usual] >= 2 * self._counts[rare]
            and chance_of_typo(usual[index], rare[index]) > 0
            and frozenset((rare, usual)) not in self._named_together
            and _is_a_name(usual)
        )

    def respellings(self) -> tuple[tuple[str, str], ...]:
        """Each rare spelling with a like one that stands at least twice as often, in order."""
        repeated = defaultdict(list)  # By what is left of them without one character.
        for usual in (spelling for spelling, count in self._counts.items() if count > 1):
            for index in range(len(usual)):
                repeated[usual[:index], usual[index + 1 :]].append(usual)
        pairs = []
        for rare in (spelling for spelling, count in self._counts.items() if count <= _MOST_SLIPS):
            for index in range(len(rare)):
                like = repeated.get((rare[:index], rare[index + 1 :]), ())
                pairs += [(rare, usual) for usual in like if self._is_slip(rare, usual, index)]
        return tuple(sorted(pairs))


class Respellings:
    """Pairs of a rare spelling of a name and the document's usual one."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._usual: dict[str, list[str]] = defaultdict(list)
        for rare, usual in pairs:
            self._usual[rare].append(usual)
        self._rare = Matcher(self._usual)

    def find(self, text: str) -> Iterator[tuple[int, str, str]]:
        """The start of each rare spelling in a Simplified text, that spelling and the usual one."""
        for start, end in self._rare.find(text):
            yield from ((start, text[start:end], usual) for usual in self._usual[text[start:end]])

    def note(self, index: int, text: str) -> tuple[tuple[str, str], ...] | None:
        """The pairs whose rare spelling stands in the text."""
        found = self.find(_plain(text) if self._usual else "")
        return tuple(sorted({(rare, usual) for _, rare, usual in found})) or None


def survey_names(passages: Sequence[str]) -> Notes:
    """Each passage's note holds the doubtful spellings that stand in it."""
    counter = NameCounter()
    for passage in passages:
        counter.add(passage)
    return Respellings(counter.respellings()).note
