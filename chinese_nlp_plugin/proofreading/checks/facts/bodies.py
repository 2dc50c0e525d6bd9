"""Near misses of the names of the state and its bodies, in running text."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from chinese_nlp_plugin.proofreading.checks.facts import rules
from chinese_nlp_plugin.proofreading.checks.facts.near_misses import (
    difference,
    has_a_confused_word,
    is_a_typo,
)
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.data_files import read_table
from chinese_nlp_plugin.text.matching import Matcher
from chinese_nlp_plugin.text.reading import Reading, Span
from chinese_nlp_plugin.wording import Wording

_ANCHOR = 3  # A near miss has its name's first or last characters, so many of them.
_LONG = 7  # From this length, a name with a character more or less is hardly anything else.
_JOINING = "的和与及或等各之级"
# The last character of a name starts another word: 文化与旅游部门.
_GOES_ON = re.compile("部[门分署]|局[面部势限]|院[校士]|会[议员谈见同]|国[家际]|军[人事]|行[业为]")


class _Index(NamedTuple):
    """``names`` gives those that start or end with an anchor."""

    right: frozenset[str]
    misnomers: dict[str, str]
    names: dict[str, list[str]]
    matcher: Matcher


@cache
def _index() -> _Index:
    right = frozenset(name for row in read_table(__package__, "bodies.txt") for name in row)
    misnomers = {row[0]: row[1] for row in read_table(__package__, "misnomers.txt")}
    names = defaultdict(list)
    for name in sorted(right):
        for anchor in {name[:_ANCHOR], name[-_ANCHOR:]}:
            names[anchor].append(name)
    return _Index(right, misnomers, dict(names), Matcher([*right, *misnomers, *names]))


def _is_a_near_miss(written: str, name: str) -> bool:
    if written[0] != name[0] or written[-1] != name[-1] or not HAN_RUN.fullmatch(written):
        return False
    if len(set(written) ^ set(name)) > 4:
        return False
    wrong, meant = difference(written, name)
    if len(name) >= _LONG and len(wrong + meant) == 1:
        # 美国环境保护局 does not end in 国家环境保护局 less its 家.
        is_inside = written[:2] == name[:2] and not written.startswith(name)
        return is_inside and (not wrong or wrong not in _JOINING)
    return is_a_typo(written, name) or has_a_confused_word(written, name)


def _near_misses(text: str, start: int, end: int) -> Iterator[tuple[Span, str]]:
    """Yield the near misses that start or end with the anchor ``text[start:end]``."""
    anchor = text[start:end]
    for name in _index().names.get(anchor, ()):
        for length in (len(name), len(name) - 1, len(name) + 1):
            first = start if name.startswith(anchor) else end - length
            written = text[first : first + length] if first >= 0 else ""
            if len(written) == length and written != name and _is_a_near_miss(written, name):
                yield (first, first + length), name


def find(reading: Reading) -> Iterator[Finding]:
    """Find near misses such as 中华人民和国, 最高人民检查院 and 工业与信息化部."""
    text, index = reading.text, _index()
    spans = list(index.matcher.find(text))
    # For each character, the length of the longest right name that it is a part of.
    taken: dict[int, int] = defaultdict(int)
    for start, end in spans:
        if text[start:end] in index.right:
            taken.update({at: max(taken[at], end - start) for at in range(start, end)})
    found = [(span, name) for span in spans if (name := index.misnomers.get(text[slice(*span)]))]
    found += [miss for span in spans for miss in _near_misses(text, *span)]
    for (start, end), name in sorted(found, key=lambda miss: (-len(miss[1]), miss[0])):
        is_free = all(taken[at] < end - start for at in range(start, end))
        if is_free and not _GOES_ON.match(text, end - 1):
            taken.update(dict.fromkeys(range(start, end), len(text)))
            detail = Wording(f"是否指“{name}”？", f"Is {name} meant?")
            yield Finding(rules.STATE_BODY, start, end, (name,), detail=detail)
