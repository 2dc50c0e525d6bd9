"""Finding the names of divisions in a text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from chinese_nlp_plugin.proofreading.checks.facts.divisions import Division, Level, gazetteer
from chinese_nlp_plugin.text.lexicon import segment
from chinese_nlp_plugin.text.matching import Matcher

_AROUND = 5  # Characters on each side of a place that are cut into words with it.
_NO_RANK = (
    "市[场值面井盈占级内区郊县]|区[域别块间分位划县级内]|县[域级城区市乡里]|旗[下舰袍帜]|盟[友军约]"
    "|省[会级份内外际域界道市区直属钱下去事心力时电油亲略了得出]"
)


class Mention(NamedTuple):
    """``name`` is as in the text. If ``is_short``, it is a stem alone, such as 江苏."""

    start: int
    end: int
    name: str
    is_short: bool
    divisions: list[Division]

    @property
    def today(self) -> list[Division]:
        """Those of its divisions that still exist, the highest first."""
        return sorted((each for each in self.divisions if not each.until), key=lambda d: d.level)

    @property
    def heads(self) -> list[Division]:
        """Those of today that have others under them."""
        return [each for each in self.today if each.level < Level.COUNTY]


@cache
def _matcher() -> Matcher:
    by_name, by_stem = gazetteer()
    stems = (s for s, named in by_stem.items() if any(d.level < Level.COUNTY for d in named))
    return Matcher([*by_name, *stems])


def ends_in_a_rank(text: str, end: int) -> bool:
    """Whether the 省, 市 or 区 before ``end`` is one, and not the start of a word such as 市场."""
    return re.compile(_NO_RANK).match(text, end - 1) is None


def is_between_words(text: str, at: int) -> bool:
    """Whether a word ends at ``at``. This loads the dictionary, so callers ask it last."""
    first = max(0, at - _AROUND)
    words = segment(text[first : at + _AROUND]).words
    return at in accumulate(map(len, words), initial=first)


def mentions(text: str) -> Iterator[Mention]:
    """Yield the longest names, from left to right. A county is known by its full name only."""
    by_name, by_stem = gazetteer()
    done = 0
    for start, end in sorted(_matcher().find(text), key=lambda span: (span[0], -span[1])):
        name = text[start:end]
        is_short = name not in by_name
        if start >= done and (is_short or ends_in_a_rank(text, end)):
            done = end
            yield Mention(start, end, name, is_short, (by_stem if is_short else by_name)[name])
