"""Finding the spellings in a document that may be typos for a well-known name or for its own.

A spelling that the document repeats is taken to be meant.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from operator import itemgetter
from typing import NamedTuple

from chinese_nlp_plugin.proofreading.contract import Notes
from chinese_nlp_plugin.text.characters import FOLDING, HAN
from chinese_nlp_plugin.text.data_files import read_table
from chinese_nlp_plugin.text.matching import Matcher
from chinese_nlp_plugin.text.name_odds import USUAL_IN_FOREIGN_NAMES, looks_like_a_name, shares
from chinese_nlp_plugin.text.near_misses import NearMissIndex, chance_of_typo

FAMOUS = 100  # A name with this count has one settled spelling.
_HOUSEHOLD = 400  # The least count of a name of two characters, which is near many ordinary words.
_USUAL_SURNAME = 1e-4  # Rarer surnames are mostly ordinary characters as well.

_ANONYMOUS = "某"
_KIND = "(?:公司|集团|科技|银行|医院|大学|学院|中学|小学|酒店|[村镇县])"
_NAME_AND_KIND = f"([{HAN}]{{2}}{_KIND})"
_AND = "和与跟同及、"


class Doubt(NamedTuple):
    """``written`` may be a typo for ``name``, at the index ``wrong``. Both are folded."""

    written: str
    name: str
    wrong: int
    is_well_known: bool


@cache
def well_known() -> dict[str, int]:
    """Return the count of each well-known name. Lesser names that are near one of them have 0."""
    counts = {}
    for count, *names in read_table(__package__, "well_known.txt"):
        counts.update(dict.fromkeys(names, int(count)))
    return counts


@cache
def _well_known_index() -> NearMissIndex:
    counts = well_known().items()
    names = (name for name, count in counts if count >= (_HOUSEHOLD if len(name) == 2 else 1))
    return NearMissIndex(names, chance_of_typo)


@lru_cache(maxsize=8192)  # A server surveys the same sentences again after each keystroke.
def _near_misses_in(sentence: str) -> tuple[Doubt, ...]:
    return tuple(
        Doubt(sentence[miss.start : miss.end], miss.word, miss.wrong - miss.start, True)
        for miss in _well_known_index().near_misses(sentence)
    )


def _near_well_known(passage: str) -> list[Doubt]:
    doubts = (doubt for sentence in passage.split("。") for doubt in _near_misses_in(sentence))
    return [doubt for doubt in doubts if doubt.written not in well_known()]


@cache
def _shapes_of_names() -> tuple[re.Pattern[str], ...]:
    """Match a surname and two characters, a foreign name, or two characters and 公司 or 村."""
    surnames, foreign = shares()["surname"], shares()["foreign"]
    single = "".join(
        name for name, share in surnames.items() if share >= _USUAL_SURNAME and len(name) == 1
    )
    double = [name for name in surnames if len(name) == 2]
    firsts = single + "".join(name[0] for name in double)  # To pass over other places quickly.
    sounds = "".join(part for part, share in foreign.items() if share >= USUAL_IN_FOREIGN_NAMES)
    return (
        re.compile(f"(?=[{firsts}])(?=((?:{'|'.join(double)}|[{single}])[{HAN}]{{2}}))"),
        re.compile(f"([{sounds}]{{3,8}})"),
        re.compile(_NAME_AND_KIND),
    )


@lru_cache(maxsize=4096)
def _is_a_name(spelling: str) -> bool:
    if _ANONYMOUS in spelling:
        return False
    return looks_like_a_name(spelling[:2] if re.fullmatch(_NAME_AND_KIND, spelling) else spelling)


def _is_a_typo(text: str, doubt: Doubt, count: int) -> bool:
    """Whether a spelling is a likely typo for a name that the text has ``count`` times."""
    written, name, index, _ = doubt
    if not chance_of_typo(name[index], written[index]) or well_known().get(written, 0) >= FAMOUS:
        return False
    # If the rest often stands alone, that is the name: 李群往 is no typo for 李群在.
    rest = {0: name[1:], len(name) - 1: name[:-1]}.get(index, name)
    if not _is_a_name(name) or text.count(rest) > 2 * count:
        return False
    return not re.search(f"{written}[{_AND}]{name}|{name}[{_AND}]{written}", text)  # Two people.


def _near_its_own(text: str) -> Iterator[Doubt]:
    counts = Counter[str]()
    for shape in _shapes_of_names():
        counts |= Counter(map(itemgetter(1), shape.finditer(text)))
    repeated = defaultdict(list)  # By what stands before and after one of their characters.
    for name in (spelling for spelling, count in counts.items() if count > 1):
        for index in range(len(name)):
            repeated[name[:index], name[index + 1 :]].append(name)
    for written in (spelling for spelling, count in counts.items() if count == 1 and repeated):
        for index in range(len(written)):
            for name in repeated.get((written[:index], written[index + 1 :]), ()):
                if _is_a_typo(text, doubt := Doubt(written, name, index, False), counts[name]):
                    yield doubt


def _plain(passage: str) -> str:
    """Fold a passage, and take out the white space that may split a name."""
    return "".join(passage.split()).translate(FOLDING)


def survey(passages: Sequence[str]) -> Notes:
    """Give each passage a note of the doubts whose spelling stands in it."""
    plain = list(map(_plain, passages))
    near_known = list(map(_near_well_known, plain))
    counts = Counter(doubt for doubts in near_known for doubt in doubts)
    near_own = defaultdict(list)
    for doubt in _near_its_own("\n".join(plain)):
        near_own[doubt.written].append(doubt)
    matcher = Matcher(near_own)

    def note(index: int, _: str) -> tuple[Doubt, ...] | None:
        text = plain[index] if near_own else ""
        found = {doubt for span in matcher.find(text) for doubt in near_own[text[slice(*span)]]}
        found.update(doubt for doubt in near_known[index] if counts[doubt] == 1)
        return tuple(sorted(found)) or None

    return note
